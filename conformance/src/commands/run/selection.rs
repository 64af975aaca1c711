//! Which scenarios a run is to have: files, built-in ones, and the filters on them.

use super::quick;
use crate::target::{CHAPTERS, Case};
use crate::{findings, interrupt, progress};
use anyhow::{Context, Result, bail, ensure};
use mpiref_scenarios::Entry;
use mpiref_spec_model::procedures::Procedure;
use mpiref_spec_model::{InputError, Scenario, Settings, analyze, limits, rules, standard_has};
use rayon::prelude::*;
use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Selecting")]
pub(super) struct Selection {
    /// Only scenarios that call this procedure, in any of its forms; may be repeated
    #[arg(long, value_name = "NAME", value_parser = procedure)]
    procedure: Vec<&'static Procedure>,
    /// Only scenarios that use this rule, or one whose id starts with it and a dot; may be repeated
    #[arg(long, value_name = "ID", value_parser = rule)]
    rule: Vec<String>,
    /// Only scenarios of this chapter, by name or number; may be repeated
    #[arg(long, value_name = "NAME", value_parser = chapter)]
    chapter: Vec<&'static str>,
    #[command(flatten)]
    sizes: Sizes,
    /// Only the Kth of N parts, for N jobs side by side
    #[arg(long, value_name = "K/N", value_parser = shard)]
    pub shard: Option<(u32, u32)>,
    /// Only a few that between them have every procedure, rule and feature
    #[arg(long)]
    quick: bool,
    /// Also the scenarios that move gigabytes
    #[arg(long)]
    huge: bool,
}

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Sizes {
    /// Run each scenario on this many ranks, instead of its own numbers
    #[arg(long, value_name = "N", value_parser = rank_count())]
    pub ranks: Option<u32>,
    /// Leave out what needs more ranks than this
    #[arg(long, value_name = "N", value_parser = rank_count())]
    pub max_ranks: Option<u32>,
}

pub(crate) fn rank_count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(limits::RANKS))
}

fn procedure(name: &str) -> Result<&'static Procedure> {
    let found = Procedure::named(name).or_else(|| Procedure::named(&format!("MPI_{name}")));
    if found.is_none() && (standard_has(name) || standard_has(&format!("MPI_{name}"))) {
        bail!(
            "MPI has this name, but mpiref does not model it; `mpiref rules` lists the procedures"
        );
    }
    found.context("there is no such procedure; `mpiref rules` lists them")
}

fn is_under(id: &str, group: &str, separator: char) -> bool {
    id.strip_prefix(group)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(separator))
}

fn rule(id: &str) -> Result<String> {
    let id = id.to_ascii_lowercase();
    ensure!(
        rules::all().iter().any(|rule| is_under(rule.id, &id, '.')),
        "there is no such rule; `mpiref rules` lists them"
    );
    Ok(id)
}

fn chapter(text: &str) -> Result<&'static str> {
    let found = CHAPTERS
        .iter()
        .find(|(number, name)| name.eq_ignore_ascii_case(text) || number.to_string() == text);
    let all = CHAPTERS.map(|(number, name)| format!("{name} ({number})"));
    Ok(found
        .with_context(|| format!("choose from {}", all.join(", ")))?
        .1)
}

fn shard(text: &str) -> Result<(u32, u32)> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, of)| Some((part.parse().ok()?, of.parse().ok()?)));
    numbers
        .filter(|(part, of)| (1..=*of).contains(part))
        .context("write it like 2/4, with K from 1 to N")
}

/// A scenario's text, before it is parsed.
pub(crate) struct Source {
    entry: Entry,
    /// The size that was given after `@`.
    size: Option<u32>,
    pub is_file: bool,
}

impl Source {
    pub(crate) fn parse(&self) -> Result<Arc<Scenario>, InputError> {
        Scenario::parse(&self.entry.id, &self.entry.text).map(Arc::new)
    }

    pub(crate) fn sizes(&self, scenario: &Scenario, wanted: &Sizes) -> Vec<u32> {
        let mut sizes = self
            .size
            .or(wanted.ranks)
            .map_or_else(|| scenario.sizes.clone(), |size| vec![size]);
        sizes.retain(|size| wanted.max_ranks.is_none_or(|most| *size <= most));
        sizes
    }

    pub(crate) fn case(
        &self,
        scenario: &Arc<Scenario>,
        ranks: u32,
        settings: &Settings,
    ) -> Result<Case, InputError> {
        let analysis = analyze(scenario, ranks, settings)?;
        let holds = if matches!(analysis.verdict, mpiref_spec_model::Verdict::Correct) {
            analysis.holds()
        } else {
            Vec::new()
        };
        Ok(Case::new(
            format!("{}@{ranks}", self.entry.id),
            scenario.clone(),
            analysis,
            holds,
        )
        .thorough())
    }
}

