//! Which execution to take: a behavior, and what the library chooses.

use anyhow::{Context, Result};
use fastrand::Rng;
use mpiref_spec_model::live::{Behavior, Choices};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub behavior: Behavior,
    /// Where the library does not take its first option. Without this, it chooses by the seed.
    pub deviations: Option<Deviations>,
    pub seed: u64,
}

impl Plan {
    pub(crate) fn first_options(behavior: Behavior) -> Plan {
        Plan {
            behavior,
            deviations: Some(Deviations::default()),
            seed: 0,
        }
    }
}

/// The number of each choice that does not take its first option, in order, with the option.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deviations(pub Vec<(usize, usize)>);

impl fmt::Display for Deviations {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let all: Vec<_> = self
            .0
            .iter()
            .map(|(choice, option)| format!("{choice}.{option}"))
            .collect();
        f.write_str(&if all.is_empty() {
            "first".into()
        } else {
            all.join(",")
        })
    }
}

impl FromStr for Deviations {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let one = |part: &str| {
            let (choice, option) = part.split_once('.')?;
            Some((choice.parse().ok()?, option.parse().ok()?))
        };
        let parts = text.split(',').filter(|_| text != "first");
        let all: Option<_> = parts.map(one).collect();
        all.map(Deviations)
            .context("write `first`, or what `mpiref ask` has printed, such as 0.1,4.2")
    }
}

/// The options of this many choices are kept for exploring.
const KEPT: usize = 1 << 16;

/// Makes the choices of one execution.
pub(crate) struct Chooser<'a> {
    plan: &'a Plan,
    explores: bool,
    choosing: Rng,
    varying: Rng,
    /// How many choices there have been, and the options of the first ones.
    pub made: usize,
    pub options: Vec<u32>,
    /// The plan has named an option that was not there, so the program does not repeat itself.
    pub has_strayed: bool,
}

impl<'a> Chooser<'a> {
    pub fn new(plan: &'a Plan, explores: bool) -> Self {
        Chooser {
            plan,
            explores,
            choosing: Rng::with_seed(plan.seed),
            varying: Rng::with_seed(!plan.seed),
            made: 0,
            options: Vec::new(),
            has_strayed: false,
        }
    }
}

impl Choices for Chooser<'_> {
    fn choose(&mut self, options: usize) -> usize {
        let number = self.made;
        self.made += 1;
        if self.explores && number < KEPT {
            self.options.push(options as u32);
        }
        let Some(Deviations(deviations)) = &self.plan.deviations else {
            return self.choosing.usize(..options);
        };
        let own = deviations.iter().find(|&&(choice, _)| choice == number);
        let option = own.map_or(0, |&(_, option)| option);
        self.has_strayed |= option >= options;
        option % options
    }

    fn vary(&mut self, options: usize) -> usize {
        if self.plan.deviations.is_some() && self.plan.behavior != Behavior::Random {
            return 0;
        }
        self.varying.usize(..options)
    }

    fn explores(&self) -> bool {
        self.explores
    }
}
