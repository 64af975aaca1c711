//! Runs a program once for each way that a library can choose, up to a bound.

use super::meanings::SEMANTICS;
use super::observed::{Evidence, Observed};
use super::paths::Paths;
use crate::io::{self, Hindsight};
use crate::machine::{Chooser, Doubts, Machine, Result, Source, Stop};
use crate::p2p::Foresight;
use crate::settings::Settings;
use crate::settings::limits;
use std::ops::ControlFlow;
use std::rc::Rc;

/// What it costs to note and to keep one way that a race could have gone, in steps of the evaluator.
const STEPS_PER_WAY: u64 = 4;

pub(crate) struct Explorer<'a> {
    pub ranks: usize,
    pub settings: &'a Settings,
    /// With this, only the choices that it does not settle are explored.
    pub evidence: Option<&'a Evidence<'a>>,
    pub hindsight: Rc<Hindsight>,
    /// With this, each execution stands for all orders.
    pub doubts: Option<Rc<Doubts>>,
}

pub(crate) struct Explored<T> {
    pub gathered: T,
    pub executions: usize,
    /// No way was left out because of a bound.
    pub exhaustive: bool,
}

impl<T: Default> Explored<T> {
    fn nothing() -> Self {
        Explored {
            gathered: T::default(),
            executions: 0,
            exhaustive: true,
        }
    }
}

/// Runs one execution and looks back over its files. Gives whether all ranks finished, and what
/// it has shown.
fn execute(m: &mut Machine, source: &mut impl Source) -> Result<(bool, Hindsight)> {
    let finished = m.run(source)?;
    Ok((finished, io::review(m)?))
}

/// Takes in what an execution has shown to depend on an order, and says whether any of it is new.
fn learn_doubts(known: &mut Option<Rc<Doubts>>, m: &Machine) -> bool {
    let (Some(known), Some(pooling)) = (known, &m.pooling) else {
        return false;
    };
    let before = known.len();
    Rc::make_mut(known).extend(&pooling.learned);
    known.len() > before
}

impl<'a> Explorer<'a> {
    pub fn new(ranks: usize, settings: &'a Settings) -> Explorer<'a> {
        Explorer {
            ranks,
            settings,
            evidence: None,
            hindsight: Rc::default(),
            doubts: None,
        }
    }

    /// `visit` gets each execution, with whether all ranks finished. When one shows something
    /// new about files or about what is cancelled, all starts again.
    pub fn explore<S: Source, T: Default>(
        &mut self,
        new_source: impl Fn() -> S,
        mut visit: impl FnMut(&mut T, &mut Machine, S, Result<bool>) -> ControlFlow<()>,
    ) -> Explored<T> {
        let mut paths = Paths::default();
        let mut explored = Explored::nothing();
        let mut steps = 0;
        let mut foresight = Foresight::default();
        loop {
            let mut observed;
            let chooser: &mut dyn Chooser = match self.evidence {
                Some(evidence) => {
                    observed = Observed {
                        evidence,
                        paths: &mut paths,
                    };
                    &mut observed
                }
                None => &mut paths,
            };
            let mut m = Machine::new(self.ranks, self.settings, &SEMANTICS, chooser);
            m.files_mut().hindsight = self.hindsight.clone();
            foresight.inform(&mut m);
            if let Some(doubts) = &self.doubts {
                m.pool_orders(doubts.clone());
            }
            let mut source = new_source();
            let ended = execute(&mut m, &mut source);
            let ways: usize = m.graph.races.iter().map(|race| race.ways.len()).sum();
            steps += m.steps + STEPS_PER_WAY * ways as u64;
            if self.doubts.is_some() && steps > limits::steps(self.ranks) {
                explored.exhaustive = false;
                return explored;
            }
            if foresight.learn(&m) | learn_doubts(&mut self.doubts, &m) {
                drop(m);
                paths = Paths::default();
                explored = Explored::nothing();
                continue;
            }
            let ended = match ended {
                Ok((_, learned)) if self.hindsight.lacks(&learned) => {
                    drop(m);
                    Rc::make_mut(&mut self.hindsight).learn(learned);
                    paths = Paths::default();
                    explored = Explored::nothing();
                    continue;
                }
                other => other.map(|(finished, _)| finished),
            };
            let is_redundant = ended
                .as_ref()
                .is_err_and(|stop| matches!(**stop, Stop::Redundant));
            if !is_redundant {
                explored.executions += 1;
                if visit(&mut explored.gathered, &mut m, source, ended).is_break() {
                    return explored;
                }
            }
            drop(m);
            if !paths.advance() {
                return explored;
            }
            if explored.executions >= self.settings.max_executions
                || steps > limits::EXPLORATION_STEPS
            {
                explored.exhaustive = false;
                return explored;
            }
        }
    }
}
