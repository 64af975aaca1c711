//! A bug report in Markdown, for a library's tracker. Its first line is the title.

use std::fmt::{self, Write};

use super::markup::{code, link, links, prose, write_block, write_folded};
use super::table::{Column, columns, panels};
use crate::file::Error;
use crate::language::Language;
use crate::recorded::{Match, RecordedFinding};
use crate::result::RuleRef;
use crate::run::RunFile;
use crate::text::{count, one_line, render, some_of};
use crate::triage::{Cause, Failed};

/// With a longer program the report would not fit in a GitHub issue.
const PROGRAM_BYTES: usize = 45_000;
const FRAMES: usize = 24;
const OUTPUT_LINES: usize = 40;

/// A recorded finding, with all that its report needs.
pub struct Dossier<'a> {
    pub name: &'a str,
    pub finding: RecordedFinding,
    pub scenario: &'a str,
    /// Only a fault has one.
    pub reproducer: Option<&'a str>,
    /// For a disputed finding, the reading that allows it.
    pub reading: Option<&'a str>,
    pub is_withdrawn: bool,
}

impl Dossier<'_> {
    /// The bug report. For a withdrawn finding, it says why there is none to file.
    pub fn issue(&self) -> String {
        render(|out| self.write(out))
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        let finding = &self.finding;
        write_opening(out, finding)?;
        if self.is_withdrawn {
            return writeln!(
                out,
                "The libraries conform here, so there is nothing to file."
            );
        }
        writeln!(
            out,
            "## Releases\n\nSeen on {}.\n",
            prose(&finding.release_list())
        )?;
        if let Some(results) = finding.on_main() {
            writeln!(out, "On the main branch: {}.\n", prose(&results))?;
        }
        if let Some(setting) = &finding.setting {
            let setting = code(setting);
            writeln!(
                out,
                "The default settings do not show it. It needs {setting}.\n"
            )?;
        }
        if let Some(way) = finding.way() {
            writeln!(out, "Plain C does not show it. It needs {}.\n", prose(&way))?;
        }
        write_mistakes(out, finding)?;
        write_rules(out, std::slice::from_ref(&finding.rule))?;
        if let Some(reading) = self.reading {
            writeln!(
                out,
                "The text can also be read so that it allows this, which makes this report a \
                 question. That reading, again in mpiref's words: {}\n",
                prose(reading)
            )?;
        }
        let variables = finding.setting.iter().flat_map(|all| all.split(' '));
        let variables = variables.filter_map(|variable| variable.split('|').next());
        let mut options: String = variables.map(|it| format!(" --env {it}")).collect();
        options.extend(
            finding
                .bindings
                .first()
                .map(|it| format!(" --binding {it}")),
        );
        options.extend(
            finding
                .threads
                .map(|it| format!(" --threads {it} --repeat 100")),
        );
        let command = format!("mpiref run findings/{}{options}", self.name);
        write_steps(out, self.reproducer, self.scenario, Some(&command))?;
        if !finding.upstream.is_empty() {
            writeln!(out, "## Related\n\nSee {}.\n", links(&finding.upstream))?;
        }
        writeln!(
            out,
            "Found with mpiref, which records it as {}.",
            code(self.name)
        )
    }
}

/// The bug report for one cause of the runs.
///
/// `wanted` is a scenario's id, a cause key or a finding's name, and may be left out if there is
/// only one cause. The report is about the first library that has it, of those that `library` names.
pub fn issue(
    runs: &[RunFile],
    wanted: Option<&str>,
    library: Option<&str>,
) -> Result<String, Error> {
    let columns = columns(runs);
    let panels = panels(runs, None);
    let mut causes = Vec::new();
    for panel in &panels {
        let column = &columns[panel.first_column()];
        let own = &column.library.library;
        if library.is_none_or(|it| [&own.name, &own.family, &column.label].contains(&&it.into())) {
            causes.extend(panel.triage.causes.iter().map(|cause| (panel, cause)));
        }
    }
    let mut found = Vec::new();
    for &(panel, cause) in &causes {
        for failed in &cause.failures {
            let fit = match wanted {
                Some(wanted) => fit(failed, wanted),
                None => (causes.len() == 1).then_some(0),
            };
            let column = &columns[panel.column(failed.entry)];
            found.extend(fit.map(|fit| (fit, column, cause, failed)));
        }
    }
    let Some(&(_, column, cause, failed)) = found.iter().min_by_key(|it| it.0) else {
        return Err(no_choice(causes.iter().map(|it| it.1), wanted, library));
    };
    Ok(render(|out| write_issue(out, column, cause, failed)))
}

