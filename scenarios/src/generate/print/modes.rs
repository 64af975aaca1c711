//! A message around a ring, in any mode of sending and with any way of receiving.

use super::buffers::Role;
use super::communicators::Teams;
use super::messages::partners;
use super::movement::Exchange;
use super::packing::Parcel;
use super::requests::{Pending, complete_now, open_rounds, width};
use super::script::{Script, say};
use super::turns::{UNUSED_TAG, in_turns};
use crate::generate::features::{self, Call, Form, Packed, Receive, Repeat, SendMode};

/// Room in an attached buffer for what a library keeps beside a message.
const OVERHEAD: i64 = 1024;

/// The most ranks of a program that probes. The model's time grows steeply with probes that overlap.
const PROBING_RANKS: usize = 5;

/// One end of the message.
struct End {
    /// The buffer, the count and the datatype.
    data: String,
    /// The peer, the tag and the communicator.
    envelope: String,
    request: String,
    wide: &'static str,
}

impl End {
    fn args(&self) -> String {
        format!("{}({}, {})", self.wide, self.data, self.envelope)
    }

    fn start(&self, s: &mut Script, procedure: &str, form: Form) {
        let request = &self.request;
        let args = self.args();
        match form {
            Form::Nonblocking => say!(s, "{request} = MPI_I{}{args}", procedure.to_lowercase()),
            Form::Persistent => say!(s, "MPI_Start({request})"),
            _ => say!(s, "MPI_{procedure}{args}"),
        }
    }

    /// Receives without a posted receive. The status is `st`; `MPI_Improbe` only gives `message`.
    fn fetch(&self, s: &mut Script, how: Receive) {
        let End {
            data,
            envelope,
            wide,
            ..
        } = self;
        match how {
            Receive::Mprobe => {
                say!(s, "message, _ = MPI_Mprobe({envelope})");
                return say!(s, "st = MPI_Mrecv{wide}({data}, message)");
            }
            Receive::Improbe => return say!(s, "_, message = MPI_Improbe({envelope})"),
            Receive::Probe => say!(s, "MPI_Probe({envelope})"),
            Receive::Iprobe => say!(s, "MPI_Iprobe({envelope})"),
            _ => {}
        }
        say!(s, "st = MPI_Recv{}", self.args());
    }
}

/// How the message is sent and received.
#[derive(Clone, Copy)]
struct Way {
    mode: SendMode,
    /// Of the send.
    form: Form,
    how: Receive,
    is_buffered: bool,
    /// The receive is started before the send.
    is_posted: bool,
    flushes: bool,
}

impl Way {
    fn new(s: &mut Script, teams: &Teams) -> Way {
        let may_probe = s.ranks() <= PROBING_RANKS;
        let how = s.pick_if(|how| {
            may_probe
                || matches!(
                    how,
                    Receive::Posted | Receive::Persistent | Receive::Blocking
                )
        });
        let is_posted = matches!(how, Receive::Posted | Receive::Persistent);
        let mode = s.pick_if(|mode| mode != SendMode::Ready || is_posted);
        let is_buffered = matches!(mode, SendMode::Buffered | SendMode::BufferedByComm);
        let mut form = s.pick_if(|form| form != Form::Split);
        let has_loner = !teams.is_inter && teams.groups.iter().any(|group| group.len() == 1);
        if form == Form::Blocking && has_loner && !is_posted && !is_buffered {
            form = Form::Nonblocking;
            s.note(form);
        }
        let flushes = is_buffered && s.has(features::FLUSHES);
        Way {
            mode,
            form,
            how,
            is_buffered,
            is_posted,
            flushes,
        }
    }

    fn procedure(self) -> &'static str {
        match self.mode {
            SendMode::Standard => "Send",
            SendMode::Synchronous => "Ssend",
            SendMode::Ready => "Rsend",
            SendMode::Buffered | SendMode::BufferedByComm => "Bsend",
        }
    }
}

/// The two ends of the message at a rank.
struct Ends {
    send: End,
    recv: End,
    /// Statements that follow the receive, whose status they call `st`.
    afterwards: Vec<String>,
    inputs: Vec<(String, i64, String)>,
    bytes: i64,
}

impl Ends {
    /// Declares the buffers, and packs what is sent packed.
    fn new(s: &mut Script, teams: &Teams, repeats: bool) -> Ends {
        // On an inter-communicator some ranks get nothing that they could unpack.
        let packed = s.pick_if(|_: Packed| !teams.is_inter && !repeats);
        let comm = &teams.name;
        let wide = width(s);

        let exchange = Exchange::new(s, Call::Message, false, true);
        let block = exchange.data.block;
        let bytes = block as i64 * exchange.data.unit.element.bytes();
        let [outgoing, incoming] = [Packed::Send, Packed::Recv].map(|side| {
            (packed == side || packed == Packed::Both).then(|| Parcel::new(s, &exchange))
        });
        let unpacks = incoming.is_some();
        let is_roomy = block > 0 && !unpacks && s.has(features::ROOMY);
        let room = if is_roomy { 2 * block } else { block };
        let operation = exchange.describe(s, vec![(Role::one(block), Role::one(room)); s.ranks()]);
        let (mut sent, mut received) = (
            operation.args[..3].join(", "),
            operation.args[3..].join(", "),
        );
        let mut afterwards = vec![format!("MPI_Get_count{wide}(st, {})", operation.args[5])];
        if let Some(parcel) = outgoing {
            let position = parcel.pack(s, &sent, comm);
            sent = format!("{}, {position}, MPI_PACKED", parcel.name);
        }
        if let Some(parcel) = incoming {
            afterwards = vec![parcel.unpacking(s, &received, comm)];
            received = format!("{}, {}, MPI_PACKED", parcel.name, parcel.room);
        }
        let wildcard = s.has(features::WILDCARD);
        let is_line = !teams.is_inter && !unpacks && s.has(features::OPEN_ENDS);
        let (dest, source) = partners(s, teams, wildcard, is_line);
        let mut end = |data: String, peer: String| End {
            data,
            envelope: format!("{peer}, {}, {comm}", 10 * s.part),
            request: s.name("req"),
            wide,
        };
        Ends {
            send: end(sent, dest),
            recv: end(received, source),
            afterwards,
            inputs: operation.inputs,
            bytes,
        }
    }

