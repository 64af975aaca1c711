//! The checks after a call: of its code, its outputs and its buffers.
//!
//! Each value is held against all that it may be in any execution, so no check can accuse wrongly,
//! but values that are wrong only together go unseen.

use super::Writer;
use super::arguments::{CHECKS, integer};
use super::buffers::{Array, GAP, for_each};
use super::data::{Cell, Rule, double};
use super::text::{Lines, Parts, string, when};
use crate::short::COMPLAINT;
use crate::short::focus::Wrong;
use anyhow::Result;
use mpiref_shim::Binding;
use mpiref_shim::fortran::handle_value;
use mpiref_spec_model::constants;
use mpiref_spec_model::observation::{Object, UNTOUCHED};
use mpiref_spec_model::procedures::FortranType;
use mpiref_spec_model::program::{CallRef, Earlier};
use mpiref_spec_model::{Allowed, Data, Loose, Outcome};
use std::collections::BTreeSet;
use std::ops::Range;

pub(super) const VERDICT: &str = "wrong = .true.";
/// The most values of a buffer that get a check each, since they may be one of several.
const MOST_SINGLES: usize = 32;
const MOST_ALTERNATIVES: usize = 16;

/// `label` and `wanted` are lists of items to print.
fn complaint(fails: &str, label: &str, actual: &str, wanted: &str) -> Lines {
    let print = format!(
        "print '(*(g0))', 'rank ', rank, ': ', {label}, ' is ', {actual}, '{COMPLAINT}', {wanted}"
    );
    when(fails, vec![print, VERDICT.into()])
}

pub(super) fn one_of(label: &str, subject: &str, values: &[String]) -> Lines {
    let differs: Vec<_> = values
        .iter()
        .map(|it| format!("{subject} /= {it}"))
        .collect();
    match values.len() {
        1..=MOST_ALTERNATIVES => {
            let wanted = values.join(", ' or ', ");
            complaint(&differs.join(" .and. "), &string(label), subject, &wanted)
        }
        _ => Lines::new(),
    }
}

/// The integers that a part of an output may be, if each alternative says.
fn values(all: &[&Allowed], part: impl Fn(&Allowed) -> Option<Vec<i64>>) -> Vec<i64> {
    let lists: Option<Vec<_>> = all.iter().map(|it| part(it)).collect();
    let distinct: BTreeSet<_> = lists.into_iter().flatten().flatten().collect();
    // A variable here has no value before its call, so nothing tells whether the call has left it alone.
    if distinct.contains(&UNTOUCHED) {
        return Vec::new();
    }
    distinct.into_iter().collect()
}

fn whole(allowed: &Allowed) -> Option<Vec<i64>> {
    match allowed {
        Allowed::Int(value) => Some(vec![*value]),
        Allowed::OneOf(values) => Some(values.clone()),
        // Fortran gets the integer itself.
        Allowed::PointerTo(value) => whole(value),
        _ => None,
    }
}

/// An output, or an entry of one.
struct Subject<'a> {
    name: &'a str,
    index: Option<usize>,
    ty: FortranType,
    /// It is a place in a list, which Fortran counts from 1.
    is_place: bool,
}

