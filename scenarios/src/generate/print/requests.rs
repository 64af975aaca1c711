//! The forms of a call, and the completion of its request.

use super::script::{Script, list, say};
use super::turns::{self, in_turns};
use crate::generate::features::{self, Age, Completion, Form, Overlap, Repeat};

/// The most values that a call reads, if it is to be made hundreds of times.
const LIGHT: i64 = 256;

/// A collective call in its blocking form.
#[derive(Default)]
pub(super) struct Operation {
    /// Without `MPI_`.
    pub name: &'static str,
    pub args: Vec<String>,
    /// The buffers that it reads: name, length, and the expression of the `j`th value.
    pub inputs: Vec<(String, i64, String)>,
    /// Statements that free the handles that it uses.
    pub frees: Vec<String>,
}

/// Requests that are left for the end.
#[derive(Default)]
pub(super) struct Pending {
    requests: Vec<Request>,
    sequels: Vec<Sequel>,
}

/// Statements that wait until nothing is pending, and that all ranks then run in one order.
pub(super) struct Sequel {
    pub opening: Vec<String>,
    /// These follow the openings of all sequels, the last sequel's first.
    pub closing: Vec<String>,
}

struct Request {
    name: String,
    /// The step that it belongs to.
    part: usize,
    is_started: bool,
    /// Statements that look at its status, which they call `st`.
    afterwards: Vec<String>,
}

/// `_c` for the large-count form.
pub(super) fn width(s: &mut Script) -> &'static str {
    if s.has(features::LARGE_COUNT) {
        "_c"
    } else {
        ""
    }
}

/// The label that asks for a hold, for a call of the first step.
pub(super) fn label(s: &mut Script, label: &'static str) -> &'static str {
    let is_first = s.part == 1 && s.variation == 0 && s.ranks() > 1;
    if is_first && s.in_setup(|s| s.has(features::HOLD)) {
        label
    } else {
        ""
    }
}

/// How many rounds an aged step has, if it `may` be one. Thousands pass the 2,048 communicators
/// that MPICH has room for.
pub(super) fn aged_rounds(s: &mut Script, may: bool) -> Option<usize> {
    let ranks = s.ranks();
    match s.pick_if(|age| may && ranks <= if age == Age::Thousands { 4 } else { 9 }) {
        Age::Young => None,
        Age::Hundreds => Some(300),
        Age::Thousands => Some([2100, 4200][s.roll([35], 2)]),
    }
}

/// Opens the loop of a repeated step, and gives its buffers new data in each round.
pub(super) fn open_rounds(s: &mut Script, inputs: &[(String, i64, String)]) {
    let is_light = inputs.iter().map(|(_, len, _)| len).sum::<i64>() <= LIGHT;
    let (rounds, first) = aged_rounds(s, is_light).map_or((3, "round"), |many| (many, "round % 5"));
    s.open(format_args!("for round in 0..{rounds}"));
    for (buffer, len, value) in inputs {
        say!(s, "{buffer} = [{value} for j in {first}..{first} + {len}]");
    }
}

impl Operation {
    /// Makes the call in the step's form.
    pub fn perform(self, s: &mut Script, pending: &mut Pending) {
        let form = s.pick_if(|form| form != Form::Split);
        let wide = if self.name == "Barrier" { "" } else { width(s) };
        let name = self.name;
        let args = self.args.join(", ");
        let repeats = s.is(Repeat::NewData);
        let frees_early = form != Form::Blocking
            && !self.frees.is_empty()
            && (form == Form::Persistent || !repeats)
            && s.has(features::FREED_EARLY);
        let free = |s: &mut Script| {
            if frees_early {
                s.say_all(&self.frees);
            }
        };
        let request = if form == Form::Blocking {
            String::new()
        } else {
            s.name("req")
        };
        if form == Form::Persistent {
            say!(
                s,
                "{request} = MPI_{name}_init{wide}({args}, MPI_INFO_NULL)"
            );
            free(s);
        }
        if repeats {
            open_rounds(s, &self.inputs);
        }
        let overlap = if repeats || form == Form::Blocking {
            Overlap::None
        } else {
            s.in_setup(Script::pick)
        };
        let is_started = form != Form::Persistent || overlap != Overlap::StartedByRank;
        let label = label(s, "call: ");
        match form {
            Form::Nonblocking => in_turns(s, |s| {
                say!(
                    s,
                    "{label}{request} = MPI_I{}{wide}({args})",
                    name.to_lowercase()
                );
                free(s);
            }),
            Form::Persistent if !is_started => {}
            Form::Persistent if s.has(features::STARTALL) => {
                in_turns(s, |s| say!(s, "{label}MPI_Startall(1, [{request}])"))
            }
            Form::Persistent => in_turns(s, |s| say!(s, "{label}MPI_Start({request})")),
            _ => say!(s, "{label}MPI_{name}{wide}({args})"),
        }
        if form != Form::Blocking {
            let request = Request {
                name: request,
                part: s.part,
                is_started,
                afterwards: Vec::new(),
            };
            if overlap == Overlap::None {
                request.complete(s)
            } else {
                pending.requests.push(request)
            }
        }
        if repeats {
            s.close();
        }
    }
}

impl Request {
    fn complete(&self, s: &mut Script) {
        let name = &self.name;
        let part = std::mem::replace(&mut s.part, self.part);
        let wants_status = !self.afterwards.is_empty();
        let how = s.pick_if(|how| !wants_status || how == Completion::Test);
        let label = label(s, "done: ");
        match how {
            Completion::Wait | Completion::Test => {
                let results = if !wants_status {
                    ""
                } else if how == Completion::Wait {
                    "st = "
                } else {
                    "_, st = "
                };
                say!(s, "{label}{results}MPI_{how:?}({name})");
            }
            Completion::GetStatus => {
                say!(s, "{label}MPI_Request_get_status({name}); MPI_Wait({name})")
            }
            _ => say!(s, "{label}MPI_{how:?}(2, [MPI_REQUEST_NULL, {name}])"),
        }
        s.say_all(&self.afterwards);
        s.part = part;
    }
}

fn complete_each<'a>(s: &mut Script, requests: impl Iterator<Item = &'a Request>) {
    for request in requests {
        request.complete(s);
    }
}

