//! Settings that are made of those of a sweep: with other values of their parameters, and several
//! at once. Each has a name from which it can be made again.

use super::{Forced, Role, SEGMENT};
use fastrand::Rng;
use mpiref_spec_model::program::Program;

/// What stands between the names of a setting's parts.
const AND: &str = " & ";

/// The values that a parameter may have, by the end of its name in lower case. All are in the range
/// that the libraries document.
const VALUES: [(&[&str], &[&str]); 10] = [
    (&["kval", "radix", "fanout"], &["2", "3", "4", "5", "8"]),
    (&["tree_type"], &["kary", "knomial_1", "knomial_2"]),
    (
        &[
            "chunk_size",
            "pipeline_msg_size",
            "segmentsize",
            "segsize",
            "segment_size",
            "buffer_size",
            "bytes_per_agg",
        ],
        &[SEGMENT, "64", "200", "1000", "4096"],
    ),
    (&["per_child", "per_nbr", "single_phase_recv"], &["0", "1"]),
    (&["batch_size"], &["1", "2"]),
    (&["outstanding_tasks", "max_requests"], &["2", "3", "8"]),
    (&["short_msg_size"], &["0", "24", "64"]),
    (&["long_msg_size"], &["100", "200", "2000"]),
    (&["min_procs", "throttle"], &["1", "2", "3", "5"]),
    (&["num_aggregators"], &["1", "2", "3", "4"]),
];

fn values(parameter: &str) -> &'static [&'static str] {
    let parameter = parameter.to_lowercase();
    let is_for_it = |(ends, _): &&(&[&str], _)| ends.iter().any(|end| parameter.ends_with(end));
    VALUES
        .iter()
        .find(is_for_it)
        .map_or(&[], |(_, values)| values)
}

impl Forced {
    /// What stands for settings that are not worth an entry each in a run file. It sets nothing.
    pub(crate) fn any_mix() -> Forced {
        Forced {
            name: "mixed settings".into(),
            ..Forced::default()
        }
    }

    /// Several settings at once. Their order does not matter.
    pub(crate) fn of_parts(mut parts: Vec<Forced>) -> Forced {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        parts.sort_by(|a, b| a.name.cmp(&b.name));
        let names: Vec<_> = parts.iter().map(|it| &*it.name).collect();
        let mut procedures: Vec<_> = parts.iter().flat_map(|it| it.procedures.clone()).collect();
        procedures.sort_by_key(|it| it.id);
        procedures.dedup_by_key(|it| it.id);
        Forced {
            name: names.join(AND),
            procedures,
            environment: parts.iter().flat_map(|it| it.environment.clone()).collect(),
            parts,
            ..Forced::default()
        }
    }

    /// Those that it is made of, or else itself.
    pub(crate) fn parts(&self) -> &[Forced] {
        if self.parts.is_empty() {
            std::slice::from_ref(self)
        } else {
            &self.parts
        }
    }

    /// Its name without the parameters.
    pub(crate) fn stem(&self) -> &str {
        let stem = self.name.rsplitn(self.dials.len() + 1, ',').last();
        stem.unwrap_or(&self.name)
    }