impl Subject<'_> {
    fn text(&self) -> String {
        match self.index {
            Some(index) => format!("{}({index})", self.name),
            None => self.name.into(),
        }
    }

    fn field(&self, binding: Binding, field: &str) -> String {
        match (binding, self.index) {
            (Binding::MpiF08, _) => format!("{}%{field}", self.text()),
            (_, Some(index)) => format!("{}({field}, {index})", self.name),
            (_, None) => format!("{}({field})", self.name),
        }
    }

    fn check(&self, binding: Binding, all: &[&Allowed]) -> Lines {
        let text = self.text();
        let is = |subject: &str, values: Vec<i64>| {
            let shift =
                |value: i64| value + i64::from(self.is_place && !constants::is_named(value));
            let values: Vec<_> = values.into_iter().map(shift).map(integer).collect();
            one_of(subject, subject, &values)
        };
        let is_settled = all.iter().all(|it| *it == all[0]);
        match (all[0], self.ty) {
            (_, FortranType::Allocated | FortranType::Detached) => Lines::new(),
            (Allowed::List(entries), _) => {
                let entry = |index: usize| {
                    let own = all.iter().map(|it| match it {
                        Allowed::List(entries) => entries.get(index),
                        _ => None,
                    });
                    let index = Some(index + 1);
                    Some(
                        Subject { index, ..*self }
                            .check(binding, &own.collect::<Option<Vec<_>>>()?),
                    )
                };
                (0..entries.len()).filter_map(entry).flatten().collect()
            }
            (Allowed::Status { .. }, _) => {
                let field = |is_source| {
                    values(all, move |it| match *it {
                        Allowed::Status { source, tag } => {
                            Some(vec![if is_source { source } else { tag }?])
                        }
                        _ => None,
                    })
                };
                let source = is(&self.field(binding, "MPI_SOURCE"), field(true));
                [source, is(&self.field(binding, "MPI_TAG"), field(false))].concat()
            }
            (Allowed::Text(wanted), _) if is_settled => {
                let (wanted, actual) = (string(wanted), format!("trim({text})"));
                complaint(
                    &format!("{text} /= {wanted}"),
                    &string(&text),
                    &actual,
                    &wanted,
                )
            }
            (Allowed::AtLeast(least), _) if is_settled => {
                let least = integer(*least);
                let wanted = format!("'at least ', {least}");
                complaint(&format!("{text} < {least}"), &string(&text), &text, &wanted)
            }
            (Allowed::Object(Object::Named(named)), _) if is_settled => {
                let name = named.name();
                let actual = handle_value(binding, &text);
                complaint(
                    &format!("{text} /= {name}"),
                    &string(&text),
                    &actual,
                    &string(name),
                )
            }
            (Allowed::Object(_), _) => Self::ask(&text, all),
            (_, FortranType::Logical) => is(&format!("merge(1, 0, {text})"), values(all, whole)),
            _ => is(&text, values(all, whole)),
        }
    }

    /// The checks of what a communicator or a group has to be asked for.
    fn ask(handle: &str, all: &[&Allowed]) -> Lines {
        type Answer = fn(&Object) -> Option<i64>;
        let questions: [(&str, Answer); 3] = [
            ("MPI_Comm_rank", |it| match it {
                Object::Comm(comm) => Some(comm.rank),
                _ => None,
            }),
            ("MPI_Comm_size", |it| match it {
                Object::Comm(comm) => Some(comm.group.len() as i64),
                _ => None,
            }),
            ("MPI_Group_size", |it| match it {
                Object::Group(members) => Some(members.len() as i64),
                _ => None,
            }),
        ];
        let mut lines = Lines::new();
        for (procedure, answer) in questions {
            let answers = values(all, |it| match it {
                Allowed::Object(object) => Some(vec![answer(object)?]),
                _ => None,
            });
            let answers: Vec<_> = answers.into_iter().map(integer).collect();
            let check = one_of(&format!("{procedure} of {handle}"), "answer", &answers);
            if !check.is_empty() {
                lines.push(format!("call {procedure}({handle}, answer, ierror)"));
                lines.extend(check);
            }
        }
        lines
    }
}

impl Array {
    /// The value of a type that starts at a byte, if it can be had.
    fn value(&self, cell: Cell, byte: usize) -> Option<String> {
        if cell == self.cell {
            return Some(self.at(byte / cell.width));
        }
        let mold = if cell.width == 4 { "0.0" } else { "0d0" };
        let bytes = self.part(&(byte..byte + cell.width));
        (self.cell == Cell::BYTE && cell.is_real).then(|| format!("transfer({bytes}, {mold})"))
    }