fn built_in() -> Vec<Entry> {
    [mpiref_scenarios::suite(), mpiref_scenarios::systematic()].concat()
}

fn read(path: &Path) -> Result<Entry> {
    let mut text = String::new();
    // One byte past the limit is enough for the parser to refuse it.
    let read = fs::File::open(path)
        .and_then(|file| file.take(limits::TEXT as u64 + 1).read_to_string(&mut text));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    let id = path.strip_prefix(".").unwrap_or(path).display().to_string();
    Ok(Entry {
        id,
        text: text.into(),
        opt_in: false,
    })
}

fn files_below(dir: &Path, entries: &mut Vec<Entry>) -> Result<()> {
    let children = fs::read_dir(dir).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut children = children.with_context(|| format!("cannot read {}", dir.display()))?;
    children.sort_by_key(fs::DirEntry::path);
    for child in children {
        let path = child.path();
        if child.file_type()?.is_dir() {
            files_below(&path, entries)?;
        } else if path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("mpi"))
        {
            entries.push(read(&path)?);
        }
    }
    Ok(())
}

fn note_if_withdrawn(id: &str) {
    let finding = id.strip_prefix("findings/").and_then(findings::named);
    if let Some(finding) = finding.filter(|it| it.status == mpiref_scenarios::Status::Withdrawn) {
        let (name, why) = (&finding.name, finding.text.trim().replace('\n', " "));
        crate::output::note(format!("note: the finding {name} was withdrawn. {why}"));
    }
}

/// The scenarios of a file, a directory, a built-in id or a folder of ids, perhaps with `@SIZE`.
/// `suite` keeps the built-in ones from one call to the next.
pub(crate) fn find(wanted: &str, suite: &mut Option<Vec<Entry>>) -> Result<Vec<Source>> {
    let sized = wanted
        .rsplit_once('@')
        .and_then(|(name, size)| Some((name, Some(size.parse::<u32>().ok()?))));
    let (name, size) = sized
        .filter(|_| !Path::new(wanted).exists())
        .unwrap_or((wanted, None));
    ensure!(
        size.is_none_or(|size| (1..=limits::RANKS).contains(&size)),
        "{wanted}: a size is from 1 to {}",
        limits::RANKS
    );
    let path = Path::new(name);
    let mut entries = Vec::new();
    if path.is_dir() {
        files_below(path, &mut entries)?;
    } else if path.exists() {
        entries.push(read(path)?);
    }
    let is_file = !entries.is_empty();
    entries.extend(mpiref_scenarios::generate::by_id(name).filter(|_| !is_file));
    let id = name.trim_end_matches('/');
    // Printing the systematic set takes longer than most answers do.
    if entries.is_empty() && suite.is_none() {
        entries = mpiref_scenarios::suite();
        entries.retain(|entry| is_under(&entry.id, id, '/'));
    }
    if entries.is_empty() {
        let suite = suite.get_or_insert_with(built_in);
        let matching = |test: &dyn Fn(&str) -> bool| {
            suite
                .iter()
                .filter(|entry| test(&entry.id))
                .cloned()
                .collect::<Vec<_>>()
        };
        entries = matching(&|other| is_under(other, id, '/'));
        if entries.is_empty() {
            entries = matching(&|other| other.ends_with(&format!("/{id}")));
        }
    }
    if let (false, [only]) = (is_file, &entries[..]) {
        note_if_withdrawn(&only.id);
    }
    if entries.is_empty() {
        let what = if path.is_dir() {
            "has no .mpi file"
        } else {
            "is neither a file nor the id of a built-in scenario"
        };
        bail!("{name} {what}");
    }
    Ok(entries
        .into_iter()
        .map(|entry| Source {
            entry,
            size,
            is_file,
        })
        .collect())
}

/// The same for a command that takes just one.
pub(crate) fn find_one(wanted: &str, command: &str) -> Result<Source> {
    let mut sources = find(wanted, &mut None)?;
    let count = sources.len();
    ensure!(
        count == 1,
        "{wanted} names {count} scenarios, and {command} takes one"
    );
    Ok(sources.remove(0))
}

pub(crate) fn find_all(paths: &[String]) -> Result<Vec<Source>> {
    let mut suite = None;
    let found = paths
        .iter()
        .map(|path| find(path, &mut suite))
        .collect::<Result<Vec<_>>>()?;
    Ok(found.into_iter().flatten().collect())
}

fn sources(entries: Vec<Entry>, huge: bool) -> Vec<Source> {
    let wanted = entries.into_iter().filter(|entry| huge || !entry.opt_in);
    wanted
        .map(|entry| Source {
            entry,
            size: None,
            is_file: false,
        })
        .collect()
}

