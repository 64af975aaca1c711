//! Arrays that a call reads: counts, displacements, handles.

use super::Writer;
use super::fills::{self, Fill};
use super::steps::Step;
use crate::binding::integer;
use crate::syntax::{Expr, Statement, c, formulas, list};
use mpiref_shim::c as shim;
use mpiref_spec_model::procedures::{Direction, Form, Type};
use mpiref_spec_model::program::{Arg, Displacement, Handle};

/// An array of fewer columns than this is written into the call.
const SHORT: usize = 40;
/// One of more entries is filled by loops, if its values follow rules.
const LONGEST_LISTED: usize = 16;

/// Each rank's entries.
type Rows = Vec<(u32, Vec<Expr>)>;

/// Whether its entries are known before the program runs.
fn is_constant(arg: &Arg) -> bool {
    let is_named = |handle: &Handle| matches!(handle, Handle::Named(_));
    !matches!(arg, Arg::Displacements(_)) && arg.handles().iter().all(is_named)
}

fn longest(rows: &Rows) -> usize {
    rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0)
}

impl Writer<'_> {
    /// `None` if no rank has an array at that position.
    pub(super) fn array(&mut self, step: &Step, position: usize) -> Option<Expr> {
        let param = self.param(step, position);
        let ty = shim::type_name(param.ty);
        let is_ranges = param.ty == Type::Ranges;
        let cast = if is_ranges { "(int (*)[3])" } else { "" };
        let mut rows = self.rows(step, position);
        rows.first()?;
        // C has no empty arrays, and compilers want room for one entry of the parameter's type.
        for (_, row) in rows.iter_mut().filter(|(_, row)| row.is_empty()) {
            row.resize(if is_ranges { 3 } else { 1 }, Expr::int(0));
        }
        let is_input = param.direction == Direction::In;
        let common = formulas(&rows).map(list);
        // A literal ends with its statement, and any other call may go on reading it.
        let is_blocking = self.program.call(step[0]).procedure().form == Form::Blocking;
        if let Some(entries) = common.as_ref().filter(|it| it.width() < SHORT)
            && is_input
            && is_blocking
        {
            return Some(c![format!("{cast}({ty}[]){{"), entries, "}"]);
        }
        let (declarator, row) = match common {
            Some(entries) => (c!["[] = {", entries, "}"], ""),
            None => (self.table(&rows), "[rank]"),
        };
        if !is_input || !step.iter().all(|at| is_constant(self.arg(*at, position))) {
            let name = self.names.fresh(param.name);
            let declaration = Statement::Simple(c![ty, " ", &name, declarator]);
            self.pieces.push(self.everywhere(declaration));
            return Some(c![cast, name, row]);
        }
        let purpose = format!("array {ty} {}{}", param.name, declarator.text());
        let (name, is_new) = self.shared(purpose, param.name);
        let fills = rules(&rows);
        let row = if fills.is_some() { "" } else { row };
        match fills {
            _ if !is_new => {}
            Some(own) => {
                let len = longest(&rows);
                self.declarations.add(ty, c![&name, format!("[{len}]")]);
                let pieces = fills::pieces(&name, ty, &own, self.size);
                self.preparations.extend(pieces);
            }
            None => self.declarations.add(ty, c![&name, declarator]),
        }
        Some(c![cast, name, row])
    }

    fn rows(&mut self, step: &Step, position: usize) -> Rows {
        let mut rows = Rows::new();
        for &at in step {
            let row = match self.arg(at, position) {
                Arg::Ints(values) => values.iter().copied().map(integer).collect(),
                Arg::Displacements(entries) => entries
                    .iter()
                    .map(|entry| match entry {
                        Displacement::Bytes(bytes) => Expr::int(bytes),
                        Displacement::Absolute(address) => self.address(at.rank, address),
                    })
                    .collect(),
                Arg::Handles(handles) => handles
                    .iter()
                    .map(|handle| self.handles.expr(at.rank, *handle))
                    .collect(),
                _ => continue,
            };
            rows.push((at.rank, row));
        }
        rows
    }

    /// What follows the name of an array with a row for each rank.
    fn table(&self, rows: &Rows) -> Expr {
        let has_every_rank = rows.len() as u32 == self.size;
        let row = |(rank, row): &(u32, Vec<Expr>)| match has_every_rank {
            true => c!["{", list(row.clone()), "}"],
            false => c![format!("[{rank}] = {{"), list(row.clone()), "}"],
        };
        let dimensions = format!("[{}][{}]", self.size, longest(rows));
        c![dimensions, " = {", list(rows.iter().map(row)), "}"]
    }
}

/// Each rank's fills, if the rows are long and follow rules.
fn rules(rows: &Rows) -> Option<Vec<(u32, Vec<Fill>)>> {
    let of_row = |(rank, row): &(u32, Vec<Expr>)| {
        let fills = fills::of_values(row, 0, "")?;
        (!fills.iter().any(Fill::is_list)).then_some((*rank, fills))
    };
    (longest(rows) > LONGEST_LISTED).then(|| rows.iter().map(of_row).collect())?
}