    /// The same with the value that `choose` gives for each parameter, of those that it may have.
    fn dialed(
        &self,
        mut choose: impl FnMut(&str, &[&'static str]) -> Option<&'static str>,
    ) -> Forced {
        let mut dialed = self.clone();
        dialed.name = self.stem().into();
        for (parameter, variable) in &self.dials {
            if let Some(value) = choose(parameter, values(parameter)) {
                dialed.environment.insert(variable.clone(), value.into());
            }
            dialed.name += &format!(",{parameter}={}", dialed.environment[variable]);
        }
        dialed
    }

    /// The same with other values for about half of its parameters.
    pub(crate) fn varied(&self, rng: &mut Rng) -> Forced {
        self.dialed(|_, values| rng.choice(values).copied().filter(|_| rng.bool()))
    }

    /// The setting of a name, if it can be made of those of a `sweep`.
    pub(crate) fn named(name: &str, sweep: &[Forced]) -> Option<Forced> {
        let part = |name: &str| {
            let as_named = |parameter: &str, values: &[&'static str]| {
                let is_named = |value: &&str| {
                    name.split(',')
                        .any(|it| it == format!("{parameter}={value}"))
                };
                values.iter().copied().find(is_named)
            };
            let kin = sweep.iter().filter(|it| name.starts_with(it.stem()));
            kin.map(|it| it.dialed(as_named)).find(|it| it.name == name)
        };
        let parts = name.split(AND).map(part).collect::<Option<Vec<_>>>()?;
        let goes_with_earlier = |(index, part): (usize, &Forced)| part.goes_with(&parts[..index]);
        let is_sound = parts.iter().enumerate().all(goes_with_earlier);
        is_sound.then(|| Forced::of_parts(parts))
    }

    pub(crate) fn is_layout(&self) -> bool {
        self.role == Role::Layout
    }

    /// The name of the layout of nodes that it sets too.
    pub(crate) fn layout(&self) -> Option<&str> {
        match &self.role {
            Role::InLayout(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn needs_two_ranks(&self) -> bool {
        self.parts().iter().any(|it| it.needs.two_ranks)
    }

    /// Whether it can be set beside `others`, and none of them hides another.
    pub(crate) fn goes_with(&self, others: &[Forced]) -> bool {
        others.iter().all(|other| {
            let agrees = |(name, value)| other.environment.get(name).is_none_or(|it| it == value);
            let shares_calls = || {
                let is_others = |id| {
                    other
                        .procedures
                        .binary_search_by_key(&id, |it| it.id)
                        .is_ok()
                };
                self.needs.inter_communicator == other.needs.inter_communicator
                    && self.procedures.iter().any(|it| is_others(it.id))
            };
            self.environment.iter().all(agrees)
                && match (&self.role, &other.role) {
                    (Role::Apart, _) | (_, Role::Apart) | (Role::Layout, Role::Layout) => false,
                    (Role::Layout, _) => other.layout().is_none_or(|it| it == self.name),
                    (_, Role::Layout) => self.layout().is_none_or(|it| it == other.name),
                    _ => !shares_calls(),
                }
        })
    }

    /// Those of its parts that a program meets. A layout comes last.
    pub(crate) fn parts_for(&self, program: &Program) -> Vec<Forced> {
        let is_met = |part: &&Forced| part.is_layout() || part.matters_to(program);
        let mut parts: Vec<_> = self.parts().iter().filter(is_met).cloned().collect();
        parts.sort_by_key(Forced::is_layout);
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::super::forms_of;
    use super::*;

    fn algorithm(collective: &str, name: &str) -> Forced {
        let variable = format!("{collective}_ALGORITHM");
        Forced::new(
            format!("{variable}={name}"),
            &[(&variable, name)],
            forms_of(collective),
        )
    }

    #[test]
    fn a_mix_is_made_again_from_its_name_and_from_no_other() {
        let tuning = &[("TREE_KVAL", "3"), ("TREE_TYPE", "knomial_1")];
        let tree = algorithm("IBCAST", "tree").tuned(tuning, |end| Some(format!("IBCAST_{end}")));
        let sweep = [
            algorithm("IBCAST", "tree"),
            tree.unwrap(),
            algorithm("GATHER", "linear"),
        ];
        let rng = &mut Rng::with_seed(1);
        let mut names = std::collections::BTreeSet::new();
        for _ in 0..50 {
            let mix = Forced::of_parts(vec![sweep[1].varied(rng), sweep[2].clone()]);
            let again = Forced::named(&mix.name, &sweep).unwrap();
            assert_eq!(again.environment, mix.environment);
            names.insert(mix.name);
        }
        assert!(names.len() > 5, "{names:?}");
        for name in [
            "IBCAST_ALGORITHM=tree,TREE_KVAL=0,TREE_TYPE=kary",
            "IBCAST_ALGORITHM=tree & IBCAST_ALGORITHM=tree,TREE_KVAL=3,TREE_TYPE=kary",
            "LD_PRELOAD=x",
            "",
        ] {
            assert!(Forced::named(name, &sweep).is_none(), "{name}");
        }
    }
}
