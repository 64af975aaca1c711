//! Which rule holds each sentence, as `ledger.txt` says.

use std::sync::LazyLock;

/// Why no rule holds a sentence.
#[derive(Debug, PartialEq)]
pub struct Reason {
    pub name: &'static str,
    pub text: &'static str,
    /// The sentence requires something all the same.
    pub is_normative: bool,
}

const fn reason(name: &'static str, is_normative: bool, text: &'static str) -> Reason {
    Reason {
        name,
        text,
        is_normative,
    }
}

#[rustfmt::skip]
static REASONS: [Reason; 12] = [
    reason("describes", false, "It introduces, explains, names a term or points elsewhere."),
    reason("example", false, "It belongs to an example."),
    reason("fortran", true, "It is about Fortran, and the model is that of the C binding."),
    reason("threads", true, "It takes several threads in MPI at once, which the model does not have."),
    reason("sessions", true, "It takes sessions, which the model does not have."),
    reason("hint", true, "It is about hints, which a library may ignore, so no result shows whether it is kept."),
    reason("machine", true, "It is about storage devices or unlike machines, which no call on one machine shows."),
    reason("resources", true, "It is about running out of resources, for which the text sets no bound."),
    reason("manual", true, "It asks for documentation or tools beside the library."),
    reason("cleanup", true, "It asks the program to free or close a handle. A scenario does that by itself; on `reference` a leak gets a warning."),
    reason("width", true, "It takes an extent that MPI_Aint cannot hold, and in C on 64 bits there is none."),
    reason("callback", true, "It takes a conversion function that fails. Scenarios have none; `reference` raises the error."),
];

#[derive(Debug, PartialEq)]
pub enum Holder {
    Rules(Vec<String>),
    None(&'static Reason),
}

#[derive(Debug)]
pub struct Entry {
    /// In MPI 5.0.
    pub section: String,
    pub hash: String,
    pub holder: Holder,
    /// Those of its rules for which an answer quotes it.
    pub decides: Vec<String>,
}

pub struct Ledger(pub Vec<Entry>);

fn entry(line: &str) -> Result<Entry, String> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [section, hash, holders @ ..] = &words[..] else {
        return Err("a line has a section, a hash, and rules or a reason".into());
    };
    let holder = match holders {
        [] => return Err("the sentence has neither a rule nor a reason".into()),
        [only] if only.starts_with('(') => {
            let name = only.trim_matches(['(', ')']);
            let reason = REASONS.iter().find(|reason| reason.name == name);
            Holder::None(reason.ok_or(format!("there is no reason `{name}`"))?)
        }
        rules => Holder::Rules(rules.iter().map(|it| it.replace('*', "")).collect()),
    };
    let starred = holders.iter().filter_map(|it| it.strip_suffix('*'));
    Ok(Entry {
        section: section.to_string(),
        hash: hash.to_string(),
        holder,
        decides: starred.map(String::from).collect(),
    })
}

impl Ledger {
    /// The chapters that it has whole.
    pub const CHAPTERS: [&str; 4] = ["4", "6", "8", "14"];

    pub fn built_in() -> &'static Ledger {
        static LEDGER: LazyLock<Ledger> =
            LazyLock::new(|| Ledger::parse(include_str!("../ledger.txt")).expect("it is tested"));
        &LEDGER
    }

    /// An error starts with its line.
    pub fn parse(text: &str) -> Result<Ledger, String> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let entries = lines
            .filter(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with('#'))
            .map(|(number, line)| entry(line).map_err(|error| format!("{number}:1: {error}")));
        entries.collect::<Result<_, _>>().map(Ledger)
    }
}

impl Entry {
    pub fn rules(&self) -> &[String] {
        match &self.holder {
            Holder::Rules(rules) => rules,
            Holder::None(_) => &[],
        }
    }
}