    /// Starts both, in an order that cannot deadlock.
    fn start(&self, s: &mut Script, teams: &Teams, way: Way) {
        let Way {
            mode,
            form,
            how,
            is_buffered,
            is_posted,
            flushes,
        } = way;
        let Ends {
            send,
            recv,
            afterwards,
            ..
        } = self;
        let (comm, wide, procedure) = (&teams.name, recv.wide, way.procedure());
        if is_posted {
            let form = if how == Receive::Posted {
                Form::Nonblocking
            } else {
                Form::Persistent
            };
            in_turns(s, |s| recv.start(s, "Recv", form));
        }
        if mode == SendMode::Ready {
            say!(s, "MPI_Barrier({comm})");
        }
        let is_local = form != Form::Blocking || is_buffered;
        // If a send may wait for a receive that is not posted, one rank of each ring goes first.
        let leads = |rank: usize| {
            is_posted
                || if teams.is_inter {
                    teams.team(rank) == 0
                } else {
                    teams.me(rank) == 0
                }
        };
        if is_local {
            in_turns(s, |s| send.start(s, procedure, form));
        } else {
            s.only(leads, |s| send.start(s, procedure, form));
        }
        if flushes {
            in_turns(s, |s| match mode {
                SendMode::Buffered => say!(s, "flush = MPI_Buffer_iflush()"),
                _ => say!(s, "flush = MPI_Comm_iflush_buffer({comm})"),
            });
        }
        if !is_posted {
            recv.fetch(s, how);
        }
        if how == Receive::Improbe {
            let start = |s: &mut Script| {
                say!(
                    s,
                    "{} = MPI_Imrecv{wide}({}, message)",
                    recv.request,
                    recv.data
                )
            };
            if is_local {
                in_turns(s, start)
            } else {
                start(s)
            }
        } else if !is_posted {
            s.say_all(afterwards);
        }
        if !is_local {
            s.only(|rank| !leads(rank), |s| send.start(s, procedure, form));
        }
    }
}

pub(super) fn message(s: &mut Script, teams: &Teams, pending: &mut Pending) {
    let way = Way::new(s, teams);
    let Way {
        mode,
        form,
        how,
        is_buffered,
        is_posted,
        flushes,
    } = way;
    let repeats = s.is(Repeat::NewData);
    let ends = Ends::new(s, teams, repeats);
    let Ends {
        send, recv, bytes, ..
    } = &ends;
    let (comm, wide, procedure) = (&teams.name, recv.wide, way.procedure());
    if s.has(features::CANCELS) {
        in_turns(s, |s| {
            say!(
                s,
                "futile = MPI_Irecv{wide}({}, 0, {UNUSED_TAG}, {comm})",
                recv.data
            );
            say!(
                s,
                "MPI_Cancel(futile); st = MPI_Wait(futile); MPI_Test_cancelled(st)"
            );
        });
    }
    if form == Form::Persistent {
        in_turns(s, |s| {
            say!(s, "{} = MPI_{procedure}_init{}", send.request, send.args())
        });
    }
    if how == Receive::Persistent {
        in_turns(s, |s| {
            say!(s, "{} = MPI_Recv_init{}", recv.request, recv.args())
        });
    }
    let space = is_buffered.then(|| {
        let name = s.name("space");
        say!(s, "char {name}[{}]", bytes + OVERHEAD);
        format!("{name}, {}", bytes + OVERHEAD)
    });
    if repeats {
        open_rounds(s, &ends.inputs);
    }
    match &space {
        Some(space) if mode == SendMode::Buffered => say!(s, "MPI_Buffer_attach({space})"),
        Some(space) => say!(s, "MPI_Comm_attach_buffer({comm}, {space})"),
        None => {}
    }
    ends.start(s, teams, way);

    let Ends {
        send,
        recv,
        afterwards,
        ..
    } = ends;
    let mut complete = |s: &mut Script, request: String, afterwards: Vec<String>| {
        if repeats || is_buffered {
            complete_now(s, request, afterwards)
        } else {
            pending.add(s, request, afterwards)
        }
    };
    if is_posted || how == Receive::Improbe {
        complete(s, recv.request, afterwards);
    }
    if form != Form::Blocking {
        complete(s, send.request, Vec::new());
    }
    if flushes {
        say!(s, "MPI_Wait(flush)");
    }
    match mode {
        SendMode::Buffered => say!(s, "MPI_Buffer_detach()"),
        SendMode::BufferedByComm => say!(s, "MPI_Comm_detach_buffer({comm})"),
        _ => {}
    }
    if repeats {
        s.close();
    }
}
