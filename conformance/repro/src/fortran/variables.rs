//! The variables of the main program. Ranks share them, so an array is as long as any rank needs.

use super::text::Lines;
use crate::syntax::Names;
use std::collections::HashMap;

/// The variables and the intrinsic procedures that a reproducer uses by their plain names.
const RESERVED: &str = "repro rank ierror wrong i attempt class answer unit alarm any all int merge \
    transfer reshape trim char size iand ior ibits ibset shiftl shiftr";
/// How the names begin that the modules have.
const TAKEN_STARTS: [&str; 4] = ["mpi", "pmpi", "ompi", "c_"];
const LONGEST_NAME: usize = 40;

struct Variable {
    name: String,
    ty: String,
    /// A first dimension, with its extent.
    rows: Option<&'static str>,
    /// The bounds of the last dimension.
    bounds: Option<(i64, i64)>,
}

pub(super) struct Variables {
    names: Names,
    all: Vec<Variable>,
    by_purpose: HashMap<String, usize>,
}

impl Variables {
    pub(super) fn new() -> Self {
        Variables {
            names: Names::new(RESERVED),
            all: Vec::new(),
            by_purpose: HashMap::new(),
        }
    }

    /// The name of the variable for a purpose, which is declared when that first comes up.
    pub(super) fn get(
        &mut self,
        purpose: &str,
        wanted: &str,
        ty: &str,
        rows: Option<&'static str>,
        bounds: Option<(i64, i64)>,
    ) -> String {
        let purpose = format!("{purpose} {ty} {rows:?} {}", bounds.is_some());
        let index = *self.by_purpose.entry(purpose).or_insert(self.all.len());
        if index == self.all.len() {
            let mut wanted: String = wanted
                .to_ascii_lowercase()
                .chars()
                .take(LONGEST_NAME)
                .collect();
            if TAKEN_STARTS.iter().any(|start| wanted.starts_with(start)) {
                wanted.insert_str(0, "the_");
            }
            self.all.push(Variable {
                name: self.names.fresh(&wanted),
                ty: ty.into(),
                rows,
                bounds,
            });
        }
        let variable = &mut self.all[index];
        if let (Some(known), Some((low, high))) = (&mut variable.bounds, bounds) {
            *known = (known.0.min(low), known.1.max(high));
        }
        variable.name.clone()
    }

    pub(super) fn declarations(&self) -> Lines {
        /// So many share a statement.
        const MOST: usize = 40;
        let mut by_type: Vec<(&str, Vec<String>)> = Vec::new();
        for variable in &self.all {
            let last = variable.bounds.map(|bounds| match bounds {
                (1, high) => high.to_string(),
                (low, high) => format!("{low}:{high}"),
            });
            let shape: Vec<_> = variable
                .rows
                .map(String::from)
                .into_iter()
                .chain(last)
                .collect();
            let declarator = match &shape[..] {
                [] => variable.name.clone(),
                _ => format!("{}({})", variable.name, shape.join(", ")),
            };
            match (by_type.iter_mut()).find(|(ty, all)| *ty == variable.ty && all.len() < MOST) {
                Some((_, all)) => all.push(declarator),
                None => by_type.push((&variable.ty, vec![declarator])),
            }
        }
        let line = |(ty, all): (&str, Vec<String>)| format!("{ty} :: {}", all.join(", "));
        by_type.into_iter().map(line).collect()
    }
}
