//! What an algorithm is written against: messages, and windows with flags.
//!
//! A receive names its source, so the order of sends and receives changes no result. What can
//! change one is the order of starts and finishes, and of puts and reads. Only those are shown to
//! the engine as dependent, and only where no chain of messages orders them already.

use crate::engine::{Engine, Semaphore, Spot, lock};
use crate::{Event, Run, Step};
use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

/// Slots in each window, for each rank that writes to it.
const SLOTS: usize = 2;
/// Puts into one slot that get a spot of their own. Later ones share the last.
const PUTS: usize = 2;

/// The queues from one rank to another.
#[derive(Clone, Copy)]
enum Channel {
    Messages,
    Flags,
}

const CHANNELS: usize = 2;

/// For each rank, how many of its steps are known to have happened.
type Clock = Vec<usize>;

/// Every rank waits for another, so none can go on.
#[derive(Debug)]
pub struct Stuck(());

/// What one rank is given for one operation.
#[derive(Clone, Default)]
pub(crate) struct Task {
    pub send: Vec<i32>,
    pub recv: Vec<i32>,
    /// The integer arguments of the call, by name.
    pub arguments: BTreeMap<&'static str, Vec<usize>>,
    /// The operation is `digits`, and not a sum.
    pub digits: bool,
}

#[derive(Default)]
pub(crate) struct Execution {
    pub events: Vec<Event>,
    /// By rank and operation.
    pub results: Vec<Vec<Vec<i32>>>,
}

#[derive(Default)]
struct State {
    execution: Execution,
    /// Messages, then flags, for each pair of ranks.
    queues: Vec<VecDeque<(Vec<i32>, Clock)>>,
    /// What each slot holds, and the writer's step of each put.
    slots: Vec<(Vec<i32>, Vec<usize>)>,
    /// The step with which a rank started an operation.
    starts: BTreeMap<(usize, usize), usize>,
    /// The empty queue that each rank sleeps on.
    asleep: Vec<Option<usize>>,
    ended: usize,
    stuck: bool,
}

struct World {
    size: usize,
    state: Mutex<State>,
    queues: Vec<Box<dyn Semaphore>>,
    slots: Vec<Box<dyn Spot>>,
    /// For each operation and rank: its start, against the finish of others.
    marks: Vec<Box<dyn Spot>>,
}

/// One rank of an algorithm. Sends and puts never wait.
pub struct Process {
    rank: usize,
    round: usize,
    task: Task,
    clock: Clock,
    world: Arc<World>,
}

fn touch_all(spots: &[&dyn Spot], step: &mut dyn FnMut()) {
    match spots {
        [] => step(),
        [first, rest @ ..] => first.touch(&mut || touch_all(rest, step)),
    }
}

impl World {
    /// Wakes the sleepers if nobody is left to do so.
    fn check_for_deadlock(&self) {
        let mut state = lock(&self.state);
        let sleepers: Vec<usize> = state.asleep.iter().flatten().copied().collect();
        if !state.stuck && !sleepers.is_empty() && sleepers.len() + state.ended == self.size {
            state.stuck = true;
            drop(state);
            for queue in sleepers {
                self.queues[queue].post();
            }
        }
    }
}

impl Process {
    pub fn rank(&self) -> usize {
        self.rank
    }

    pub fn size(&self) -> usize {
        self.world.size
    }

    /// How many operations came before this one.
    pub fn round(&self) -> usize {
        self.round
    }

    /// An integer argument of the call, such as `root`, or an array, such as `sendcounts`.
    pub fn argument(&self, name: &str) -> Vec<usize> {
        self.task
            .arguments
            .get(name)
            .cloned()
            .unwrap_or_else(|| panic!("the call has no integer argument {name}"))
    }

