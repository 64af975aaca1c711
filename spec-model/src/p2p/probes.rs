//! Sections 3.8.1 to 3.8.3: looking at a message before it is received.

use super::mail::{Fate, Receive};
use super::{matching, transfer};
use crate::machine::args::*;
use crate::machine::{Done, Flow, Machine, Object, Result, Status, Urge, Work};
use crate::program::Handle;
use crate::standard::constants::{Named, PROC_NULL};
use crate::standard::rules;
use std::rc::Rc;

struct Probe {
    receive: Rc<Receive>,
    /// For a matching probe, where the handle to the message goes.
    handle: Option<New>,
}

impl Work for Probe {
    fn is_ready(&self, _: &Machine, _: Urge) -> bool {
        self.receive.message.get().is_some()
    }

    /// A message that has been seen is there, unless its sender takes it back.
    fn is_complete(&self, m: &Machine) -> bool {
        let found = match self.receive.message.get() {
            Some(message) => vec![message.clone()],
            None => m.mail().offers(&self.receive),
        };
        let mut found = found.iter();
        found.any(|message| message.is_seen.get() && !message.is_contested.get())
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        let message = self.receive.message.get().expect("the probe is ready");
        message.is_being_probed.set(false);
        message.is_seen.set(true);
        if let Some(handle) = self.handle {
            message.fate.set(Fate::Reserved);
            message.taken.set(self.receive.matched);
            let state = m.p2p_mut();
            state.mail.remove_message(message);
            state.marked.remove(&message.serial);
            state.reserved.insert(message.serial, message.clone());
            m.put(handle, Object::Message(message.serial));
        }
        m.must_wait(self.receive.matched, rules::SYNC_DATA_FLOW);
        Ok(Done::with(matching::status(message)))
    }

    fn abandon(&self, m: &mut Machine) {
        if let Some(message) = self.receive.message.get() {
            message.is_being_probed.set(false);
        }
        m.mail_mut().remove_receive(&self.receive);
        m.remember(|history| history.forget(&self.receive));
    }
}

fn look(
    m: &mut Machine,
    source: Int,
    tag: Int,
    comm: CommArg,
    handle: Option<New>,
) -> Result<Flow> {
    m.cite_if(handle.is_some(), rules::PROBE_MATCHING);
    m.cite(rules::PROBE);
    let comm = m.comm(comm)?;
    let envelope = transfer::incoming(m, comm, source, tag)?;
    if envelope.peer == PROC_NULL {
        if let Some(handle) = handle {
            m.put(handle, Object::Same(Handle::Named(Named::MessageNoProc)));
        }
        m.put_status(0, Status::empty(PROC_NULL));
        return Ok(Flow::done());
    }
    let receive = matching::post_receive(m, None, envelope)?;
    let enabled_by = vec![(receive.matched, rules::PROBE)];
    let activity = m.begin(Probe { receive, handle }, enabled_by);
    Ok(Flow::blocking([activity]))
}

/// 3.8.1: waits for the message that a receive would get here, and gives its status. The message
/// stays where it is.
pub(crate) fn probe(m: &mut Machine, a: MPI_Probe) -> Result<Flow> {
    look(m, a.source, a.tag, a.comm, None)
}

/// 3.8.1: like `MPI_Probe` if there is such a message, and says so.
pub(crate) fn iprobe(m: &mut Machine, a: MPI_Iprobe) -> Result<Flow> {
    look(m, a.source, a.tag, a.comm, None)
}

/// 3.8.2: a probe that takes the message out of matching, and gives a handle to it.
pub(crate) fn mprobe(m: &mut Machine, a: MPI_Mprobe) -> Result<Flow> {
    look(m, a.source, a.tag, a.comm, Some(a.message))
}

/// 3.8.2: like `MPI_Mprobe` if there is such a message, and says so.
pub(crate) fn improbe(m: &mut Machine, a: MPI_Improbe) -> Result<Flow> {
    look(m, a.source, a.tag, a.comm, Some(a.message))
}

/// 3.8.3: receives the message of a matching probe, and nulls the handle.
pub(crate) fn mrecv(m: &mut Machine, a: MPI_Mrecv) -> Result<Flow> {
    m.cite(rules::PROBE_RECEIVE);
    let message = match (m.identity(a.message), m.object_of(a.message)) {
        (Handle::Named(Named::MessageNoProc), _) => None,
        (_, Some(Object::Message(serial))) => Some(m.p2p().reserved[serial].clone()),
        _ => return m.invalid(a.message.name),
    };
    let flow = transfer::receive_reserved(m, a.buf.of(a.count, a.datatype), message)?;
    if let Some(slot) = a.message.slot() {
        m.set(slot, Object::Null);
    }
    Ok(flow)
}
