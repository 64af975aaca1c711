//! Puts the check where the failure was seen, and into the other rounds of a loop around that.

use super::Writer;
use super::check::{Check, Numbers, VERDICT, Wanted, spells};
use super::focus::Wrong;
use super::loops::Piece;
use super::steps::Step;
use crate::syntax::{Code, text_of};
use mpiref_spec_model::program::CallRef;

impl Writer<'_> {
    /// The statements of all steps, with one check at most.
    pub(super) fn with_check(&mut self, steps: &[Step], written: Vec<Vec<Piece>>) -> Option<Code> {
        let is_among_calls = matches!(self.focus.wrong, Wrong::Value { .. } | Wrong::Output { .. });
        if !is_among_calls && !self.checks_code() {
            return Some(self.laid_out(written.concat()));
        }
        let seen = self.seen_after()?;
        let program = self.program;
        let own = program.call(seen);
        let mut checks = Vec::new();
        for step in steps {
            let at = step.iter().find(|at| at.rank == seen.rank);
            let is_alike = |at: &&CallRef| {
                **at == seen || is_among_calls && program.call(**at).procedure == own.procedure
            };
            checks.push(
                at.filter(is_alike)
                    .and_then(|&at| Some((at, self.check_of_step(step, at, at == seen)?))),
            );
        }
        let with = |is_checked: &dyn Fn(CallRef) -> bool, numbers| {
            let mut pieces = Vec::new();
            for (step, check) in written.iter().zip(&checks) {
                pieces.extend(step.iter().cloned());
                if let Some((at, (check, ranks))) = check
                    && is_checked(*at)
                {
                    pieces.extend(self.checking(check, ranks, numbers));
                }
            }
            let code = self.laid_out(pieces);
            let text = text_of(&code);
            let verdicts = text.lines().filter(|it| it.trim().starts_with(VERDICT));
            (verdicts.count() == 1).then(|| (text.lines().count(), code))
        };
        let is_at_site = |at| program.call(at).site == own.site;
        let candidates = [
            with(&|_| true, Numbers::InText),
            with(&|_| true, Numbers::AsArguments),
            with(&is_at_site, Numbers::InText),
            with(&is_at_site, Numbers::AsArguments),
            with(&|at| at == seen, Numbers::InText),
        ];
        let shortest = candidates.into_iter().flatten().min_by_key(|it| it.0);
        shortest.map(|(_, code)| code)
    }

    fn check_after(&mut self, at: CallRef) -> Option<Check> {
        match self.focus.wrong {
            Wrong::Value { name, spot } => self.check_value(at, name, spot),
            Wrong::Output { position } => self.check_output(at, position),
            _ => self.check_code(at),
        }
    }

    /// The call after which the failure was seen. A wrong value shows when its operation completes,
    /// and a persistent one does that many times.
    fn seen_after(&mut self) -> Option<CallRef> {
        let CallRef { rank, index } = self.focus.call?;
        if !matches!(self.focus.wrong, Wrong::Value { .. }) {
            return self.focus.call;
        }
        let mut first = None;
        for index in index..self.program.ranks[rank as usize].calls.len() as u32 {
            let at = CallRef { rank, index };
            let Some(check) = self.check_after(at) else {
                continue;
            };
            if let Wanted::OneOf(values) = &check.wanted
                && values.iter().any(|it| spells(it, &self.focus.allowed))
            {
                return Some(at);
            }
            first.get_or_insert(at);
        }
        first
    }

    /// For all ranks of a step if they can share it, and otherwise for that of `at`. Only the
    /// check that has to be there may declare variables.
    fn check_of_step(
        &mut self,
        step: &Step,
        at: CallRef,
        is_due: bool,
    ) -> Option<(Check, Vec<u32>)> {
        let alone = self.check_after(at)?;
        let own: Vec<_> = step
            .iter()
            .filter_map(|at| Some((at.rank, self.check_after(*at)?)))
            .collect();
        match Check::shared(&own) {
            Some(check) => Some((check, own.iter().map(|it| it.0).collect())),
            None if is_due || alone.before.is_empty() => Some((alone, vec![at.rank])),
            None => None,
        }
    }
}
