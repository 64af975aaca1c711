//! The decisions that the chapter leaves to the library, and what has to hold at the end.

use super::state::State;
use super::{cancellation, matching, pools};
use crate::machine::{Chapter, Explanation, Held, Machine, Result, Way};
use crate::standard::rules;
use std::any::Any;

/// In one of its ways, the subject is an open receive and the object a message. If the two are the
/// same, that message or receive is cancelled.
pub(crate) struct Messages;

impl Chapter for Messages {
    fn state(&self) -> Box<dyn Any> {
        Box::new(State::default())
    }

    fn ways(&self, m: &Machine) -> Vec<Way> {
        let mail = m.mail();
        let mut open: Vec<_> = mail.open_receives().values().collect();
        open.sort_by_key(|receive| receive.envelope.comm);
        let mut ways = Vec::new();
        for receive in open {
            ways.extend(mail.offers(receive).iter().map(|message| Way {
                rank: Some(receive.call.rank as usize),
                subject: receive.serial,
                object: message.serial,
                unordered: receive.waives_order || message.waives_order,
            }));
        }
        ways.extend(cancellation::ways(m));
        ways
    }

    fn is_known(&self, m: &Machine, way: Way) -> bool {
        let receive = m.mail().open_receives().get(&way.subject);
        let Some(receive) = receive.filter(|receive| !receive.is_doubtful.get()) else {
            return false;
        };
        m.chooser.known_source(receive.call).is_some_and(|source| {
            let mut offers = m.mail().offers(receive).into_iter();
            offers.any(|message| (message.serial, message.source) == (way.object, source))
        })
    }

    fn explain(&self, m: &Machine, way: Way) -> Option<Explanation> {
        let receive = m.mail().open_receives().get(&way.subject)?;
        let mut offers = m.mail().offers(receive).into_iter();
        let message = offers.find(|message| message.serial == way.object)?;
        Some(Explanation {
            rule: rules::P2P_WILDCARD,
            calls: vec![receive.call, message.call],
            what: "matches the message of".into(),
        })
    }

    fn take(&self, m: &mut Machine, way: Way) -> Result<()> {
        if way.subject == way.object {
            return cancellation::succeed(m, way.subject);
        }
        let receive = m.mail().open_receives()[&way.subject].clone();
        let mut offers = m.mail().offers(&receive).into_iter();
        let message = offers.find(|message| message.serial == way.object);
        matching::pair(m, &receive, &message.expect("the way is open"))?;
        matching::match_all_sure(m, receive.envelope.comm)
    }

    fn holds(&self, m: &Machine) -> Held {
        let State {
            mail,
            reserved,
            buffers,
            ..
        } = m.p2p();
        let buffered = buffers.values().flat_map(|it| &it.queue).map(|(_, it)| it);
        let messages = mail.messages().chain(reserved.values()).chain(buffered);
        let mut calls: Vec<_> = messages.map(|message| message.call).collect();
        calls.extend(mail.receives().map(|receive| receive.call));
        Held {
            calls,
            ..Held::default()
        }
    }

    /// Every message has to be received before its receiver ends (11.2.2).
    fn conclude(&self, m: &mut Machine) -> Result<()> {
        let history = std::mem::take(&mut m.p2p_mut().history);
        if m.pooling.is_some() {
            pools::gather(m, &history)?;
        } else if m.keeps_history() {
            history.add_races(&mut m.graph);
        }
        let state = m.p2p();
        let mut left: Vec<_> = (state.mail.messages().chain(state.reserved.values())).collect();
        left.sort_unstable_by_key(|message| message.serial);
        for message in left {
            let receiver = m.comms.members(message.to.context)[message.to.member];
            m.require_at(
                !m.has_finished(receiver),
                &[message.call],
                rules::FINALIZE_PENDING,
                || format!("rank {receiver} ends without receiving the message"),
            )?;
        }
        Ok(())
    }
}