/// How well a name fits a failure, from 0 for the best.
fn fit(failed: &Failed, wanted: &str) -> Option<u8> {
    let name = wanted.strip_prefix("findings/").unwrap_or(wanted);
    let is_unsized = failed
        .id
        .rsplit_once('@')
        .is_some_and(|(id, _)| id == wanted);
    match failed.record {
        _ if failed.id == wanted || is_unsized || failed.result.cause() == wanted => Some(0),
        Some((tie, _)) if tie.finding == name => Some(1 + u8::from(!tie.is_certain())),
        Some((_, finding)) if finding.joined.as_deref() == Some(name) => Some(3),
        _ => None,
    }
}

fn no_choice<'a>(
    causes: impl ExactSizeIterator<Item = &'a Cause<'a>>,
    wanted: Option<&str>,
    library: Option<&str>,
) -> Error {
    const LISTED: usize = 20;
    let mut message = match (causes.len(), wanted, library) {
        (0, _, Some(name)) => format!("no library named `{}` fails", one_line(name)),
        (0, _, None) => "nothing fails, so there is nothing to report".into(),
        (_, Some(it), _) => format!("`{}` names no failure; the worst are:", one_line(it)),
        (n, None, _) => format!("choose one of {n} causes with --cause; the worst are:"),
    };
    for example in causes.take(LISTED).map(Cause::example) {
        let line = format!("{} on {}", example.id, example.library.library.label());
        message += &format!("\n  {:10} {}", example.harm().name(), one_line(&line));
    }
    Error::new(message)
}

fn write_issue(out: &mut String, column: &Column, cause: &Cause, failed: &Failed) -> fmt::Result {
    let Failed { id, result, .. } = *failed;
    let failure = result.failure.as_deref();
    let scenario = column.run.scenarios.get(id);
    if let Some((_, finding)) = failed.record.filter(|(tie, _)| tie.is_certain()) {
        write_opening(out, finding)?;
        write_mistakes(out, finding)?;
    } else {
        let procedure = failure.and_then(|it| it.procedure.as_deref());
        let about = scenario.map_or("", |scenario| &scenario.title);
        let about = about.trim_start_matches("Generated: ");
        let about = Some(about).filter(|it| !it.is_empty()).unwrap_or(id);
        let harm = failed.harm().name();
        let title = format!("{}: {harm} ({about})", procedure.unwrap_or("MPI"));
        writeln!(out, "# {}\n", prose(&title))?;
    }
    writeln!(out, "## What happens\n\n{}\n", prose(&result.message()))?;
    for (name, value) in result.facts() {
        writeln!(out, "- {name}: {}", code(&value))?;
    }
    writeln!(out)?;
    if let Some(failure) = failure {
        if !failure.stacks.is_empty() {
            write_block(out, "text", &failure.stack_lines(FRAMES).join("\n"))?;
        }
        if !failure.output.trim().is_empty() {
            write_folded(
                out,
                "Library output",
                "text",
                &failure.output_text(OUTPUT_LINES),
            )?;
        }
        write_rules(out, &failure.rules)?;
    }
    let source = scenario.map_or("", |scenario| &scenario.source);
    write_steps(
        out,
        result.reproducer.as_deref(),
        source,
        failed.command().as_deref(),
    )?;
    write_library(out, column)?;
    write_related(out, cause, failed)?;
    writeln!(out, "Found with mpiref {}.", prose(&column.run.suite))
}