    fn check_exact(&self, elements: &[i64], first: usize) -> Result<Lines> {
        let mut lines = Lines::new();
        let label = format!("'{}(', i, ')'", self.name);
        for (range, rule) in self.cell.stretches(elements, first)? {
            let wanted = match rule {
                Rule::Values(values) if range.len() == 1 => {
                    let element = self.at(range.start);
                    lines.extend(one_of(&element, &element, &values));
                    continue;
                }
                Rule::Values(values) if values.len() > 1 => {
                    let (part, list) = (self.part(&range), self.cell.list(&values));
                    let print = format!(
                        "print *, 'rank', rank, '{part} is', {part}, '{COMPLAINT}', {list}"
                    );
                    lines.extend(when(
                        &format!("any({part} /= {list})"),
                        vec![print, VERDICT.into()],
                    ));
                    continue;
                }
                Rule::Values(values) => values.concat(),
                Rule::Formula(formula) => formula,
                Rule::Repeat(period) => self.at(format!("i - {period}")),
            };
            let element = self.at("i");
            let fails = format!(".not. wrong .and. {element} /= {wanted}");
            lines.extend(for_each(
                &range,
                complaint(&fails, &label, &element, &wanted),
            ));
        }
        Ok(lines)
    }

    /// The checks of some of its bytes, which are as one of `all` has them.
    pub(super) fn check(
        &self,
        writer: &Writer,
        all: &[&Data],
        bytes: Range<usize>,
    ) -> Result<Lines> {
        let width = self.cell.width;
        let wanted = bytes.start / width..bytes.end.div_ceil(width).min(self.len);
        let versions: Vec<_> = all
            .iter()
            .map(|it| self.cell.elements(&it.bytes.to_vec()))
            .collect();
        let mut is_open = vec![false; self.len];
        for (range, _) in all.iter().flat_map(|data| data.loose()) {
            let end = (range.end as usize).div_ceil(width).min(self.len);
            is_open[(range.start as usize / width).min(end)..end].fill(true);
        }
        let mut singles = Vec::new();
        for index in wanted.clone() {
            let mut values = versions.iter().map(|version| version[index]);
            is_open[index] |= !values.clone().all(|it| self.cell.is_comparable(it));
            if !is_open[index] && values.any(|it| it != versions[0][index]) {
                is_open[index] = true;
                let distinct: BTreeSet<_> = versions.iter().map(|version| version[index]).collect();
                let literals: Vec<_> = distinct.iter().map(|it| self.cell.literal(*it)).collect();
                singles.push(one_of(&self.at(index), &self.at(index), &literals));
            }
        }
        for (range, loose) in all[0].loose().filter(|_| all.len() == 1) {
            let start = range.start as usize;
            if let Loose::Within { basic, low, high } = *loose
                && start < bytes.end
                && bytes.start < range.end as usize
                && let Some(value) = self.value(Cell::of(basic, writer.platform), start)
                && Cell::of(basic, writer.platform).is_real
            {
                let (low, high) = (double(low), double(high));
                let fails = format!(".not. ({value} >= {low} .and. {value} <= {high})");
                let wanted = format!("{low}, ' to ', {high}");
                singles.push(complaint(&fails, &string(&value), &value, &wanted));
            }
        }
        let mut lines = Lines::new();
        let mut first = wanted.start;
        for run in is_open[wanted.start.min(wanted.end)..wanted.end].chunk_by(|a, b| a == b) {
            if !run[0] {
                lines.extend(self.check_exact(&versions[0][first..first + run.len()], first)?);
            }
            first += run.len();
        }
        lines.extend(singles.into_iter().take(MOST_SINGLES).flatten());
        Ok(lines)
    }

    fn check_gaps(&self) -> Lines {
        let fails = format!("any({}(2, :) /= {GAP})", self.name);
        let label = format!("'the second row of {}'", self.name);
        complaint(&fails, &label, "'changed'", &GAP.to_string())
    }
}

