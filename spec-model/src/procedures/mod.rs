//! The procedures that the model knows. Argument checking, the C shim, the C printer and the
//! coverage list all derive from the rows of [`table`].

mod facts;
mod table;

pub use facts::{Access, Fact, Pattern, Positioning, Way};

use crate::constants::{self, Kind};
use crate::edition::Edition;
use crate::machine::{self, Args, Flow, Machine};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ProcedureId(pub u16);

#[derive(Debug)]
pub struct Procedure {
    pub id: ProcedureId,
    pub name: String,
    /// The name of the row that this one derives from, such as `MPI_Bcast` for `MPI_Ibcast_c`.
    pub base: &'static str,
    pub form: Form,
    /// A large-count (`_c`) form.
    pub large: bool,
    pub params: Vec<Param>,
    pub since: Edition,
    pub section: &'static str,
    chapter: u32,
    facts: &'static [Fact],
    pub(crate) meaning: Meaning,
}

/// What a call does. All forms of a row share one.
pub(crate) type Meaning = fn(&mut Machine, &Args) -> machine::Result<Flow>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Blocking,
    Nonblocking,
    Persistent,
    /// The first call of a split collective (14.4.5).
    Begin,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: &'static str,
    pub ty: Type,
    pub direction: Direction,
    pub array: bool,
    /// For an output array, the parameter that gives its length.
    pub length: Option<&'static str>,
    /// For an output integer, what it may hold besides plain numbers.
    pub names: Names,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

/// The C type of a parameter, or of its entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `const void *` if the direction is in, else `void *`. Always stays in the argument list.
    Buffer,
    Int,
    Aint,
    Count,
    Offset,
    /// `int ranges[][3]`.
    Ranges,
    Handle(Kind),
    Info,
    /// A file name or the name of a data representation.
    Text,
    /// `MPI_User_function`, or its `_c` twin in a large-count form.
    UserFunction,
    /// `MPI_Datarep_conversion_function`, or its `_c` twin in a large-count form.
    ConversionFunction,
    ExtentFunction,
    /// `void *extra_state`; always `NULL`.
    State,
}

/// How the library's value of an output integer becomes the program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    /// These constants by their codes, anything else as it is.
    Codes(&'static [i64]),
    /// Zero or one.
    Flag,
    /// Each `MPI_MODE_` bit by its code.
    Mode,
}

impl Param {
    /// Whether a scenario writes it in the argument list.
    pub fn is_input(&self) -> bool {
        self.direction != Direction::Out || self.ty == Type::Buffer
    }

    /// Whether an observation has an output for it.
    pub fn is_recorded(&self) -> bool {
        self.direction != Direction::In && self.ty != Type::Buffer
    }

    /// Whether a scenario may name it left of `=`.
    pub fn is_result(&self) -> bool {
        self.is_recorded() && (self.direction == Direction::Out || self.ty == Type::Int)
    }