/// Completes a request of this step at once.
pub(super) fn complete_now(s: &mut Script, name: String, afterwards: Vec<String>) {
    let request = Request {
        name,
        part: s.part,
        is_started: true,
        afterwards,
    };
    request.complete(s);
}

impl Pending {
    /// Completes a request that has been started, now or at the end.
    pub fn add(&mut self, s: &mut Script, name: String, afterwards: Vec<String>) {
        let request = Request {
            name,
            part: s.part,
            is_started: true,
            afterwards,
        };
        match s.in_setup(Script::pick) {
            Overlap::None => request.complete(s),
            _ => self.requests.push(request),
        }
    }

    /// Runs a sequel now, or after the requests that are pending.
    pub fn then(&mut self, s: &mut Script, sequel: Sequel) {
        self.sequels.push(sequel);
        if self.requests.is_empty() {
            self.conclude(s);
        }
    }

    fn conclude(&mut self, s: &mut Script) {
        let sequels = std::mem::take(&mut self.sequels);
        for sequel in &sequels {
            s.say_all(&sequel.opening);
        }
        for sequel in sequels.iter().rev() {
            s.say_all(&sequel.closing);
        }
    }

    /// Lets one rank drive what is pending, while the others go on.
    pub fn poll(&self, s: &mut Script) {
        let ranks: Vec<_> = s.active_ranks().collect();
        if !self.requests.is_empty() && ranks.len() > 1 && s.has(features::POLLS) {
            let eager = ranks[s.roll([37], ranks.len())];
            s.only(|rank| rank == eager, turns::poll);
        }
    }

    pub fn complete(&mut self, s: &mut Script) {
        let mut requests = std::mem::take(&mut self.requests);
        let by_rank = |requests: Vec<&Request>| {
            let names = requests.iter().map(|request| &request.name);
            let count = requests.len();
            format!(
                "{count}, rank % 2 ? {} : {}",
                list(names.clone().rev()),
                list(names)
            )
        };
        let unstarted: Vec<_> = requests
            .iter()
            .filter(|request| !request.is_started)
            .collect();
        if !unstarted.is_empty() {
            say!(s, "MPI_Startall({})", by_rank(unstarted));
        }
        let takes_turns = !requests.is_empty()
            && s.active_ranks().nth(1).is_some()
            && s.in_setup(|s| s.has(features::WAITS_IN_TURN));
        let order = if takes_turns {
            s.active_ranks().collect()
        } else {
            Vec::new()
        };
        turns::relay(s, &order, |s| match s.recipe.setup.get() {
            _ if requests.is_empty() => {}
            Overlap::Together | Overlap::StartedByRank => {
                say!(s, "MPI_Waitall({})", by_rank(requests.iter().collect()))
            }
            Overlap::ByRank if requests.len() > 1 => {
                for odd in 0..2 {
                    s.only(
                        |rank| rank % 2 == odd,
                        |s| complete_each(s, requests.iter()),
                    );
                    requests.reverse();
                }
            }
            Overlap::Reversed => complete_each(s, requests.iter().rev()),
            _ => complete_each(s, requests.iter()),
        });
        self.conclude(s);
    }
}
