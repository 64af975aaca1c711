//! Small programs, and their text in the scenario language.

use std::fmt::Write;

/// What the file holds at the start. No access reaches its end.
pub const STORED: [u8; 12] = [201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 211, 212];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collective {
    Barrier,
    Bcast { root: usize },
    Reduce { root: usize },
}

/// Where in the file an access starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Offset(usize),
    SharedPointer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Send {
        to: usize,
        tag: u8,
        synchronous: bool,
        blocking: bool,
    },
    /// `None` is a wildcard.
    Receive {
        from: Option<usize>,
        tag: Option<u8>,
        blocking: bool,
    },
    /// A blocking probe. The message of a matching one goes into its buffer in the end.
    Probe {
        from: Option<usize>,
        tag: Option<u8>,
        matching: bool,
    },
    /// Of the rank's oldest message that has been matched and not received.
    MatchedReceive,
    /// Of the rank's latest request.
    Cancel,
    /// Over all requests of the rank, as is `WaitAll`.
    WaitAny,
    WaitAll,
    Collective(Collective),
    /// Of two bytes, as is `Read`.
    Write(Start),
    Read(Start),
}

impl Step {
    pub fn makes_request(self) -> bool {
        matches!(
            self,
            Step::Send {
                blocking: false,
                ..
            } | Step::Receive {
                blocking: false,
                ..
            }
        )
    }
}

/// The `index`th step of a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct At {
    pub rank: usize,
    pub index: usize,
}

impl At {
    /// The byte that the step sends or writes. No other step has it.
    pub fn value(self) -> u8 {
        (40 * self.rank + self.index + 1) as u8
    }

    /// The name of the step's own buffer.
    pub fn buffer(self) -> String {
        format!("data_{}_{}", self.rank, self.index)
    }
}

#[derive(Clone, Debug)]
pub struct Program {
    pub ranks: Vec<Vec<Step>>,
}

impl Program {
    pub fn step(&self, at: At) -> Step {
        self.ranks[at.rank][at.index]
    }

    pub fn steps(&self) -> impl Iterator<Item = (At, Step)> {
        self.ranks.iter().enumerate().flat_map(|(rank, steps)| {
            let numbered = steps.iter().enumerate();
            numbered.map(move |(index, step)| (At { rank, index }, *step))
        })
    }

    pub fn uses_file(&self) -> bool {
        self.steps()
            .any(|(_, step)| matches!(step, Step::Write(_) | Step::Read(_)))
    }

    /// The steps of a rank that make requests, in the order of its array of requests.
    pub fn requests(&self, rank: usize) -> Vec<At> {
        let own = self
            .steps()
            .filter(|(at, step)| at.rank == rank && step.makes_request());
        own.map(|(at, _)| at).collect()
    }

    /// The matching probe that goes with a matched receive.
    pub fn probe_of(&self, receive: At) -> At {
        let own = || self.steps().filter(|(at, _)| at.rank == receive.rank);
        let before = own().filter(|(at, step)| *at < receive && *step == Step::MatchedReceive);
        let mut probes =
            own().filter(|(_, step)| matches!(step, Step::Probe { matching: true, .. }));
        probes.nth(before.count()).unwrap().0
    }

    /// The place among its rank's requests of the one that a step cancels.
    pub fn cancelled_by(&self, cancel: At) -> usize {
        self.requests(cancel.rank)
            .partition_point(|at| *at < cancel)
            - 1
    }

    pub fn text(&self) -> String {
        let mut text = format!(
            "ranks {}\nint mine[1] = 1\nint total[1]\n",
            self.ranks.len()
        );
        if self.uses_file() {
            writeln!(
                text,
                "MPI_UINT8_T stored[] = {STORED:?}\nfile(\"f\") = stored\n\
                 fh = MPI_File_open(MPI_COMM_WORLD, \"f\", MPI_MODE_RDWR, MPI_INFO_NULL)\n\
                 MPI_File_set_atomicity(fh, 1)"
            )
            .unwrap();
        }
        for (rank, steps) in self.ranks.iter().enumerate() {
            let requests = self.requests(rank).len();
            writeln!(text, "if rank == {rank} {{").unwrap();
            writeln!(
                text,
                "    requests = [MPI_REQUEST_NULL for j in 0..{requests}]"
            )
            .unwrap();
            for index in 0..steps.len() {
                writeln!(text, "    {}", self.statement(At { rank, index })).unwrap();
            }
            text += "}\n";
        }
        text
    }

