//! The statements that make buffers, store into them, and check what lies around them.

use super::Printer;
use super::steps::Step;
use super::variables::BufferVariable;
use crate::helpers::{EXPECT_MARGINS, FILLED};
use crate::memory::Verb;
use crate::syntax::{Code, Expr, Statement, Token, c, call, choice, invoke, tokens};
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::program::{FILLER, Program};
use std::collections::HashSet;

/// Each owner's rank, the index of its buffer, and what that holds at the start.
fn owned<'a>(
    program: &'a Program,
    variable: &'a BufferVariable,
) -> impl Iterator<Item = (u32, u32, &'a Bytes)> {
    variable.owners.iter().map(|&(rank, index)| {
        let buffer = &program.ranks[rank as usize].buffers[index as usize];
        (rank, index, &buffer.initial)
    })
}

impl Printer<'_> {
    pub(super) fn declare_buffers(&mut self) {
        for variable in &self.variables.buffers {
            let ty = variable.basic.c_type();
            let size = self.platform.size(variable.basic);
            let lengths = owned(self.program, variable).map(|(_, _, initial)| initial.len());
            let count = lengths.max().unwrap_or(0) / size;
            let bytes = if size == 1 {
                count.to_string()
            } else {
                format!("{count} * sizeof({ty})")
            };
            let memory = match variable.shift {
                0 => call(&FILLED, [bytes.into()]),
                shift => {
                    let aligned = call(&FILLED, [format!("{bytes} + {shift}").into()]);
                    c![
                        format!("({ty} *)((char *)"),
                        aligned,
                        format!(" + {shift})")
                    ]
                }
            };
            self.body
                .declare(c![format!("{ty} *{} = ", variable.name), memory]);
            let mut fills = Vec::new();
            for (rank, index, initial) in owned(self.program, variable) {
                fills.push((
                    rank,
                    self.variables
                        .view(rank, index)
                        .store(Verb::Fill(FILLER), 0, initial),
                ));
            }
            self.body.each(fills);
        }
    }

    pub(super) fn store_before(&mut self, step: &Step) {
        let mut codes = Vec::new();
        for at in &step.calls {
            let mut code = Code::new();
            for store in &self.program.call(*at).stores {
                let view = self.variables.view(at.rank, store.buffer);
                code.extend(view.store(Verb::Store, store.at, &store.bytes));
                if let Some(known) = &mut self.known[at.rank as usize][store.buffer as usize] {
                    known
                        .bytes
                        .write(store.at, &store.bytes, 0..store.bytes.len());
                }
            }
            codes.push((at.rank, code));
        }
        self.body.each(codes);
    }

    pub(super) fn check_margins(&mut self) {
        for variable in &self.variables.buffers {
            let owners = owned(self.program, variable);
            let lengths: Vec<_> = owners
                .map(|(rank, _, initial)| (rank, Expr::int(initial.len())))
                .collect();
            let ranks: Vec<_> = lengths.iter().map(|(rank, _)| *rank).collect();
            let mut bytes = choice(&lengths, self.body.size);
            if bytes.as_int().is_none() {
                bytes = c!["(", bytes, ")"];
            }
            self.body.on(
                &ranks,
                vec![invoke(&EXPECT_MARGINS, [variable.token().into(), bytes])],
            );
        }
    }

    /// A variable that nothing uses would draw a warning.
    pub(super) fn mention_unused_buffers(&mut self) {
        let mut used = HashSet::new();
        for token in tokens(&self.body.code) {
            if let Token::Buffer(name) = token {
                used.insert(name.clone());
            }
        }
        for variable in &self.variables.buffers {
            if !used.contains(&variable.name) {
                self.body
                    .push(Statement::Simple(c!["(void)", variable.token()]));
            }
        }
    }
}
