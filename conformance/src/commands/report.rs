//! `mpiref report`.

use super::Status;
use crate::output;
use anyhow::{Result, ensure};
use mpiref_reports::{self as reports, Baseline, RunFile};
use std::path::{Path, PathBuf};

/// Turn run files into HTML, JUnit XML, Markdown or a matrix
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref report old/run.json new/run.json --out matrix.html
  mpiref report out --format junit --baseline mpi.baseline --out junit.xml
  mpiref report out --format markdown >> \"$GITHUB_STEP_SUMMARY\"

Exits 0 once the report is written, whatever the runs found.")]
pub(super) struct Args {
    /// Run files, or their directories
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The form of the report [default: by the ending of --out, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Set known failures apart from new ones (text, junit and markdown)
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    /// The summary that `run` and `fuzz` print
    Text,
    /// One self-contained page: scenarios against libraries
    Html,
    /// JUnit XML, for GitLab and Jenkins
    Junit,
    /// For a job summary or an issue
    Markdown,
    /// A Markdown table of counts, small enough to commit
    Matrix,
    /// A picture of the counts
    Svg,
}

impl Format {
    fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "html" | "htm" => Some(Self::Html),
            "xml" => Some(Self::Junit),
            "md" => Some(Self::Markdown),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }

    fn render(self, runs: &[RunFile], baseline: Option<&Baseline>) -> String {
        let summary = |run| reports::summary(run, baseline.map(|b| b.check(run)).as_ref());
        match self {
            Self::Text => runs.iter().map(summary).collect::<Vec<_>>().join("\n"),
            Self::Html => reports::html(runs),
            Self::Junit => reports::junit(runs, baseline),
            Self::Markdown => reports::markdown(runs, baseline),
            Self::Matrix => reports::matrix(runs),
            Self::Svg => reports::svg(runs),
        }
    }
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let by_ending = args.out.as_deref().and_then(Format::of_file);
    let format = args.format.or(by_ending).unwrap_or(Format::Text);
    ensure!(
        args.baseline.is_none()
            || matches!(format, Format::Text | Format::Junit | Format::Markdown),
        "--baseline goes with the formats text, junit and markdown"
    );
    let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    let runs = args
        .runs
        .iter()
        .map(|path| RunFile::read(path))
        .collect::<Result<Vec<_>, _>>()?;
    let report = format.render(&runs, baseline.as_ref());
    if let Some(out) = &args.out {
        reports::write_atomically(out, report.as_bytes())?;
    }
    if json {
        output::print_json(&serde_json::json!({ "format": format, "report": report }))?;
    } else if args.out.is_none() {
        output::print(report)?;
    }
    Ok(Status::Clean)
}