    /// Reads `name:type`, as [`table`] explains it.
    fn parse(text: &'static str, large: bool) -> Param {
        use constants::*;
        let (name, rest) = text.split_once(':').expect("a parameter is name:type");
        let (direction, rest) = match (rest.strip_prefix("<>"), rest.strip_prefix('>')) {
            (Some(rest), _) => (Direction::InOut, rest),
            (_, Some(rest)) => (Direction::Out, rest),
            _ => (Direction::In, rest),
        };
        let (word, length) = match rest.split_once('[') {
            Some((word, length)) => (word, Some(length.trim_end_matches(']'))),
            None => (rest, None),
        };
        let names = match word {
            "flag" => Names::Flag,
            "mode" => Names::Mode,
            "rank" => Names::Codes(&[PROC_NULL, UNDEFINED]),
            "comparison" => Names::Codes(&[IDENT, CONGRUENT, SIMILAR, UNEQUAL]),
            "topology" => Names::Codes(&[CART, GRAPH, DIST_GRAPH, UNDEFINED]),
            "count" | "index" => Names::Codes(&[UNDEFINED]),
            _ => Names::Codes(&[]),
        };
        let ty = match word {
            "count" | "bytes" if large => Type::Count,
            "displ" if large => Type::Aint,
            "int" | "count" | "displ" | "flag" | "mode" | "rank" | "comparison" | "topology"
            | "index" => Type::Int,
            "aint" | "bytes" => Type::Aint,
            "bigcount" => Type::Count,
            "offset" => Type::Offset,
            "ranges" => Type::Ranges,
            "buf" => Type::Buffer,
            "type" => Type::Handle(Kind::Datatype),
            "op" => Type::Handle(Kind::Op),
            "comm" => Type::Handle(Kind::Comm),
            "group" => Type::Handle(Kind::Group),
            "request" => Type::Handle(Kind::Request),
            "file" => Type::Handle(Kind::File),
            "status" => Type::Handle(Kind::Status),
            "info" => Type::Info,
            "text" => Type::Text,
            "userfn" => Type::UserFunction,
            "convertfn" => Type::ConversionFunction,
            "extentfn" => Type::ExtentFunction,
            "state" => Type::State,
            _ => panic!("unknown parameter type in the table: {text}"),
        };
        let array = length.is_some();
        Param {
            name,
            ty,
            direction,
            array,
            length: length.filter(|l| !l.is_empty()),
            names,
        }
    }
}

impl ProcedureId {
    pub fn get(self) -> &'static Procedure {
        &Procedure::all()[usize::from(self.0)]
    }
}

