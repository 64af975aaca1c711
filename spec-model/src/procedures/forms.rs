//! The procedures that derive from a row of the table: nonblocking, persistent, split and
//! large-count forms.

use super::facts::{
    Fact::*, Lasting, Pattern::*, Positioning::*, Until, Way::*, collective, independent,
};
use super::params::{Direction, Param, Word};
use super::table::with_rows;
use super::{Fact, Form, Procedure, ProcedureId};
use crate::standard::edition::Edition;
use Forms::*;

struct Row {
    name: &'static str,
    section: &'static str,
    since: Edition,
    forms: Forms,
    facts: &'static [Fact],
    params: &'static [Param],
}

/// The forms that derive from a row, besides large-count ones.
#[derive(Clone, Copy)]
pub(super) enum Forms {
    One,
    /// A nonblocking form, with its section and its first edition.
    Immediate(&'static str, Edition),
    /// The nonblocking and the persistent form of a send or a receive.
    PointToPoint,
    /// None: the row is itself a large-count form, which has more parameters than the plain one.
    Large,
    /// Nonblocking and persistent forms, in the given sections.
    Collective(&'static str, &'static str),
    /// A nonblocking form (MPI 3.1) and a split one.
    FileCollective,
    /// A split form only.
    Split,
}

const IN: Direction = Direction::In;
const OUT: Direction = Direction::Out;
const INOUT: Direction = Direction::InOut;

macro_rules! rows {
    (@length) => { None };
    (@length $length:ident) => { Some(stringify!($length)) };
    ($(
        $name:ident $section:literal ($major:literal, $minor:literal) $forms:expr, $facts:expr, $meaning:path,
        ($($direction:ident $param:ident: $word:ident $([$($length:ident)?])?),*);
    )*) => {
        const ROWS: &[Row] = &[$(Row {
            name: stringify!($name),
            section: $section,
            since: Edition($major, $minor),
            forms: $forms,
            facts: &$facts,
            params: &[$(
                Param::new($direction, stringify!($param), Word::$word)
                    $(.array(rows!(@length $($length)?)))?
            ),*],
        }),*];
    };
}

with_rows!(rows);

const REQUEST: Param = Param::new(OUT, "request", Word::Request);
const INFO: Param = Param::new(IN, "info", Word::Info);
const SPLIT_SECTION: &str = "14.4.5";
const LARGE_COUNTS: Edition = Edition(4, 0);

/// Every procedure, in the order of the table.
pub(super) fn derive_all() -> Vec<Procedure> {
    let mut all = Vec::new();
    for (number, row) in ROWS.iter().enumerate() {
        for plain in row.derive(number) {
            let large = large_count_form(&plain);
            all.push(plain);
            all.extend(large);
        }
    }
    for (index, procedure) in all.iter_mut().enumerate() {
        procedure.id = ProcedureId(index as u16);
    }
    all
}

fn large_count_form(plain: &Procedure) -> Option<Procedure> {
    let widens = plain.params.iter().any(|param| param.word.widens());
    (widens && !plain.is_proposal()).then(|| Procedure {
        name: format!("{}_c", plain.name),
        large: true,
        params: plain.params.iter().map(|param| param.widened()).collect(),
        since: plain.since.max(LARGE_COUNTS),
        ..*plain
    })
}

impl Row {
    /// Its parameters, with `more` where the status stood.
    fn starting(&self, more: &[Param]) -> Vec<Param> {
        let kept = self
            .params
            .iter()
            .filter(|param| param.word != Word::Status);
        kept.chain(more).copied().collect()
    }

    fn derive(&self, number: usize) -> Vec<Procedure> {
        let name = self.name;
        let chapter = self
            .section
            .split('.')
            .next()
            .and_then(|chapter| chapter.parse().ok());
        let form = |form, name, section, since: Edition, params| Procedure {
            id: ProcedureId(0),
            name,
            base: self.name,
            form,
            large: false,
            params,
            since: self.since.max(since),
            section,
            chapter: chapter.expect("a section starts with its chapter"),
            facts: self.facts,
            row: number,
        };
        let nonblocking = |section, since| {
            form(
                Form::Nonblocking,
                immediate(name),
                section,
                since,
                self.starting(&[REQUEST]),
            )
        };
        let mut all = vec![form(
            Form::Blocking,
            name.into(),
            self.section,
            self.since,
            self.params.into(),
        )];
        match self.forms {
            One | Split => {}
            Large => all[0].large = true,
            PointToPoint => {
                all.push(nonblocking("3.7.2", self.since));
                all.push(form(
                    Form::Persistent,
                    format!("{name}_init"),
                    "3.9",
                    self.since,
                    self.starting(&[REQUEST]),
                ));
            }
            Immediate(section, since) => all.push(nonblocking(section, since)),
            Collective(section, persistent) => {
                all.push(nonblocking(section, Edition(3, 0)));
                let params = self.starting(&[INFO, REQUEST]);
                all.push(form(
                    Form::Persistent,
                    format!("{name}_init"),
                    persistent,
                    Edition(4, 0),
                    params,
                ));
            }
            FileCollective => all.push(nonblocking(self.section, Edition(3, 1))),
        }
        if let FileCollective | Split = self.forms {
            let mut ending = self.params.to_vec();
            ending.retain(|param| matches!(param.word, Word::File | Word::Buffer | Word::Status));
            all.push(form(
                Form::Begin,
                format!("{name}_begin"),
                SPLIT_SECTION,
                self.since,
                self.starting(&[]),
            ));
            all.push(form(
                Form::End,
                format!("{name}_end"),
                SPLIT_SECTION,
                self.since,
                ending,
            ));
        }
        all
    }
}

/// The name of a procedure's nonblocking form.
fn immediate(name: &str) -> String {
    let class = ["MPI_File_", "MPI_Comm_", "MPI_Buffer_"]
        .into_iter()
        .find_map(|c| Some((c, name.strip_prefix(c)?)));
    match class {
        Some((class, action)) => format!("{class}i{action}"),
        None => format!("MPI_I{}", name["MPI_".len()..].to_ascii_lowercase()),
    }
}
