//! Expressions of the scenario language, and one expression for what differs from rank to rank.

use itertools::Itertools;

/// A list of this many integers that grow evenly is written as a comprehension.
const EVEN_FROM: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Int(i64),
    Word(String),
    List(Vec<Term>),
}

/// `slope * name + base`, if that gives each value at its place.
fn line(points: &[(i64, &Term)], name: &str) -> Option<String> {
    let integer = |&(place, term): &(i64, &Term)| match term {
        Term::Int(value) => Some((i128::from(place), i128::from(*value))),
        _ => None,
    };
    let points: Vec<_> = points.iter().map(integer).collect::<Option<_>>()?;
    let [(x0, y0), (x1, y1), ..] = points[..] else {
        return None;
    };
    let slope = (y1 - y0) / (x1 - x0);
    let base = y0 - slope * x0;
    let fits = points.iter().all(|(x, y)| *y == base + slope * x);
    fits.then(|| formula(slope, name, base))
}

pub(super) fn formula(slope: i128, name: &str, base: i128) -> String {
    let product = match slope.abs() {
        1 => name.into(),
        factor => format!("{factor} * {name}"),
    };
    match base {
        _ if slope == 0 => base.to_string(),
        _ if slope < 0 => format!("{base} - {product}"),
        0 => product,
        ..0 => format!("{product} - {}", -base),
        _ => format!("{product} + {base}"),
    }
}

/// A test that holds for exactly these ranks, which are in order.
pub(super) fn condition(ranks: &[u32], size: u32) -> String {
    let missing = (0..size).filter(|rank| ranks.binary_search(rank).is_err());
    match (ranks, &missing.collect_vec()[..]) {
        ([_, _, ..], [only]) => format!("rank != {only}"),
        ([0, .., last], _) if *last as usize + 1 == ranks.len() => format!("rank <= {last}"),
        _ => ranks.iter().map(|it| format!("rank == {it}")).join(" || "),
    }
}

impl Term {
    pub fn number(literal: String) -> Term {
        literal.parse().map_or(Term::Word(literal), Term::Int)
    }

    pub fn text(&self) -> String {
        match self {
            Term::Int(value) => value.to_string(),
            Term::Word(word) => word.clone(),
            Term::List(entries) => {
                let len = entries.len();
                let points = (0..).zip(entries).collect_vec();
                match line(&points, "j").filter(|_| len >= EVEN_FROM) {
                    Some(entry) => format!("[{entry} for j in 0..{len}]"),
                    None => format!("[{}]", entries.iter().map(Term::text).join(", ")),
                }
            }
        }
    }
}

/// One term without a choice in it, if the ranks' own differ only in integers that lie on a line.
fn shared(own: &[(u32, &Term)]) -> Option<Term> {
    let (_, first) = own[0];
    if own.iter().all(|(_, term)| *term == first) {
        return Some(first.clone());
    }
    let Term::List(entries) = first else {
        let points = own.iter().map(|&(rank, term)| (rank.into(), term));
        return line(&points.collect_vec(), "rank").map(Term::Word);
    };
    let column = |index: usize| {
        let mut column = Vec::new();
        for &(rank, term) in own {
            match term {
                Term::List(row) if row.len() == entries.len() => column.push((rank, &row[index])),
                _ => return None,
            }
        }
        shared(&column)
    };
    let columns: Option<Vec<_>> = (0..entries.len()).map(column).collect();
    columns.filter(|all| !all.is_empty()).map(Term::List)
}

/// An expression that gives each of some ranks its own term.
pub(super) fn by_rank(own: &[(u32, Term)], size: u32) -> String {
    let borrowed = own.iter().map(|(rank, term)| (*rank, term)).collect_vec();
    if let Some(term) = shared(&borrowed) {
        return term.text();
    }
    let mut groups: Vec<(Vec<u32>, &Term)> = Vec::new();
    for (rank, term) in borrowed {
        match groups.iter_mut().find(|(_, other)| *other == term) {
            Some((ranks, _)) => ranks.push(rank),
            None => groups.push((vec![rank], term)),
        }
    }
    groups.sort_by_key(|(ranks, _)| ranks.len());
    let (_, commonest) = groups.pop().expect("there is a rank");
    let arm = |(ranks, term): &(Vec<u32>, &Term)| {
        format!("{} ? {} : ", condition(ranks, size), term.text())
    };
    groups.iter().map(arm).collect::<String>() + &commonest.text()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(terms: impl IntoIterator<Item = Term>) -> String {
        let own = (0..).zip(terms).collect_vec();
        by_rank(&own, own.len() as u32)
    }

    fn list(values: &[i64]) -> Term {
        Term::List(values.iter().copied().map(Term::Int).collect())
    }

    #[test]
    fn the_terms_of_all_ranks_become_one() {
        assert_eq!(of([9, 5, 1].map(Term::Int)), "9 - 4 * rank");
        assert_eq!(of([0, 7, 0].map(Term::Int)), "rank == 1 ? 7 : 0");
        assert_eq!(of([list(&[3, 0]), list(&[3, 2])]), "[3, 2 * rank]");
        assert_eq!(of([list(&[]), list(&[1])]), "rank == 0 ? [] : [1]");
        let even = list(&[-1, 1, 3, 5, 7, 9]);
        assert_eq!(of([even]), "[2 * j - 1 for j in 0..6]");
    }
}