fn write_opening(out: &mut String, finding: &RecordedFinding) -> fmt::Result {
    let [title, text] = [&finding.title, &finding.text].map(|it| prose(it));
    writeln!(out, "# {title}\n\n{text}\n")
}

fn write_mistakes(out: &mut String, finding: &RecordedFinding) -> fmt::Result {
    if finding.mistakes.is_empty() {
        return Ok(());
    }
    writeln!(out, "## In the source\n")?;
    for mistake in &finding.mistakes {
        let basis = prose(&mistake.basis());
        writeln!(out, "- {} ({basis})", code(&mistake.source))?;
    }
    writeln!(out)
}

/// The sentences are ours, so they are never set as a quotation.
fn write_rules(out: &mut String, rules: &[RuleRef]) -> fmt::Result {
    if rules.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "## The standard\n\nThis is mpiref's own wording, not a quotation. The standard's text is \
         in the section named.\n"
    )?;
    for rule in rules {
        let section = link(&rule.section, rule.link.as_deref());
        writeln!(out, "- {section}, restated: {}", prose(&rule.sentence))?;
    }
    writeln!(out)
}

fn write_steps(
    out: &mut String,
    program: Option<&str>,
    scenario: &str,
    command: Option<&str>,
) -> fmt::Result {
    writeln!(out, "## To reproduce\n")?;
    let Language { name, ending, tag } = Language::of(program.unwrap_or_default());
    match program {
        Some(program) if program.len() <= PROGRAM_BYTES => {
            writeln!(
                out,
                "Save this as `repro.{ending}`. Its first line builds and runs it.\n"
            )?;
            write_block(out, tag, program)?;
        }
        Some(_) => writeln!(
            out,
            "The {name} program is too long for this page; see the attachment.\n"
        )?,
        None => {}
    }
    if let Some(command) = command {
        writeln!(out, "With mpiref:\n")?;
        write_block(out, "sh", command)?;
    }
    if (1..=PROGRAM_BYTES / 4).contains(&scenario.len()) {
        write_folded(
            out,
            "The scenario, to which line numbers refer",
            "text",
            scenario,
        )?;
    }
    Ok(())
}

/// What a maintainer needs of the set-up. The host's name is not among it.
fn write_library(out: &mut String, column: &Column) -> fmt::Result {
    let library = &column.library.library;
    let host = &column.run.host;
    let machine = format!("{} {}, {}", host.os, host.arch, count(host.cpus, "CPU"));
    writeln!(out, "## Library\n")?;
    writeln!(out, "- release: {}", code(&library.label()))?;
    for (name, value) in column.settings() {
        writeln!(out, "- {name}: {}", code(&value))?;
    }
    writeln!(out, "- machine: {}\n", code(&machine))?;
    write_folded(out, "MPI_Get_library_version", "text", &library.version)
}

fn write_related(out: &mut String, cause: &Cause, failed: &Failed) -> fmt::Result {
    let mut items = Vec::from_iter(failed.record.map(|(tie, finding)| on_record(tie, finding)));
    let others = cause
        .failures
        .iter()
        .filter(|it| !std::ptr::eq(*it, failed));
    let others: Vec<_> = others.map(Failed::name).collect();
    if !others.is_empty() {
        let names = code(&some_of(others.iter()));
        items.push(format!(
            "These scenarios seem to fail from the same cause: {names}."
        ));
    }
    if !items.is_empty() {
        writeln!(out, "## Related\n\n- {}\n", items.join("\n- "))?;
    }
    Ok(())
}

fn on_record(tie: &Match, finding: &RecordedFinding) -> String {
    let name = code(&tie.finding);
    let mut text = if tie.is_certain() {
        format!("mpiref records this as {name}")
    } else {
        format!(
            "This only resembles what mpiref records as {name} ({}): {}. That was",
            prose(&tie.doubts.join("; ")),
            prose(&finding.title)
        )
    };
    let comma = if tie.is_certain() { "," } else { "" };
    text += &format!("{comma} seen on {}.", prose(&finding.release_list()));
    if !finding.upstream.is_empty() {
        text += &format!(" See {}.", links(&finding.upstream));
    }
    text
}
