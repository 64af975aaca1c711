//! C for all ranks at once: what ranks share is written once, and what differs goes by `rank`.

use super::expr::{Expr, c};
use super::sharing::{Axis, Shared};
use super::statement::{Code, Statement};

/// Groups ranks by their value, in the order of first appearance.
pub(crate) fn grouped<T: PartialEq>(
    values: impl IntoIterator<Item = (u32, T)>,
) -> Vec<(Vec<u32>, T)> {
    let mut groups: Vec<(Vec<u32>, T)> = Vec::new();
    for (rank, value) in values {
        match groups.iter_mut().find(|(_, other)| *other == value) {
            Some((ranks, _)) => ranks.push(rank),
            None => groups.push((vec![rank], value)),
        }
    }
    groups
}

/// Tests of `rank`, of which one has to hold.
pub(crate) struct Condition(Vec<String>);

impl Condition {
    /// Holds for exactly these ranks, which are in order.
    pub(crate) fn new(ranks: &[u32], size: u32) -> Condition {
        let missing: Vec<_> = (0..size)
            .filter(|rank| ranks.binary_search(rank).is_err())
            .collect();
        if let [only] = missing[..]
            && ranks.len() > 1
        {
            return Condition(vec![format!("rank != {only}")]);
        }
        let parity = ranks[0] % 2;
        let of_that_parity = (0..size).filter(|rank| rank % 2 == parity);
        if ranks.len() > 2 && of_that_parity.eq(ranks.iter().copied()) {
            return Condition(vec![format!("rank % 2 == {parity}")]);
        }
        let test = |range: &[u32]| match (range[0], range[range.len() - 1]) {
            (first, last) if first == last => format!("rank == {first}"),
            (0, last) => format!("rank <= {last}"),
            (first, last) if last + 1 == size => format!("rank >= {first}"),
            (first, last) => format!("(rank >= {first} && rank <= {last})"),
        };
        Condition(ranks.chunk_by(|a, b| a + 1 == *b).map(test).collect())
    }

    pub(crate) fn alone(&self) -> Expr {
        self.0.join(" || ").into()
    }

    /// For a place beside `&&`.
    pub(crate) fn operand(&self) -> Expr {
        if self.0.len() > 1 {
            c!["(", self.alone(), ")"]
        } else {
            self.alone()
        }
    }
}

fn share<T: Shared>(own: &[(u32, T)]) -> Option<T> {
    Axis::Rank.share(own)
}

/// The formula of each column, if all rows are equally long and each column has one.
pub(crate) fn formulas(rows: &[(u32, Vec<Expr>)]) -> Option<Vec<Expr>> {
    share(rows)
}

/// An expression with each rank's value.
pub(crate) fn choice(values: &[(u32, Expr)], size: u32) -> Expr {
    let mut groups = grouped(values.iter().map(|(rank, value)| (*rank, value)));
    if groups.len() != 2
        && let Some(formula) = share(values)
    {
        return formula;
    }
    groups.sort_by_key(|(ranks, _)| ranks.len());
    let (_, commonest) = groups.pop().expect("there is a rank");
    let mut expr = Expr::default();
    for (ranks, value) in groups {
        expr.append(c![
            Condition::new(&ranks, size).alone(),
            " ? ",
            value,
            " : "
        ]);
    }
    c![expr, commonest]
}

/// The same, but a formula wherever there is one.
pub(super) fn formula_or_choice(values: &[(u32, Expr)], size: u32) -> Expr {
    share(values).unwrap_or_else(|| choice(values, size))
}

/// The statements of a function that all ranks run.
pub(crate) struct Body {
    pub size: u32,
    pub code: Code,
}

impl Body {
    /// A statement for all ranks.
    pub(crate) fn push(&mut self, statement: Statement) {
        self.code.push(statement);
    }

    pub(crate) fn declare(&mut self, declaration: Expr) {
        self.push(Statement::Simple(declaration));
    }

    /// Statements for some ranks.
    pub(crate) fn on(&mut self, ranks: &[u32], code: Code) {
        if ranks.len() as u32 == self.size {
            self.code.extend(code);
        } else {
            self.push(Statement::when(
                Condition::new(ranks, self.size).alone(),
                code,
            ));
        }
    }

    /// Each rank's own statements, written once if formulas can tell the ranks apart.
    pub(crate) fn each(&mut self, mut codes: Vec<(u32, Code)>) {
        codes.retain(|(_, code)| !code.is_empty());
        if let Some(code) = share(&codes) {
            let ranks: Vec<_> = codes.iter().map(|(rank, _)| *rank).collect();
            return self.on(&ranks, code);
        }
        for (ranks, code) in grouped(codes) {
            self.on(&ranks, code);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{invoke, text_of};

    #[test]
    fn values_of_ranks_become_one_expression() {
        let of = |values: &[i64]| {
            let own: Vec<_> = (0..).zip(values.iter().copied().map(Expr::int)).collect();
            text_of(&[Statement::Simple(choice(&own, values.len() as u32))])
        };
        assert_eq!(of(&[7, 7, 7]), "7;\n");
        assert_eq!(of(&[1, 11, 21]), "10 * rank + 1;\n");
        assert_eq!(of(&[2, 1, 0]), "2 - rank;\n");
        assert_eq!(of(&[0, 0, 5, 0]), "rank == 2 ? 5 : 0;\n");
        assert_eq!(of(&[4, 1, 9]), "rank == 0 ? 4 : rank == 1 ? 1 : 9;\n");
    }

    #[test]
    fn ranks_share_a_statement_unless_an_integer_is_fixed() {
        let of = |argument: fn(u32) -> Expr| {
            let mut body = Body {
                size: 2,
                code: Code::new(),
            };
            body.each(
                (0..2)
                    .map(|rank| (rank, vec![invoke("f", [argument(rank)])]))
                    .collect(),
            );
            text_of(&body.code)
        };
        assert_eq!(of(Expr::int), "f(rank);\n");
        assert_eq!(
            of(|rank| Expr::int(rank).fixed()),
            "if (rank == 0)\n    f(0);\nif (rank == 1)\n    f(1);\n"
        );
    }
}
