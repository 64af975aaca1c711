//! Sums such as `100 * rank + i + 1`.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sum {
    /// Each is a factor and what it multiplies: a variable, or a remainder or quotient of one.
    pub(super) terms: Vec<(i64, String)>,
    pub(super) constant: i64,
}

impl Sum {
    pub(crate) fn new(constant: i64) -> Sum {
        Sum {
            terms: Vec::new(),
            constant,
        }
    }

    pub(crate) fn plus(mut self, factor: i64, term: &str) -> Sum {
        if factor != 0 {
            self.terms.insert(0, (factor, term.into()));
        }
        self
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let product = |(factor, term): &(i64, String)| match factor.abs() {
            1 => (*factor < 0, term.clone()),
            times if term.contains(' ') => (*factor < 0, format!("{times} * ({term})")),
            times => (*factor < 0, format!("{times} * {term}")),
        };
        let mut parts: Vec<_> = self.terms.iter().map(product).collect();
        if self.constant != 0 {
            parts.push((self.constant < 0, self.constant.abs().to_string()));
        }
        parts.sort_by_key(|(is_negative, _)| *is_negative);
        for (i, (is_negative, part)) in parts.iter().enumerate() {
            let sign = match (i, is_negative) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            write!(f, "{sign}{part}")?;
        }
        Ok(())
    }
}
