//! `mpiref report`.

use super::Status;
use crate::{output, recorded};
use anyhow::{Context, Result, ensure};
use mpiref_reports::{self as reports, Baseline, RunFile};
use std::path::{Path, PathBuf};

/// Turn run files into HTML, JUnit XML, Markdown, a matrix or a bug report
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref report old/run.json new/run.json --out matrix.html
  mpiref report out --format junit --baseline mpi.baseline --out junit.xml
  mpiref report out --format markdown >> \"$GITHUB_STEP_SUMMARY\"
  mpiref report out --format issue --cause MPI_Reduce/crash
  mpiref report --format issue findings/min-unsigned

Exits 0 once the report is written, whatever the runs found.")]
pub(super) struct Args {
    /// Run files, or their directories. For an issue, the name of a recorded finding will do
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The form of the report [default: by the ending of --out, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Set known failures apart from new ones (text, html, junit and markdown)
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// What an issue is about: a scenario's id, a cause key or a finding's name
    #[arg(long, value_name = "NAME")]
    cause: Option<String>,
    /// The library that an issue is about [default: the first that has the cause]
    #[arg(long, value_name = "LIB")]
    mpi: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    /// The summary that `run` and `fuzz` print
    Text,
    /// One self-contained page: the causes, and scenarios against libraries
    Html,
    /// JUnit XML, for GitLab and Jenkins
    Junit,
    /// For a job summary or a comment
    Markdown,
    /// A bug report for one cause or finding, ready to file
    Issue,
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
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let by_ending = args.out.as_deref().and_then(Format::of_file);
    let format = args.format.or(by_ending).unwrap_or(Format::Text);
    ensure!(
        args.baseline.is_none() || !matches!(format, Format::Issue | Format::Matrix | Format::Svg),
        "--baseline goes with the formats text, html, junit and markdown"
    );
    ensure!(
        format == Format::Issue || args.cause.is_none() && args.mpi.is_none(),
        "--cause and --mpi go with --format issue"
    );
    let report = match &args.runs[..] {
        [name] if format == Format::Issue && !name.exists() => args.issue_of_finding(name)?,
        _ => args.render(format)?,
    };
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

impl Args {
    fn render(&self, format: Format) -> Result<String> {
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let baseline = baseline.as_ref();
        let runs = self.runs.iter().map(|path| RunFile::read(path));
        let mut runs = runs.collect::<Result<Vec<_>, _>>()?;
        // More may be on record now than when they were written.
        runs.iter_mut().for_each(recorded::annotate);
        let summary = |run| reports::summary(run, baseline.map(|b| b.check(run)).as_ref());
        Ok(match format {
            Format::Text => runs.iter().map(summary).collect::<Vec<_>>().join("\n"),
            Format::Html => reports::html(&runs, baseline),
            Format::Junit => reports::junit(&runs, baseline),
            Format::Markdown => reports::markdown(&runs, baseline),
            Format::Issue => reports::issue(&runs, self.cause.as_deref(), self.mpi.as_deref())?,
            Format::Matrix => reports::matrix(&runs),
            Format::Svg => reports::svg(&runs),
        })
    }

    fn issue_of_finding(&self, name: &Path) -> Result<String> {
        let name = name.to_string_lossy();
        let issue = recorded::issue(&name)
            .with_context(|| format!("{name} is neither a run file nor a recorded finding"))?;
        ensure!(
            self.cause.is_none() && self.mpi.is_none(),
            "--cause and --mpi choose among the failures of a run file, and {name} is a finding"
        );
        Ok(issue)
    }
}
