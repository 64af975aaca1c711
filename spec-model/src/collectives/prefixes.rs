//! The results of a scan over many ranks (6.11), each from the one before it and one more operand.

use super::arithmetic::{self, NO_VALUE, Reach};
use super::exchange::Exchange;
use super::floats::{Format, Terms};
use super::{Reduction, Transfer};
use crate::machine::{Machine, Op, Result, Seat};
use crate::standard::constants::Operation;
use crate::standard::platform::{Basic, Class, Platform};
use crate::standard::{readings, rules};
use crate::typemaps::Signature;
use crate::values::data::{Data, Loose};
use crate::values::number::Number;
use std::rc::Rc;

/// So many operands are reduced afresh. A short sum in floating point has to be, to try all orders.
const FEW: usize = 8;
/// A longer vector may be a repeated pattern, which has no room for a [`Sum`] of each element.
const LONGEST_SUM: u64 = 1 << 16;

#[derive(Default)]
pub(super) struct Prefixes {
    /// That of the first member, that of the first two, and so on.
    results: Vec<Rc<Data>>,
    /// In a sum, one for each real element.
    sums: Vec<Sum>,
}

/// What is known of the terms so far. Their sum alone does not tell whether some order overflows,
/// or how far the orders differ.
#[derive(Clone)]
struct Sum {
    /// The first term that has no value.
    unspecified: Option<Number>,
    /// Of some term it is known only that it is true.
    has_truth: bool,
    integers: Option<Reach>,
    floats: Terms,
}

impl Sum {
    fn new() -> Sum {
        Sum {
            unspecified: None,
            has_truth: false,
            integers: Some(Reach::default()),
            floats: Terms::default(),
        }
    }

    fn add(&mut self, term: Number) {
        self.floats.add(&term);
        match term {
            Number::Unspecified(_) => self.unspecified = self.unspecified.or(Some(term)),
            Number::Nonzero => self.has_truth = true,
            Number::Int(term) => self.integers = self.integers.and_then(|it| it.with(term)),
            Number::Float(_) | Number::Within(..) => {}
        }
    }

    fn value(&self, real: Basic, wider: bool, platform: &Platform) -> Number {
        match self.unspecified {
            Some(unspecified) => unspecified,
            None if real.class() == Class::Float => Format::of(real, wider).long_sum(&self.floats),
            None if self.has_truth => Number::Unspecified(rules::OP_LOGICAL),
            None => {
                let (least, most) = platform.int_range(real);
                let sum = self.integers.and_then(|it| it.sum_within(least, most));
                sum.map_or(NO_VALUE, Number::Int)
            }
        }
    }
}

impl Prefixes {
    /// What a transfer delivers. `None` if it has to be reduced afresh.
    pub fn result(
        &mut self,
        m: &mut Machine,
        seat: Seat,
        reduction: &Reduction,
        transfer: &Transfer,
    ) -> Result<Option<Rc<Data>>> {
        let operands = transfer.from.len();
        // Otherwise an operand may be missing, or be of another operation or length.
        let is_regular = !m.is_live() && !reduction.may_end_early && m.settings.without.is_empty();
        if !reduction.is_scan || operands <= FEW || !is_regular {
            return Ok(None);
        }
        let vector = transfer.into.signature();
        while self.results.len() < operands {
            let sender = m.shared_part::<Exchange>(seat.of(self.results.len()));
            let sender = sender.expect("the lower ranks have entered");
            let next = match reduction.op {
                Op::Predefined(Operation::Sum) => self.next_sum(m, vector, sender.block(0))?,
                Op::Predefined(Operation::Prod) | Op::User { .. } => None,
                op => self.next(m, op, vector, sender.block(0))?,
            };
            let Some(next) = next else {
                return Ok(None);
            };
            self.results.push(Rc::new(next));
        }
        let result = self.results[operands - 1].clone();
        arithmetic::cite_order(m, vector, &result);
        Ok(Some(result))
    }

    /// For an operation that neither rounds nor overflows. A result can stand for its operands
    /// while it has a value.
    fn next(
        &self,
        m: &mut Machine,
        op: Op,
        vector: Signature,
        (data, at): (&Data, u64),
    ) -> Result<Option<Data>> {
        let Some(last) = self.results.last() else {
            return Ok(Some(data.slice(at..at + vector.bytes())));
        };
        if last
            .loose()
            .any(|(_, it)| matches!(it, Loose::Unspecified(_)))
        {
            return Ok(None);
        }
        arithmetic::by_elements(m, op, vector, &[(last, 0), (data, at)]).map(Some)
    }

    fn next_sum(
        &mut self,
        m: &mut Machine,
        vector: Signature,
        (data, at): (&Data, u64),
    ) -> Result<Option<Data>> {
        let Some(basic) = vector.of.uniform.filter(|_| vector.bytes() <= LONGEST_SUM) else {
            return Ok(None);
        };
        let platform = m.platform();
        let real = basic.component().unwrap_or(basic);
        let wider = real.class() == Class::Float && m.reads_as(readings::WIDER_PRECISION);
        let size = platform.size(real);
        self.sums
            .resize((vector.bytes() / size) as usize, Sum::new());
        let mut result = Data::default();
        for (element, sum) in (0..).zip(&mut self.sums) {
            sum.add(platform.read(real, data, at + element * size));
            platform.push(real, sum.value(real, wider, platform), &mut result);
        }
        m.spend(result.held())?;
        Ok(Some(result))
    }
}
