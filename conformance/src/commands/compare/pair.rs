//! `mpiref compare` for two scenarios.

use crate::answer::sameness::{Aspect, Relation, Sameness};
use crate::commands::Status;
use crate::commands::format::Format;
use crate::commands::run::selection::{Sizes, Source};
use crate::output;
use anyhow::{Result, bail, ensure};
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use mpiref_spec_model::{Settings, analyze};
use serde_json::json;

fn relation(aspect: &Aspect, what: &str, [first, second]: [&str; 2]) -> String {
    match aspect.relation {
        Relation::Same => format!("They have the same {what}."),
        Relation::FirstAllowsMore => format!("{first} allows more {what}."),
        Relation::SecondAllowsMore => format!("{second} allows more {what}."),
        Relation::EachAllowsOther => format!("Each allows {what} that the other does not."),
        Relation::NotCompared => format!("Their {what} are not compared: {}.", aspect.scope),
    }
}

fn lead(found: &Sameness, names: [&str; 2]) -> String {
    let [first, second] = &found.verdicts;
    let aspects = [(&found.results, "results"), (&found.waits, "waits")];
    let is_open = aspects
        .iter()
        .any(|(it, _)| it.relation == Relation::NotCompared);
    let word = match (found.differs(), is_open) {
        (true, _) => "No",
        (false, true) => "Not decided",
        (false, false) => "Yes",
    };
    if first != second {
        return format!("{word}: {} {first}, and {} {second}.", names[0], names[1]);
    }
    let sentences = aspects.map(|(aspect, what)| relation(aspect, what, names));
    format!("{word}. {}", sentences.join(" "))
}

fn document(sizes: &[Sameness], names: [&str; 2]) -> Document {
    let title = format!("Is {} the same as {}?", names[0], names[1]);
    let mut page = Document(vec![Block::Heading(1, title)]);
    let shown = sizes
        .iter()
        .find(|it| it.differs())
        .unwrap_or(&sizes[sizes.len() - 1]);
    page.push(Block::Lead(lead(shown, names)));
    let mut scope = match shown.differs() {
        true => format!("At {}", count(shown.ranks, "rank")),
        false => {
            let all: Vec<_> = sizes.iter().map(|it| it.ranks.to_string()).collect();
            format!("At {} ranks", all.join(", "))
        }
    };
    for (aspect, what) in [(&shown.results, "results"), (&shown.waits, "waits")] {
        if aspect.relation != Relation::NotCompared {
            scope += &format!("; {what}: {}", aspect.scope);
        }
    }
    page.push(Block::Paragraph(scope + "."));
    for difference in shown
        .results
        .differences
        .iter()
        .chain(&shown.waits.differences)
    {
        let name = names[difference.program];
        page.push(Block::Paragraph(format!("In {name}, {}.", difference.text)));
        page.0
            .extend(difference.witness.clone().map(Block::Timeline));
    }
    page
}

pub(super) fn run(
    sources: [Source; 2],
    ranks: Option<u32>,
    settings: &Settings,
    format: Format,
    json: bool,
) -> Result<Status> {
    let scenarios = [sources[0].parse()?, sources[1].parse()?];
    let names = scenarios.each_ref().map(|it| &*it.name);
    let wanted = Sizes {
        ranks,
        max_ranks: None,
    };
    let [mut shared, theirs] = [0, 1].map(|it| sources[it].sizes(&scenarios[it], &wanted));
    shared.retain(|size| theirs.contains(size));
    shared.sort_unstable();
    ensure!(
        !shared.is_empty(),
        "{} and {} have no size in common; give --ranks",
        names[0],
        names[1]
    );
    let mut sizes = Vec::new();
    for ranks in shared {
        let [first, second] = scenarios.each_ref().map(|it| analyze(it, ranks, settings));
        sizes.push(Sameness::of([&first?, &second?], settings));
    }
    let differ = sizes.iter().any(Sameness::differs);
    // Two programs without buffers or files can differ in their waits alone.
    let open = sizes
        .iter()
        .find(|it| it.waits.relation == Relation::NotCompared);
    if json {
        let same = (differ || open.is_none()).then_some(!differ);
        output::print_json(&json!({ "programs": names, "same": same, "sizes": sizes }))?;
    } else {
        format.print(&document(&sizes, names))?;
    }
    match open {
        _ if differ => Ok(Status::Finding),
        Some(open) => bail!("they could not be compared: {}", open.waits.scope),
        None => Ok(Status::Clean),
    }
}
