//! Which messages could have gone to which wildcard receives, in an execution that stands for all orders.
//!
//! The receives of one process with one communicator and tag are a *stream*, and are matched in
//! their order (3.5). It falls into pools where the messages that can have been sent run out.

use super::history::History;
use super::mail::{Envelope, Message, Receive};
use super::matching::check_types;
use crate::machine::{Aspect, Comm, Machine, Result, give_up};
use crate::standard::constants::{ANY_SOURCE, ANY_TAG};
use crate::sync::graph::Library;
use crate::sync::pools::Pool;
use crate::values::data::Data;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Gives up unless every open receive is in a pool.
pub(super) fn gather(m: &mut Machine, history: &History) -> Result<()> {
    if !m.p2p().foresight.cancelled.is_empty() {
        return give_up();
    }
    let mut envelopes = BTreeSet::new();
    let mut streams: BTreeMap<(Comm, i64), Vec<&Receive>> = BTreeMap::new();
    for receive in history.receives.values() {
        let Envelope { comm, peer, tag } = receive.envelope;
        envelopes.insert((comm, peer, tag));
        if receive.is_doubtful.get() {
            return give_up();
        }
        if receive.is_open() {
            streams.entry((comm, tag)).or_default().push(receive);
        }
    }
    // Another kind of receive would compete for the message.
    let has_one_kind = |it: &&Message| {
        let patterns =
            [it.source, ANY_SOURCE].map(|peer| [it.tag, ANY_TAG].map(|tag| (it.to, peer, tag)));
        let kinds = patterns
            .as_flattened()
            .iter()
            .filter(|it| envelopes.contains(it));
        kinds.count() == 1
    };
    for ((comm, _), receives) in streams {
        let all = history
            .messages
            .get(&comm)
            .into_iter()
            .flatten()
            .map(Rc::as_ref);
        let messages: Vec<_> = all.filter(|it| receives[0].fits(it)).collect();
        if messages.len() != receives.len() || !messages.iter().all(has_one_kind) {
            return give_up();
        }
        let messages = by_lateness(m, &receives, messages);
        let mut start = 0;
        for end in 1..=receives.len() {
            if messages.get(end).is_none_or(|&(late, _)| late >= end) {
                let own: Vec<_> = messages[start..end].iter().map(|it| it.1).collect();
                add_pool(m, &receives[start..end], &own)?;
                start = end;
            }
        }
    }
    Ok(())
}

/// Each message, after how many of the receives are sure to be matched before it is sent. In that order.
fn by_lateness<'h>(
    m: &Machine,
    receives: &[&Receive],
    messages: Vec<&'h Message>,
) -> Vec<(usize, &'h Message)> {
    let mut late = vec![0; m.graph.events.len()];
    for (place, receive) in receives.iter().enumerate().rev() {
        let mut stack = vec![receive.matched];
        while let Some(node) = stack.pop() {
            if late[node as usize] == 0 {
                late[node as usize] = place + 1;
                let effects = m
                    .graph
                    .effects(node)
                    .filter(|it| it.binds(Library::Weakest));
                stack.extend(effects.map(|edge| edge.to));
            }
        }
    }
    let lateness = |it: &'h Message| (late[m.graph.entry(it.call) as usize], it);
    let mut messages: Vec<_> = messages.into_iter().map(lateness).collect();
    messages.sort_by_key(|&(late, _)| late);
    messages
}

/// What some of the messages do not have in common.
fn differences(messages: &[&Message]) -> Vec<Aspect> {
    let data: Vec<Option<Data>> = messages.iter().map(|it| it.data.take()).collect();
    let is_like_first =
        |it: &Option<Data>| it.as_ref().is_some_and(Data::is_exact) && *it == data[0];
    let differ = |of: fn(&Message) -> i64| messages.iter().any(|it| of(it) != of(messages[0]));
    let aspects = [
        (
            Aspect::Data,
            messages.len() > 1 && !data.iter().all(is_like_first),
        ),
        (Aspect::Amount, differ(|it| it.region.bytes() as i64)),
        (Aspect::Source, differ(|it| it.source)),
        (Aspect::Tag, differ(|it| it.tag)),
    ];
    aspects
        .into_iter()
        .filter(|it| it.1)
        .map(|it| it.0)
        .collect()
}

/// Any of the receives has to be able to take any of the messages.
fn add_pool(m: &mut Machine, receives: &[&Receive], messages: &[&Message]) -> Result<()> {
    let mut kinds = messages.to_vec();
    let kind = |it: &&Message| (Rc::as_ptr(&it.region.datatype), it.region.count);
    kinds.sort_by_key(kind);
    kinds.dedup_by_key(|it| kind(it));
    let is_special = |it: &&Message| it.ready_for.is_some() || it.region.signature().is_packed();
    if messages.iter().any(is_special) {
        return give_up();
    }
    for receive in receives {
        let plain = receive
            .region
            .as_ref()
            .filter(|it| !it.signature().is_packed());
        let Some(region) = plain else {
            return give_up();
        };
        for message in &kinds {
            check_types(m, receive, region, message)?;
        }
    }
    let pool = Pool {
        takers: (receives
            .iter()
            .map(|it| (m.graph.entry(it.call), it.matched)))
        .collect(),
        offers: (messages
            .iter()
            .map(|it| (m.graph.entry(it.call), Some(it.matched))))
        .collect(),
    };
    let pooling = m.pooling_mut();
    pooling.pools.push(pool);
    for aspect in differences(messages) {
        pooling
            .learned
            .extend(receives.iter().map(|it| (it.call, aspect)));
    }
    Ok(())
}