    /// The call's operation, element by element: `MPI_SUM` or `digits`.
    pub fn combine(&self, left: &[i32], right: &[i32]) -> Vec<i32> {
        let scale = |b: i32| {
            if self.task.digits {
                10i32.wrapping_pow(b.checked_ilog10().map_or(0, |log| log + 1))
            } else {
                1
            }
        };
        left.iter()
            .zip(right)
            .map(|(&a, &b)| a.wrapping_mul(scale(b)).wrapping_add(b))
            .collect()
    }

    /// Messages from one rank to another arrive in order.
    pub fn send(&mut self, to: usize, data: &[i32]) {
        self.post(
            Channel::Messages,
            to,
            data,
            format!("sends {data:?} to {to}"),
        );
    }

    pub fn recv(&mut self, from: usize) -> Result<Vec<i32>, Stuck> {
        let data = self.take(Channel::Messages, from)?;
        self.log(Step::Act(
            format!("gets {data:?} from {from}"),
            Some(from as u32),
        ));
        Ok(data)
    }

    /// Writes into another rank's window, which has the slots 0 and 1 for each writer.
    pub fn put(&mut self, to: usize, slot: usize, data: &[i32]) {
        let index = self.slot(to, self.rank, slot);
        let earlier = lock(&self.world.state).slots[index].1.len();
        self.clock[self.rank] += 1;
        self.world.slots[index * PUTS + earlier.min(PUTS - 1)].touch(&mut || {
            let mut state = lock(&self.world.state);
            state.slots[index].0 = data.into();
            state.slots[index].1.push(self.clock[self.rank]);
            drop(state);
            self.log(Step::Act(
                format!("puts {data:?} into slot {slot} at {to}"),
                None,
            ));
        });
    }

    /// What a slot of this rank's window holds now; nothing, before the first put.
    pub fn read(&mut self, from: usize, slot: usize) -> Vec<i32> {
        let index = self.slot(self.rank, from, slot);
        let mut data = Vec::new();
        let known = lock(&self.world.state).slots[index]
            .1
            .partition_point(|&put| put <= self.clock[from]);
        let later_puts = &self.world.slots[index * PUTS + known.min(PUTS - 1)..(index + 1) * PUTS];
        touch_all(
            &later_puts.iter().map(|spot| &**spot).collect::<Vec<_>>(),
            &mut || {
                data = lock(&self.world.state).slots[index].0.clone();
                self.log(Step::Act(
                    format!("reads {data:?} in {from}'s slot {slot}"),
                    None,
                ));
            },
        );
        data
    }

    /// Raises a flag at another rank, after all earlier puts. Flags add up.
    pub fn signal(&mut self, to: usize) {
        self.post(Channel::Flags, to, &[], format!("flags {to}"));
    }

    /// Waits for a flag from another rank, and takes it down.
    pub fn wait(&mut self, from: usize) -> Result<(), Stuck> {
        self.take(Channel::Flags, from)?;
        self.log(Step::Act(format!("sees {from}'s flag"), Some(from as u32)));
        Ok(())
    }

    fn slot(&self, owner: usize, writer: usize, slot: usize) -> usize {
        assert!(
            owner.max(writer) < self.size() && slot < SLOTS,
            "there is no slot {slot} of rank {writer} at rank {owner}"
        );
        (owner * self.size() + writer) * SLOTS + slot
    }

    fn queue(&self, channel: Channel, from: usize, to: usize) -> usize {
        assert!(
            from.max(to) < self.size(),
            "there is no rank {}",
            from.max(to)
        );
        (to * self.size() + from) * CHANNELS + channel as usize
    }

    fn log(&self, step: Step) {
        lock(&self.world.state).execution.events.push(Event {
            rank: self.rank as u32,
            step,
        });
    }

    fn post(&self, channel: Channel, to: usize, data: &[i32], words: String) {
        let queue = self.queue(channel, self.rank, to);
        self.log(Step::Act(words, None));
        let mut state = lock(&self.world.state);
        state.queues[queue].push_back((data.into(), self.clock.clone()));
        state.asleep[to].take_if(|asleep_on| *asleep_on == queue);
        drop(state);
        self.world.queues[queue].post();
    }