/// What `run` takes when it is given no path.
pub(crate) fn default_set(huge: bool) -> Vec<Source> {
    sources(built_in(), huge)
}

/// The part of that which is not generated.
pub(crate) fn written() -> Vec<Source> {
    sources(mpiref_scenarios::suite(), false)
}

/// The same on every machine and in every release.
fn shard_of(id: &str, ranks: u32, shards: u32) -> u32 {
    let bytes = id.bytes().chain(ranks.to_le_bytes());
    (mpiref_reports::stable_hash(bytes) >> 32) as u32 % shards + 1
}

impl Selection {
    pub(super) fn sources(&self, paths: &[String]) -> Result<Vec<Source>> {
        if paths.is_empty() {
            let mut all = default_set(self.huge);
            // Each is there for a fault that is known, and many cost a launch.
            all.retain(|it| !(self.quick && is_under(&it.entry.id, "findings", '/')));
            Ok(all)
        } else {
            find_all(paths)
        }
    }

    /// The selected cases, each with whether it comes from a user's file.
    pub(super) fn cases(
        &self,
        sources: &[Source],
        settings: &Settings,
    ) -> Result<Vec<(Case, bool)>> {
        let bar = progress::bar(sources.len() as u64, "analyzing");
        let cases_of = |source: &Source| {
            interrupt::check()?;
            bar.inc(1);
            let scenario = source.parse()?;
            let mut cases = Vec::new();
            for ranks in source.sizes(&scenario, &self.sizes) {
                let is_in_shard = (self.shard)
                    .is_none_or(|(part, of)| shard_of(&source.entry.id, ranks, of) == part);
                // The quick choice is made of all, so that its shards add up to it.
                if !is_in_shard && !self.quick {
                    continue;
                }
                // A built-in scenario is written for its own sizes, and may make no sense at another.
                let is_stretched =
                    !source.is_file && source.size.is_none() && !scenario.sizes.contains(&ranks);
                match source.case(&scenario, ranks, settings) {
                    Ok(case) => {
                        let is_wanted = is_in_shard && self.admits(&case);
                        cases.extend((is_wanted || self.quick).then_some((
                            case,
                            source.is_file,
                            is_wanted,
                        )));
                    }
                    Err(_) if is_stretched => {}
                    Err(error) => return Err(error.into()),
                }
            }
            Ok(cases)
        };
        let cases: Vec<Result<Vec<_>>> = sources.par_iter().map(cases_of).collect();
        let mut cases = cases.into_iter().collect::<Result<Vec<_>>>()?.concat();
        let mut seen = HashSet::new();
        cases.retain(|(case, ..)| seen.insert(case.id.clone()));
        if self.quick {
            let correct = cases.iter().map(|it| &it.0).filter(|it| it.is_correct());
            let mut chosen = quick::choose(&Vec::from_iter(correct)).into_iter();
            // What is wrong with a user's file is said in any run.
            cases.retain(|(case, is_file, is_wanted)| {
                let is_kept = if case.is_correct() {
                    chosen.next() == Some(true) || *is_file && !case.analysis.expectations_hold()
                } else {
                    *is_file
                };
                is_kept && *is_wanted
            });
        }
        Ok(cases.into_iter().map(|it| (it.0, it.1)).collect())
    }

    fn admits(&self, case: &Case) -> bool {
        let calls = |wanted: &&Procedure| {
            case.procedures
                .iter()
                .any(|made| made.id == wanted.id || made.base == wanted.name)
        };
        let uses = |group: &String| {
            case.analysis
                .rules
                .iter()
                .any(|rule| is_under(rule.id, group, '.'))
        };
        (self.procedure.is_empty() || self.procedure.iter().any(calls))
            && (self.rule.is_empty() || self.rule.iter().any(uses))
            && (self.chapter.is_empty() || self.chapter.contains(&case.chapter()))
    }

    /// The arguments that narrow the run, for its file.
    pub(super) fn arguments(&self, paths: &[String]) -> Vec<String> {
        let mut words = paths.to_vec();
        words.extend(self.quick.then(|| "--quick".into()));
        words.extend(
            self.procedure
                .iter()
                .map(|procedure| format!("--procedure={}", procedure.name)),
        );
        words.extend(self.rule.iter().map(|rule| format!("--rule={rule}")));
        words.extend(
            self.chapter
                .iter()
                .map(|chapter| format!("--chapter={chapter}")),
        );
        words.extend(self.sizes.ranks.map(|ranks| format!("--ranks={ranks}")));
        words.extend(
            self.sizes
                .max_ranks
                .map(|ranks| format!("--max-ranks={ranks}")),
        );
        words
    }
}
