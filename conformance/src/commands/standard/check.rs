//! `mpiref standard check`.

use crate::commands::Status;
use crate::commands::format::Format;
use crate::standard::accounts::{Account, Accounts, Changed, Holding};
use crate::{output, standard};
use anyhow::Result;
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use std::path::PathBuf;

/// List each normative sentence of chapters 4, 6, 8 and 14 with what holds it
#[derive(clap::Args)]
#[command(
    after_help = "Exit status 1 means that a sentence is left over, or that one of a rule has changed."
)]
pub(super) struct Args {
    /// Another edition or a draft [default: the copy that has been added]
    path: Option<PathBuf>,
    /// Also list the sentences that require nothing, and each sentence's hash
    #[arg(long)]
    all: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn line(account: &Account, with_hash: bool) -> String {
    let holding = |it: &Holding| match &it.scenario {
        Some(scenario) => format!("{}, without which {scenario} fails", it.rule),
        None => format!("{}, but no scenario fails without it", it.rule),
    };
    let rules: Vec<_> = account.rules.iter().map(holding).collect();
    let holder = match (account.standing, account.reason) {
        ("excused", Some(reason)) if rules.is_empty() => format!("No rule: {reason}"),
        ("excused", Some(reason)) => format!("{}: {reason}", rules.join("; ")),
        (_, Some(reason)) => format!("Not normative: {reason}"),
        ("held", _) => rules.join("; "),
        _ => format!("LEFT OVER {}", rules.join("; ")),
    };
    let hash = if with_hash { &account.hash } else { "" };
    format!("{hash} \"{}\" => {holder}", account.text)
}

fn changes(page: &mut Document, changed: &[Changed]) {
    let row = |it: &Changed| {
        vec![
            it.rule.clone(),
            it.sentences.to_string(),
            it.deciding.to_string(),
            it.sections.join(", "),
        ]
    };
    let head = [
        "rule",
        "sentences",
        "that decide it",
        "in sections of MPI 5.0",
    ];
    page.push(Block::Heading(
        2,
        "Rules whose sentences have changed".into(),
    ));
    page.push(Block::Table(
        head.map(String::from).into(),
        changed.iter().map(row).collect(),
    ));
}

fn document(accounts: &Accounts, all: bool) -> Document {
    let [held, excused, other, left] =
        ["held", "excused", "not-normative", "left-over"].map(|it| accounts.count(it));
    let edition = accounts.edition.as_deref().unwrap_or("(a draft)");
    let mut page = Document(vec![
        Block::Heading(1, format!("Chapters 4, 6, 8 and 14 of MPI {edition}")),
        Block::Lead(format!(
            "Rules hold {}, {excused} have a reason why none can, and {left} are left over. The sentences of {} differ from those of MPI 5.0.",
            count(held, "normative sentence"),
            count(accounts.changed.len(), "rule"),
        )),
        Block::Paragraph(format!(
            "Another {other} require nothing. Advice, rationales, tables and pictures are not counted. The labels are model-labelled; the scenarios have been tried."
        )),
    ]);
    let has_changes = !accounts.changed.is_empty();
    if has_changes {
        changes(&mut page, &accounts.changed);
    }
    // Of another text, only what is new is of interest.
    let is_shown = |it: &&Account| match it.standing {
        "left-over" => true,
        "not-normative" => all,
        _ => all || !has_changes,
    };
    let shown: Vec<_> = accounts.sentences.iter().filter(is_shown).collect();
    for section in shown.chunk_by(|a, b| a.section == b.section) {
        page.push(Block::Heading(3, format!("§{}", section[0].section)));
        page.push(Block::List(
            section.iter().map(|it| line(it, all)).collect(),
        ));
    }
    page
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let text = super::text(args.path.as_deref())?;
    let accounts = Accounts::new(&text, standard::ledger()?)?;
    if json {
        output::print_json(&accounts)?;
    } else {
        args.format.print(&document(&accounts, args.all))?;
    }
    let is_clean = accounts.changed.is_empty() && accounts.count("left-over") == 0;
    Ok(if is_clean {
        Status::Clean
    } else {
        Status::Finding
    })
}