impl Procedure {
    pub fn all() -> &'static [Procedure] {
        static ALL: LazyLock<Vec<Procedure>> = LazyLock::new(|| {
            let mut all = Vec::new();
            table::ROWS.iter().for_each(|row| row.derive(&mut all));
            all
        });
        &ALL
    }

    /// Finds a procedure by name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Procedure> {
        static BY_NAME: LazyLock<HashMap<String, &Procedure>> = LazyLock::new(|| {
            Procedure::all()
                .iter()
                .flat_map(|p| [(p.name.clone(), p), (p.name.to_ascii_uppercase(), p)])
                .collect()
        });
        let in_capitals = || BY_NAME.get(&name.to_ascii_uppercase());
        BY_NAME.get(name).or_else(in_capitals).copied()
    }

    /// Not in the standard, so never counted for or against a library.
    pub fn is_proposal(&self) -> bool {
        self.name.starts_with("MPIX_")
    }

    pub fn chapter(&self) -> u32 {
        self.chapter
    }

    #[inline]
    pub fn position(&self, param: &str) -> Option<usize> {
        self.params.iter().position(|p| p.name == param)
    }

    /// For a test procedure, the output that is polled until it is nonzero.
    pub fn polled(&self) -> Option<usize> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Polls(output) => self.position(output),
            _ => None,
        })
    }

    pub fn is(&self, fact: Fact) -> bool {
        self.facts.contains(&fact)
    }

    pub fn is_io(&self) -> bool {
        self.chapter == 14
    }

    /// How it reads or writes a file, if it does.
    pub fn access(&self) -> Option<Access> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Accesses(access) => Some(*access),
            _ => None,
        })
    }

    pub fn pattern(&self) -> Option<Pattern> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Follows(pattern) => Some(*pattern),
            _ => None,
        })
    }

    /// How a scenario writes the call.
    pub fn signature(&self) -> String {
        let names = |keep: fn(&Param) -> bool| {
            self.params
                .iter()
                .filter(|p| keep(p))
                .map(|p| p.name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let results = names(Param::is_result);
        let equals = if results.is_empty() { "" } else { " = " };
        format!("{results}{equals}{}({})", self.name, names(Param::is_input))
    }
}

/// A row of the table.
struct Row {
    name: &'static str,
    section: &'static str,
    since: Edition,
    forms: Forms,
    facts: &'static [Fact],
    meaning: Meaning,
    params: &'static str,
}

/// The forms that derive from a row, besides large-count ones.
#[derive(Clone, Copy)]
enum Forms {
    One,
    /// A nonblocking form, which came in the given edition.
    Immediate(&'static str, Edition),
    /// Nonblocking and persistent forms, in the given sections.
    Collective(&'static str, &'static str),
    /// A nonblocking form (MPI 3.1) and a split one.
    FileCollective,
    /// A split form only.
    Split,
}

impl Row {
    fn derive(&self, all: &mut Vec<Procedure>) {
        let (name, section) = (self.name, self.section);
        let params: Vec<_> = self.params.split_whitespace().collect();
        let without_status = || params.iter().copied().filter(|p| !p.starts_with("status:"));
        let with = |more: &[&'static str]| {
            without_status()
                .chain(more.iter().copied())
                .collect::<Vec<_>>()
        };
        let mut add = |name: String, form, section, since: Edition, params: Vec<&'static str>| {
            let widens = |p: &&str| {
                [
                    ":count",
                    ":>count",
                    ":bytes",
                    ":>bytes",
                    ":userfn",
                    ":convertfn",
                ]
                .iter()
                .any(|w| p.contains(w))
            };
            let has_large = params.iter().any(widens) && !name.starts_with("MPIX_");
            for large in [false, true]
                .into_iter()
                .filter(|large| has_large || !large)
            {
                all.push(Procedure {
                    id: ProcedureId(all.len() as u16),
                    name: if large {
                        format!("{name}_c")
                    } else {
                        name.clone()
                    },
                    base: self.name,
                    form,
                    large,
                    params: params
                        .iter()
                        .map(|text| Param::parse(text, large))
                        .collect(),
                    since: self.since.max(if large { Edition(4, 0) } else { since }),
                    section,
                    chapter: section
                        .split('.')
                        .next()
                        .and_then(|it| it.parse().ok())
                        .unwrap_or(0),
                    facts: self.facts,
                    meaning: self.meaning,
                });
            }
        };
        add(
            name.into(),
            Form::Blocking,
            section,
            self.since,
            params.clone(),
        );
        let nonblocking = match self.forms {
            Forms::Immediate(section, since) => Some((section, since)),
            Forms::Collective(section, _) => Some((section, Edition(3, 0))),
            Forms::FileCollective => Some((section, Edition(3, 1))),
            Forms::One | Forms::Split => None,
        };
        if let Some((section, since)) = nonblocking {
            add(
                immediate(name),
                Form::Nonblocking,
                section,
                since,
                with(&["request:>request"]),
            );
        }
        if let Forms::Collective(_, section) = self.forms {
            let params = with(&["info:info", "request:>request"]);
            add(
                format!("{name}_init"),
                Form::Persistent,
                section,
                Edition(4, 0),
                params,
            );
        }
        if let Forms::FileCollective | Forms::Split = self.forms {
            add(
                format!("{name}_begin"),
                Form::Begin,
                "14.4.5",
                self.since,
                with(&[]),
            );
            let kept = |p: &&str| {
                ["fh:", "buf:", "status:"]
                    .iter()
                    .any(|name| p.starts_with(name))
            };
            let params = params.iter().copied().filter(kept).collect();
            add(
                format!("{name}_end"),
                Form::End,
                "14.4.5",
                self.since,
                params,
            );
        }
    }
}

/// The name of a procedure's nonblocking form.
fn immediate(name: &str) -> String {
    let class = ["MPI_File_", "MPI_Comm_"]
        .into_iter()
        .find_map(|c| Some((c, name.strip_prefix(c)?)));
    match class {
        Some((class, action)) => format!("{class}i{action}"),
        None => format!("MPI_I{}", name["MPI_".len()..].to_ascii_lowercase()),
    }
}