    fn statement(&self, at: At) -> String {
        let requests = self.requests(at.rank);
        let target = match requests.iter().position(|request| *request == at) {
            Some(place) => format!("requests[{place}] = "),
            None => String::new(),
        };
        let buffer = at.buffer();
        let value = at.value();
        match self.step(at) {
            Step::Send {
                to,
                tag,
                synchronous,
                blocking,
            } => {
                let name = match (blocking, synchronous) {
                    (true, false) => "Send",
                    (true, true) => "Ssend",
                    (false, false) => "Isend",
                    (false, true) => "Issend",
                };
                format!(
                    "int {buffer}[1] = {value}; \
                     {target}MPI_{name}({buffer}, 1, MPI_INT, {to}, {tag}, MPI_COMM_WORLD)"
                )
            }
            Step::Receive {
                from,
                tag,
                blocking,
            } => {
                let name = if blocking { "Recv" } else { "Irecv" };
                let pattern = pattern(from, tag);
                format!("int {buffer}[1] = 0; {target}MPI_{name}({buffer}, 1, MPI_INT, {pattern})")
            }
            Step::Probe {
                from,
                tag,
                matching: false,
            } => format!("MPI_Probe({})", pattern(from, tag)),
            Step::Probe { from, tag, .. } => format!(
                "int {buffer}[1] = 0; {buffer}_message = MPI_Mprobe({})",
                pattern(from, tag)
            ),
            Step::MatchedReceive => {
                let buffer = self.probe_of(at).buffer();
                format!("MPI_Mrecv({buffer}, 1, MPI_INT, {buffer}_message)")
            }
            Step::Cancel => format!("MPI_Cancel(requests[{}])", self.cancelled_by(at)),
            Step::WaitAny => format!("MPI_Waitany({}, requests)", requests.len()),
            Step::WaitAll => format!("MPI_Waitall({}, requests)", requests.len()),
            Step::Collective(Collective::Barrier) => "MPI_Barrier(MPI_COMM_WORLD)".into(),
            Step::Collective(Collective::Bcast { root }) => {
                format!("MPI_Bcast(mine, 1, MPI_INT, {root}, MPI_COMM_WORLD)")
            }
            Step::Collective(Collective::Reduce { root }) => {
                format!("MPI_Reduce(mine, total, 1, MPI_INT, MPI_SUM, {root}, MPI_COMM_WORLD)")
            }
            Step::Write(start) => {
                format!(
                    "MPI_UINT8_T {buffer}[2] = {value}; {}",
                    access("write", start, &buffer)
                )
            }
            Step::Read(start) => {
                format!(
                    "MPI_UINT8_T {buffer}[2]; {}",
                    access("read", start, &buffer)
                )
            }
        }
    }
}

/// The source, the tag and the communicator of a receive or a probe.
fn pattern(from: Option<usize>, tag: Option<u8>) -> String {
    let from = from.map_or("MPI_ANY_SOURCE".into(), |from| from.to_string());
    let tag = tag.map_or("MPI_ANY_TAG".into(), |tag| tag.to_string());
    format!("{from}, {tag}, MPI_COMM_WORLD")
}

fn access(verb: &str, start: Start, buffer: &str) -> String {
    match start {
        Start::Offset(offset) => {
            format!("MPI_File_{verb}_at(fh, {offset}, {buffer}, 2, MPI_UINT8_T)")
        }
        Start::SharedPointer => format!("MPI_File_{verb}_shared(fh, {buffer}, 2, MPI_UINT8_T)"),
    }
}
