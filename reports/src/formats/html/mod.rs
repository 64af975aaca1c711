//! One self-contained HTML page: the matrix, with every result behind its cell.
//!
//! The results travel as JSON, and `page.js` draws only the rows that are in view. It
//! puts text into the page as text nodes alone, never as markup.

mod data;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::table::{Column, columns};
use crate::run::RunFile;
use crate::text::count;

/// The page may load nothing from anywhere.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

const FILTERS: [(&str, &str); 5] = [
    ("", "Everything"),
    ("any", "Some library fails"),
    ("differ", "Libraries differ"),
    ("only", "Only this one fails:"),
    ("all", "All fail"),
];

/// A matrix of chapter, procedure and scenario against library.
pub fn html(runs: &[RunFile]) -> String {
    let columns = columns(runs);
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
                (header(&columns))
                noscript { p { "The matrix needs JavaScript. " code { "mpiref report --format markdown" } " does not." } }
                main #scroller {
                    div #grid role="treegrid" tabindex="0" aria-label="Results by scenario and library" {
                        div #head .row role="row" aria-rowindex="1" {}
                        div #rows role="rowgroup" {}
                    }
                }
                footer {
                    span #status role="status" {}
                    span {
                        "Counts are passed / judged. " kbd { "/" } " search " kbd { "↑↓←→" } " move "
                        kbd { "Enter" } " open " kbd { "Esc" } " close"
                    }
                }
                dialog #detail aria-labelledby="detail-title" {
                    form method="dialog" { button { "Close" } }
                    div #detail-body {}
                }
                // No `<` is left in the JSON, so nothing in it can end the element.
                script #data type="application/json" { (PreEscaped(data::json(&columns).replace('<', "\\u003c"))) }
                script { (PreEscaped(concat!("\"use strict\";\n", include_str!("detail.js"), include_str!("page.js")))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn header(columns: &[Column]) -> Markup {
    let partial = columns
        .iter()
        .filter(|column| !column.run.caveats().is_empty())
        .count();
    html! {
        header {
            h1 { "MPI conformance " small { "mpiref" } }
            input #search type="search" aria-label="Search" placeholder="Search scenarios, procedures, rules";
            select #filter aria-label="Show" {
                @for (value, name) in FILTERS { option value=(value) { (name) } }
            }
            select #only aria-label="The library that fails" hidden {
                @for (index, column) in columns.iter().enumerate() { option value=(index) { (column.label) } }
            }
            button #expand type="button" { "Expand all" }
            button #collapse type="button" { "Collapse all" }
            @if partial > 0 {
                p .warning { (count(partial, "column")) " marked ⚠: an interrupted run or a shard. What did not run is not counted." }
            }
        }
    }
}