    fn take(&mut self, channel: Channel, from: usize) -> Result<Vec<i32>, Stuck> {
        let queue = self.queue(channel, from, self.rank);
        let mut state = lock(&self.world.state);
        if state.stuck {
            return Err(Stuck(()));
        }
        state.asleep[self.rank] = state.queues[queue].is_empty().then_some(queue);
        drop(state);
        self.world.check_for_deadlock();
        self.world.queues[queue].wait();
        let message = lock(&self.world.state).queues[queue].pop_front();
        let Some((data, clock)) = message else {
            self.log(Step::Stuck(from as u32));
            return Err(Stuck(()));
        };
        for (mine, theirs) in self.clock.iter_mut().zip(clock) {
            *mine = theirs.max(*mine);
        }
        Ok(data)
    }

    fn knows_start_of(&self, other: usize) -> bool {
        lock(&self.world.state)
            .starts
            .get(&(self.round, other))
            .is_some_and(|&step| step <= self.clock[other])
    }

    fn work(&mut self, run: Run, tasks: Vec<Task>) -> Result<(), Stuck> {
        for (round, task) in tasks.into_iter().enumerate() {
            let send = task.send.clone();
            let mut recv = task.recv.clone();
            self.round = round;
            self.task = task;
            self.clock[self.rank] += 1;
            let marks = round * self.size();
            self.world.marks[marks + self.rank].touch(&mut || {
                lock(&self.world.state)
                    .starts
                    .insert((round, self.rank), self.clock[self.rank]);
                self.log(Step::Start(round));
            });
            run(self, &send, &mut recv)?;
            let unheard = (0..self.size()).filter(|&other| !self.knows_start_of(other));
            let spots: Vec<_> = unheard
                .map(|other| &*self.world.marks[marks + other])
                .collect();
            touch_all(&spots, &mut || self.log(Step::Finish(round)));
            lock(&self.world.state).execution.results[self.rank].push(recv);
        }
        Ok(())
    }
}

/// Runs an algorithm once. `tasks` goes by rank and operation.
pub(crate) fn execute(engine: &dyn Engine, run: Run, tasks: &[Vec<Task>]) -> Execution {
    let size = tasks.len();
    let pairs = tasks.len() * tasks.len();
    let queues = (0..CHANNELS * pairs).map(|_| engine.semaphore()).collect();
    let execution = Execution {
        events: Vec::new(),
        results: vec![Vec::new(); size],
    };
    let state = State {
        execution,
        queues: vec![VecDeque::new(); CHANNELS * pairs],
        slots: vec![Default::default(); SLOTS * pairs],
        asleep: vec![None; size],
        ..State::default()
    };
    let spots = |count: usize| (0..count).map(|_| engine.spot()).collect();
    let world = Arc::new(World {
        size,
        state: Mutex::new(state),
        queues,
        slots: spots(SLOTS * PUTS * pairs),
        marks: spots(tasks[0].len() * size),
    });
    let thread = |(rank, tasks): (usize, &Vec<Task>)| -> Box<dyn FnOnce() + Send> {
        let mut process = Process {
            rank,
            round: 0,
            task: Task::default(),
            clock: vec![0; size],
            world: world.clone(),
        };
        let tasks = tasks.clone();
        Box::new(move || {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| process.work(run, tasks))) {
                let text = panic
                    .downcast_ref::<String>()
                    .map(|text| &**text)
                    .or(panic.downcast_ref::<&str>().copied());
                process.log(Step::Panic(text.unwrap_or_default().into()));
            }
            let mut state = lock(&process.world.state);
            state.ended += 1;
            state.asleep[rank] = None;
            drop(state);
            process.world.check_for_deadlock();
        })
    };
    engine.run(tasks.iter().enumerate().map(thread).collect());
    std::mem::take(&mut lock(&world.state).execution)
}
