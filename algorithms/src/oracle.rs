//! Judges the executions of an algorithm as if a library had run its scenario.

use crate::process::{Execution, Task};
use crate::{Algorithm, Fault, Report, Step, Waiting};
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::constants::Callback;
use mpiref_spec_model::observation::{Observation, RankObservation, Record};
use mpiref_spec_model::program::{Arg, CallRef, Program};
use mpiref_spec_model::{
    Analysis, Expected, Judgement, Scenario, Settings, Verdict, Wait, analyze, expected, judge,
    rules,
};
use std::collections::{BTreeSet, HashMap};

type Complaint = (String, Vec<&'static str>);

pub(crate) struct Oracle {
    analysis: Analysis,
    /// By operation and rank: the calls that start and complete it.
    rounds: Vec<Vec<(CallRef, CallRef)>>,
    /// By operation, the rank that starts and the rank that finishes.
    waits: Vec<Vec<Vec<Wait>>>,
    /// The operation, a rank that finished it, and one that had not started it by then.
    early: BTreeSet<(usize, u32, u32)>,
    judged: HashMap<Vec<Vec<Vec<i32>>>, Option<Complaint>>,
    report: Report,
    /// An algorithm gives buffers only, so the other outputs are taken from here.
    expected: Expected,
}

fn buffer_named(program: &Program, rank: usize, name: &str) -> Option<usize> {
    program.ranks[rank]
        .buffers
        .iter()
        .position(|buffer| program.names[buffer.name as usize] == name)
}

impl Oracle {
    pub fn new(algorithm: &Algorithm, ranks: u32) -> Result<Oracle, String> {
        let scenario = Scenario::parse(algorithm.name, algorithm.scenario)
            .map_err(|error| error.to_string())?;
        let analysis =
            analyze(&scenario, ranks, &Settings::default()).map_err(|error| error.to_string())?;
        let is_labelled = |calls: &&Vec<(CallRef, CallRef)>| {
            analysis.program.site(calls[0].0).label.as_deref() == Some("a")
        };
        let rounds: Vec<_> = analysis
            .operations
            .iter()
            .filter(is_labelled)
            .cloned()
            .collect();
        if !matches!(analysis.verdict, Verdict::Correct)
            || rounds.is_empty()
            || rounds.iter().any(|calls| calls.len() != ranks as usize)
        {
            return Err(format!(
                "the scenario of {} has to be correct, with a collective of all ranks labelled `a`",
                algorithm.name
            ));
        }
        let table = |calls: &Vec<(CallRef, CallRef)>| {
            let (starts, ends): (Vec<_>, Vec<_>) = calls.iter().copied().unzip();
            analysis.table(&ends, &starts)
        };
        let waits = rounds.iter().map(table).collect();
        let report = Report {
            executions: 0,
            fault: None,
            rounds: Vec::new(),
        };
        Ok(Oracle {
            expected: expected(&analysis, &Settings::default())?,
            analysis,
            rounds,
            waits,
            early: BTreeSet::new(),
            judged: HashMap::new(),
            report,
        })
    }

    /// Walks a rank's calls with its memory as it stands when each returns.
    fn walk(&self, rank: usize, mut visit: impl FnMut(CallRef, &mut [Bytes])) -> Vec<Bytes> {
        let own = &self.analysis.program.ranks[rank];
        let mut memory: Vec<Bytes> = own
            .buffers
            .iter()
            .map(|buffer| buffer.initial.clone())
            .collect();
        for (call, index) in own.calls.iter().zip(0..) {
            for store in &call.stores {
                memory[store.buffer as usize].write(store.at, &store.bytes, 0..store.bytes.len());
            }
            visit(
                CallRef {
                    rank: rank as u32,
                    index,
                },
                &mut memory,
            );
        }
        memory
    }

    /// By rank and operation.
    pub fn tasks(&self) -> Vec<Vec<Task>> {
        let program = &self.analysis.program;
        let of_rank = |rank: usize| {
            let mut tasks = Vec::new();
            let mut task = Task::default();
            self.walk(rank, |at, memory| {
                let call = program.call(at);
                for (param, arg) in call.procedure().params.iter().zip(&call.args) {
                    match arg {
                        Arg::Int(value) => {
                            task.arguments.insert(param.name, vec![*value as usize]);
                        }
                        Arg::Ints(values) => {
                            let values = values.iter().map(|&value| value as usize);
                            task.arguments.insert(param.name, values.collect());
                        }
                        Arg::Callback(callback) => task.digits = *callback == Callback::Digits,
                        _ => {}
                    }
                }
                if self.rounds.iter().any(|calls| calls[rank].0 == at) {
                    let ints = |name| {
                        buffer_named(program, rank, name).map_or(Vec::new(), |buffer| {
                            memory[buffer]
                                .to_vec()
                                .as_chunks()
                                .0
                                .iter()
                                .map(|&bytes| i32::from_le_bytes(bytes))
                                .collect()
                        })
                    };
                    tasks.push(Task {
                        send: ints("send"),
                        recv: ints("recv"),
                        ..task.clone()
                    });
                }
            });
            tasks
        };
        (0..program.ranks.len()).map(of_rank).collect()
    }

    fn judge_results(&self, results: &[Vec<Vec<i32>>]) -> Option<Complaint> {
        let program = &self.analysis.program;
        let observe = |(rank, results): (usize, &Vec<Vec<i32>>)| {
            let mut calls = Vec::new();
            let buffers = self.walk(rank, |at, memory| {
                let round = self.rounds.iter().position(|calls| calls[rank].1 == at);
                if let Some((round, buffer)) = round.zip(buffer_named(program, rank, "recv")) {
                    memory[buffer] = results[round]
                        .iter()
                        .flat_map(|value| value.to_le_bytes())
                        .collect::<Vec<_>>()
                        .into();
                }
                calls.push(Record {
                    outputs: self.expected.outputs(at),
                    buffers: self
                        .analysis
                        .instrumentation
                        .of(at)
                        .watch
                        .iter()
                        .map(|&buffer| memory[buffer as usize].clone())
                        .collect(),
                    ..Record::default()
                });
            });
            RankObservation { calls, buffers }
        };
        match judge(
            &self.analysis,
            &Settings::default(),
            &Observation {
                ranks: results.iter().enumerate().map(observe).collect(),
                files: None,
            },
        ) {
            Judgement::Pass | Judgement::Disputed(..) => None,
            Judgement::Fail(mismatch) => {
                let rank = mismatch.call.map_or(0, |call| call.rank);
                let message = format!(
                    "At rank {rank}, {} is {}; the standard allows {}.",
                    mismatch.element, mismatch.actual, mismatch.allowed
                );
                Some((
                    message,
                    mismatch.rules.iter().take(1).map(|rule| rule.id).collect(),
                ))
            }
            Judgement::Unsupported(why)
            | Judgement::Inconclusive(why)
            | Judgement::Internal(why) => {
                Some((format!("The model cannot judge it: {why}."), Vec::new()))
            }
        }
    }

    fn judge_order(&mut self, execution: &Execution) -> Option<Complaint> {
        let mut started = BTreeSet::new();
        let mut complaint = None;
        for event in &execution.events {
            match &event.step {
                &Step::Start(round) => _ = started.insert((round, event.rank)),
                &Step::Finish(round) => {
                    for other in (0..execution.results.len() as u32)
                        .filter(|&other| !started.contains(&(round, other)))
                    {
                        self.early.insert((round, event.rank, other));
                        if self.waits[round][other as usize][event.rank as usize] == Wait::Must
                            && complaint.is_none()
                        {
                            let reasons = self.analysis.reasons(
                                self.rounds[round][event.rank as usize].1,
                                self.rounds[round][other as usize].0,
                                Wait::Must,
                            );
                            let message = format!(
                                "Rank {} finishes before rank {other} has started, and must wait for it.",
                                event.rank
                            );
                            complaint = Some((
                                message,
                                reasons.iter().map(|reason| reason.rule.id).collect(),
                            ));
                        }
                    }
                }
                Step::Stuck(other) => {
                    return Some((
                        format!("Rank {} waits for rank {other} for ever.", event.rank),
                        vec![rules::SYNC_PROGRESS.id],
                    ));
                }
                Step::Panic(message) => {
                    return Some((
                        format!("Rank {} panics: {message}.", event.rank),
                        Vec::new(),
                    ));
                }
                Step::Act(..) => {}
            }
        }
        complaint
    }

    /// Whether the model accepts it.
    pub fn judge(&mut self, execution: Execution) -> bool {
        let complaint = self.judge_order(&execution).or_else(|| {
            if !self.judged.contains_key(&execution.results) {
                self.judged.insert(
                    execution.results.clone(),
                    self.judge_results(&execution.results),
                );
            }
            self.judged[&execution.results].clone()
        });
        self.report.executions += 1;
        self.report.fault = complaint.map(|(message, rules)| Fault {
            message,
            rules,
            schedule: execution.events,
        });
        self.report.fault.is_none()
    }

    pub fn report(&self) -> Report {
        let size = self.analysis.program.ranks.len() as u32;
        let waiting = |round: usize, rank: u32| {
            let others = || (0..size).filter(move |&other| other != rank);
            let (left_before, always_waited) =
                others().partition(|&other| self.early.contains(&(round, rank, other)));
            Waiting {
                must: others()
                    .filter(|&other| self.waits[round][other as usize][rank as usize] == Wait::Must)
                    .collect(),
                always_waited,
                left_before,
            }
        };
        Report {
            rounds: (0..self.rounds.len())
                .map(|round| (0..size).map(|rank| waiting(round, rank)).collect())
                .collect(),
            ..self.report.clone()
        }
    }
}