impl Writer<'_> {
    pub(super) fn check(&mut self, at: CallRef, parts: &mut Parts) -> Result<()> {
        let outcomes = &self.expected.calls[at.rank as usize][at.index as usize];
        let outcomes: Vec<_> = outcomes.iter().map(|(outcome, _)| outcome).collect();
        let wrong = self.focus.map(|focus| &focus.wrong);
        let failed = self.focus.and_then(|focus| focus.call);
        let is_due = self.focus.is_none() || failed == Some(at);
        // A binding may return a code of its own without calling the error handler.
        let checks_code = match wrong {
            Some(wrong) => matches!(wrong, Wrong::Code),
            None => self.goes_on_after_errors(),
        };
        if is_due && checks_code {
            parts.add(CHECKS, at.rank, check_code(&outcomes));
        }
        if outcomes.is_empty() || outcomes.iter().any(|it| it.error.is_some()) {
            return Ok(());
        }
        let procedure = self.program.call(at).procedure();
        let recorded = procedure
            .params
            .iter()
            .enumerate()
            .filter(|it| it.1.is_recorded());
        for (index, (position, _)) in recorded.enumerate() {
            let is_wanted = match wrong {
                Some(Wrong::Output { position: wanted }) => is_due && *wanted == position,
                other => other.is_none(),
            };
            let all: Option<Vec<_>> = outcomes.iter().map(|it| it.outputs.get(index)).collect();
            let output = Earlier {
                call: at.index,
                param: position as u32,
            };
            if let Some(all) = all.filter(|_| is_wanted) {
                let (name, ty) = &self.outputs[&(at.rank, output)];
                let subject = Subject {
                    name,
                    index: None,
                    ty: *ty,
                    is_place: procedure.places() == Some(position),
                };
                parts.add(
                    CHECKS + 1 + index,
                    at.rank,
                    subject.check(self.binding, &all),
                );
            }
        }
        let watch = &self.analysis.instrumentation.of(at).watch;
        for (index, &number) in watch.iter().enumerate() {
            let buffer = &self.program.ranks[at.rank as usize].buffers[number as usize];
            let array = &self.arrays[at.rank as usize][number as usize];
            let is_after = failed.is_some_and(|it| it.rank == at.rank && it.index <= at.index);
            let bytes = match wrong {
                None => 0..buffer.initial.len() as usize,
                Some(Wrong::Value { name, spot }) if is_after && *name == buffer.name => {
                    let Some((byte, basic)) = spot.locate(buffer, self.platform) else {
                        continue;
                    };
                    byte as usize..(byte + basic.map_or(1, |it| self.platform.size(it))) as usize
                }
                Some(_) => continue,
            };
            let all: Vec<_> = outcomes.iter().map(|it| &it.buffers[index]).collect();
            let mut lines = array.check(self, &all, bytes)?;
            if array.is_section && wrong.is_none() {
                lines.extend(array.check_gaps());
            }
            parts.add(2 * CHECKS + index, at.rank, lines);
        }
        Ok(())
    }
}

fn check_code(outcomes: &[&Outcome]) -> Lines {
    let mut classes = BTreeSet::new();
    for outcome in outcomes {
        match outcome.error.as_deref() {
            Some([]) if outcomes.iter().all(|it| it.error.is_some()) => {
                return complaint(
                    "ierror == MPI_SUCCESS",
                    "'the code'",
                    "ierror",
                    "'an error'",
                );
            }
            Some([]) => return Lines::new(),
            Some(some) => classes.extend(some.iter().copied()),
            None => classes.extend(["MPI_SUCCESS"]),
        }
    }
    let classes: Vec<_> = classes.into_iter().map(|it: &str| it.to_owned()).collect();
    if classes == ["MPI_SUCCESS"] {
        return one_of("the code", "ierror", &classes);
    }
    let mut lines = vec!["call MPI_Error_class(ierror, class, answer)".into()];
    lines.extend(one_of("the error class", "class", &classes));
    lines
}
