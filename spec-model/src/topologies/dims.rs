//! Section 8.5.2: `MPI_Dims_create`. The text asks for factors "as close to each other as
//! possible" and names no measure, so a result is allowed if it is best by a plausible one.

use crate::machine::args::MPI_Dims_create;
use crate::machine::{Explanation, Flow, Machine, Result};
use crate::program::allowed::Allowed;
use crate::standard::{readings, rules};

/// No number that fits an `int` has more prime factors.
const MOST_FACTORS: usize = 31;

/// Adds every nonincreasing way to write `rest` with `len` factors in all.
fn factorizations(
    rest: u64,
    len: usize,
    divisors: &[u64],
    prefix: &mut Vec<u64>,
    all: &mut Vec<Vec<u64>>,
) {
    if rest == 1 {
        return all.push(
            prefix
                .iter()
                .copied()
                .chain(std::iter::repeat(1))
                .take(len)
                .collect(),
        );
    }
    let left = (len - prefix.len()) as u32;
    for (index, &factor) in divisors
        .iter()
        .enumerate()
        .filter(|&(_, &factor)| rest.is_multiple_of(factor) && factor.saturating_pow(left) >= rest)
    {
        prefix.push(factor);
        factorizations(rest / factor, len, &divisors[..=index], prefix, all);
        prefix.pop();
    }
}

/// Of factors that come largest first. Less is better.
type Measure = fn(&[u64]) -> f64;

const SPREAD: Measure = |factors| (factors[0] - factors[factors.len() - 1]) as f64;
const SUM: Measure = |factors| factors.iter().sum::<u64>() as f64;
const LARGEST: Measure = |factors| factors[0] as f64;
const RATIO: Measure = |factors| factors[0] as f64 / factors[factors.len() - 1] as f64;
const SQUARES: Measure = |factors| factors.iter().map(|factor| factor * factor).sum::<u64>() as f64;
const SMALLEST: Measure = |factors| -(factors[factors.len() - 1] as f64);

/// Whether no prime can move from one factor to the smallest and bring the two closer.
fn no_prime_helps(factors: &[u64]) -> bool {
    let smallest = factors[factors.len() - 1];
    factors.iter().all(|&factor| {
        let mut divisors = 2..=factor.isqrt();
        let prime = divisors
            .find(|&divisor| factor.is_multiple_of(divisor))
            .unwrap_or(factor);
        smallest * prime >= factor
    })
}

fn balanced(m: &mut Machine, product: u64, len: usize) -> Vec<Vec<u64>> {
    let small = (1..=product.isqrt()).filter(|factor| product.is_multiple_of(*factor));
    let mut divisors: Vec<u64> = small
        .flat_map(|factor| [factor, product / factor])
        .filter(|&factor| factor > 1)
        .collect();
    divisors.sort_unstable();
    divisors.dedup();
    let mut all = Vec::new();
    factorizations(
        product,
        len.min(MOST_FACTORS + 1),
        &divisors,
        &mut Vec::new(),
        &mut all,
    );
    if all.len() == 1 {
        return all;
    }
    let named = [
        (readings::DIMS_LEAST_SPREAD, SPREAD),
        (readings::DIMS_LEAST_SUM, SUM),
        (readings::DIMS_LEAST_LARGEST, LARGEST),
    ];
    let mut measures: Vec<Measure> = named
        .into_iter()
        .filter(|(reading, _)| m.reads_as(reading))
        .map(|(_, measure)| measure)
        .collect();
    if measures.is_empty() {
        measures = vec![SPREAD, RATIO, SUM, SQUARES, LARGEST];
        // Where the smallest factor is 1 whatever is done, it tells nothing of balance.
        measures.extend(
            all.iter()
                .any(|factors| SMALLEST(factors) < -1.0)
                .then_some(SMALLEST),
        );
    }
    let bests: Vec<f64> = measures
        .iter()
        .map(|measure| {
            all.iter()
                .map(|factors| measure(factors))
                .fold(f64::INFINITY, f64::min)
        })
        .collect();
    let by_primes = m.reads_as(readings::DIMS_PRIME_BY_PRIME);
    all.retain(|factors| {
        by_primes && no_prime_helps(factors)
            || measures
                .iter()
                .zip(&bests)
                .any(|(measure, &best)| measure(factors) == best)
    });
    // The first option of a live run is what most programs hope for.
    if m.is_live() {
        all.sort_by(|a, b| {
            SPREAD(a)
                .total_cmp(&SPREAD(b))
                .then(SQUARES(a).total_cmp(&SQUARES(b)))
        });
    }
    all
}

/// 8.5.2: fills the entries of `dims` that are 0, largest first, so that the product of all is
/// `nnodes`. The call is local.
pub(crate) fn dims_create(m: &mut Machine, a: MPI_Dims_create) -> Result<Flow> {
    m.cite(rules::DIMS_CREATE);
    let nodes = m.natural(a.nnodes)?;
    let ndims = m.length(a.ndims)?;
    let dims = m.numbers(a.dims, ndims)?;
    let fixed = dims
        .iter()
        .filter(|&&size| size > 0)
        .fold(1, |product, &size| (size as u64).saturating_mul(product));
    let free = dims.iter().filter(|&&size| size == 0).count();
    let possible = dims.iter().all(|&size| size >= 0)
        && nodes > 0
        && nodes % fixed == 0
        && (free > 0 || nodes == fixed);
    m.require(possible, rules::DIMS_DIVISIBLE, || {
        format!("no grid of {nodes} nodes fits {dims:?}")
    })?;
    let given = a.dims.values;
    let fill = |factors: Vec<u64>| {
        let mut factors = factors.into_iter().map(|factor| factor as i64);
        let filled = dims.iter().map(|&size| {
            if size == 0 {
                factors.next().unwrap_or(1)
            } else {
                size
            }
        });
        Allowed::array(filled.chain(given[ndims..].iter().copied()), given.len())
    };
    let mut options: Vec<Allowed> = balanced(m, nodes / fixed, free)
        .into_iter()
        .map(fill)
        .collect();
    let picked = m.pick(&options)?;
    m.explain(|m| {
        Some(Explanation {
            rule: rules::DIMS_CREATE,
            calls: vec![m.here()],
            what: format!("gives {}", options[picked]),
        })
    });
    Ok(Flow::values([options.swap_remove(picked)]))
}
