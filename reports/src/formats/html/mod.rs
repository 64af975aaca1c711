//! One self-contained HTML page: each library's causes, and the matrix of all results.
//!
//! The results travel as JSON, and the scripts draw them. They put text into the page as text
//! nodes alone, never as markup.

mod causes;
mod data;
mod pool;

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::table::{Column, columns, panels};
use crate::baseline::Baseline;
use crate::recorded::Harm;
use crate::run::RunFile;
use crate::text::count;

/// The page may load nothing from anywhere.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("data.js"),
    include_str!("detail.js"),
    include_str!("causes.js"),
    include_str!("matrix.js"),
    include_str!("page.js"),
);

const FILTERS: [(&str, &str); 5] = [
    ("", "Everything"),
    ("any", "Some library fails"),
    ("differ", "Libraries differ"),
    ("only", "Only this one fails:"),
    ("all", "All fail"),
];

/// Each color's class and meaning.
const CAUSE_COLORS: [(&str, &str); 4] = [
    ("bad", "new, or worse than the baseline"),
    ("some", "resembles a finding"),
    ("few", "recorded finding"),
    ("none", "in the baseline"),
];
const MATRIX_COLORS: [(&str, &str); 7] = [
    ("good", "pass"),
    ("lucky", "pass, but known to fail at times"),
    ("few", "up to 1% fail"),
    ("some", "up to 10%"),
    ("bad", "fail, or over 10%"),
    ("disputed", "disputed"),
    ("none", "not judged"),
];

/// The ranked causes, and a matrix of chapter, procedure and scenario against library.
pub fn html(runs: &[RunFile], baseline: Option<&Baseline>) -> String {
    let columns = columns(runs);
    let data = data::json(&columns, &panels(runs, baseline), baseline.is_some());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "MPI conformance" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (header(&columns, baseline.is_some()))
                noscript { p { "This page needs JavaScript. " code { "mpiref report --format markdown" } " does not." } }
                main {
                    div #causes .for-causes {}
                    div #scroller .for-matrix {
                        div #grid role="treegrid" tabindex="0" aria-label="Results by scenario and library" {
                            div #head .row role="row" aria-rowindex="1" {}
                            div #rows role="rowgroup" {}
                        }
                    }
                }
                (footer())
                dialog #detail aria-labelledby="detail-title" {
                    button #close type="button" { "Close" }
                    div #detail-body {}
                }
                // No `<` is left in the JSON, so nothing in it can end the element.
                script #data type="application/json" { (PreEscaped(data.replace('<', "\\u003c"))) }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string() + "\n"
}

fn header(columns: &[Column], has_baseline: bool) -> Markup {
    let partial = columns
        .iter()
        .filter(|column| !column.run.caveats().is_empty())
        .count();
    let families: BTreeSet<_> = columns.iter().map(Column::family).collect();
    html! {
        header {
            h1 { "MPI conformance " small { "mpiref" } }
            nav aria-label="View" {
                button #show-causes type="button" { "Causes" }
                button #show-matrix type="button" { "Matrix" }
            }
            input #search type="search" aria-label="Search" placeholder="Search scenarios, procedures, rules, findings";
            select #kind aria-label="Kind of failure" {
                option value="" { "Any kind" }
                @for harm in Harm::ALL { option { (harm.name()) } }
            }
            select #family aria-label="Family of library" {
                option value="" { "Any family" }
                @for family in families.iter().filter(|it| !it.is_empty()) { option { (family) } }
            }
            select #known aria-label="New or known" {
                option value="" { "New or known" }
                option value="new" { "New" }
                option value="recorded" { "Recorded findings" }
                @if has_baseline { option value="baseline" { "In the baseline" } }
            }
            select #filter .for-matrix aria-label="Show" {
                @for (value, name) in FILTERS { option value=(value) { (name) } }
            }
            select #only .for-matrix aria-label="The library that fails" hidden {
                @for column in columns { option { (column.label) } }
            }
            button #expand .for-matrix type="button" { "Expand all" }
            button #collapse .for-matrix type="button" { "Collapse all" }
            @if partial > 0 {
                p .warning { (count(partial, "column")) " marked ⚠: an interrupted run or a shard. What did not run is not counted." }
            }
        }
    }
}

fn footer() -> Markup {
    let legend = |view: &str, colors: &[(&str, &str)]| {
        html! {
            ul .legend .(view) aria-label="Colors" {
                @for (class, meaning) in colors { li { span .swatch .(class) {} (meaning) } }
            }
        }
    };
    html! {
        footer {
            span #status role="status" {}
            (legend("for-causes", &CAUSE_COLORS))
            (legend("for-matrix", &MATRIX_COLORS))
            span .for-causes { "Worst first. Likelihoods are model-labelled." }
            span .for-matrix { "Counts are passed / judged." }
            span .keys .for-matrix {
                kbd { "/" } " search " kbd { "↑↓←→" } " move " kbd { "Enter" } " open " kbd { "Esc" } " close"
            }
        }
    }
}
