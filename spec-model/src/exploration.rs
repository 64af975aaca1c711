//! Runs a program once for each way that a library can choose, up to a bound.

use crate::io::{self, Hindsight};
use crate::limits;
use crate::machine::{Choices, Machine, Result, Source, Stop};
use crate::observation::Observation;
use crate::settings::Settings;
use std::ops::ControlFlow;

pub(crate) struct Explorer<'a> {
    pub ranks: usize,
    pub settings: &'a Settings,
    pub observation: Option<&'a Observation>,
    pub hindsight: Hindsight,
}

pub(crate) struct Explored<T> {
    pub gathered: T,
    pub executions: usize,
    /// No way was left out because of a bound.
    pub exhaustive: bool,
}

impl<'a> Explorer<'a> {
    pub fn new(ranks: usize, settings: &'a Settings) -> Explorer<'a> {
        Explorer {
            ranks,
            settings,
            observation: None,
            hindsight: Hindsight::default(),
        }
    }

    /// `visit` gets each execution, with whether all ranks finished. When one shows something
    /// new about files, all starts again.
    pub fn explore<S: Source, T: Default>(
        &mut self,
        source: impl Fn() -> S,
        mut visit: impl FnMut(&mut T, &mut Machine, S, Result<bool>) -> ControlFlow<()>,
    ) -> Explored<T> {
        let (mut choices, mut explored, mut steps) = (
            Choices::default(),
            Explored {
                gathered: T::default(),
                executions: 0,
                exhaustive: true,
            },
            0,
        );
        loop {
            let (mut m, mut source) = (
                Machine::new(self.ranks, self.settings, &mut choices, &self.hindsight),
                source(),
            );
            m.observation = self.observation;
            let (ended, learned) = match m
                .run(&mut source)
                .and_then(|finished| Ok((finished, io::review(&mut m)?)))
            {
                Ok((finished, learned)) => (Ok(finished), learned),
                Err(stop) => (Err(stop), Hindsight::default()),
            };
            steps += m.steps;
            if self.hindsight.lacks(&learned) {
                drop(m);
                self.hindsight.learn(learned);
                (choices, explored.gathered, explored.executions) =
                    (Choices::default(), T::default(), 0);
                continue;
            }
            if !matches!(ended.as_ref().map_err(|stop| &**stop), Err(Stop::Redundant)) {
                explored.executions += 1;
                if visit(&mut explored.gathered, &mut m, source, ended).is_break() {
                    return explored;
                }
            }
            drop(m);
            if !choices.advance() {
                return explored;
            }
            if explored.executions >= self.settings.max_executions
                || steps > limits::EXPLORATION_STEPS
            {
                return Explored {
                    exhaustive: false,
                    ..explored
                };
            }
        }
    }
}
