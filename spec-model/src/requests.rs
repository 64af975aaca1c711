//! Sections 3.7 and 3.9: completing, starting and freeing requests, and reading a status.

use crate::allowed::Allowed;
use crate::constants::{self, Kind};
use crate::datatypes::{Datatype, Signature, elements_in};
use crate::machine::{Args, Entry, Flow, Machine, Object, Request, Result, Status, Until, Waiting};
use crate::program::Handle;
use crate::{p2p, readings, rules};
use std::collections::HashSet;

fn handles(m: &Machine, args: &Args) -> Result<Vec<Handle>> {
    match args.has("request") {
        true => Ok(vec![args.handle("request")]),
        false => Ok(m
            .handles(args, "requests", m.natural(args, "count")? as usize)?
            .into()),
    }
}

/// The slot and the request that a handle names, unless it is null.
pub(crate) fn request(m: &Machine, handle: Handle) -> Option<(u32, Request)> {
    let Handle::Slot(slot) = handle else {
        return None;
    };
    if let Object::Request(request) = m.object(slot) {
        Some((slot, request.clone()))
    } else {
        None
    }
}

fn waiting(m: &mut Machine, args: &Args, until: Until) -> Result<Waiting> {
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for handle in handles(m, args)? {
        if let Handle::Slot(slot) = handle {
            m.watch_request(slot);
        }
        let (slot, activity) =
            request(m, handle).map_or((None, None), |(slot, request)| (Some(slot), request.active));
        m.require(
            activity.is_none() || seen.insert(slot),
            rules::CALL_ALIAS,
            || "one active request is in the list twice",
        )?;
        m.cite_if(activity.is_none(), rules::REQUEST_COMPLETE);
        entries.push(Entry {
            activity,
            request: slot,
        });
    }
    m.cited.insert(rules::SYNC_PROGRESS);
    Ok(Waiting {
        until,
        entries,
        statuses: args.statuses(),
    })
}

/// Also the test forms, which a program polls until they succeed.
pub(crate) fn wait_all(m: &mut Machine, args: &Args) -> Result<Flow> {
    waiting(m, args, Until::All).map(Flow::Await)
}

pub(crate) fn wait_any(m: &mut Machine, args: &Args) -> Result<Flow> {
    let until = if args.has("index") {
        Until::Any
    } else {
        Until::Some
    };
    let waiting = waiting(m, args, until)?;
    m.cited.insert(rules::REQUEST_ANY);
    if waiting.entries.iter().any(|entry| entry.activity.is_some()) {
        return Ok(Flow::Await(waiting));
    }
    m.cite(rules::REQUEST_ANY);
    if until == Until::Some {
        return Ok(Flow::values([
            Allowed::Int(constants::UNDEFINED),
            Allowed::array([], waiting.entries.len()),
        ]));
    }
    m.put(
        args.slot("status"),
        Object::Status(Status::empty(constants::ANY_SOURCE)),
    );
    Ok(Flow::values([Allowed::Int(constants::UNDEFINED)]))
}

pub(crate) fn start(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cited.insert(rules::SYNC_LOCAL);
    for handle in handles(m, args)? {
        let Some((
            slot,
            Request {
                persistent: Some(operation),
                active: None,
            },
        )) = request(m, handle)
        else {
            return m.refuse(
                rules::REQUEST_START,
                "the request is null, active or not persistent",
            );
        };
        m.require_objects(slot)?;
        m.process().notes.rules.clear();
        let active = Some(operation.clone().start(m)?);
        m.put(
            slot,
            Object::Request(Request {
                persistent: Some(operation),
                active,
            }),
        );
    }
    m.cite(rules::REQUEST_START);
    Ok(Flow::done())
}

pub(crate) fn free(m: &mut Machine, args: &Args) -> Result<Flow> {
    if let Some((
        _,
        Request {
            active: Some(activity),
            ..
        },
    )) = request(m, args.handle("request"))
    {
        let freed = p2p::free_active(m, activity);
        m.require(
            freed,
            rules::REQUEST_FREE_ACTIVE,
            || "the request is active",
        )?;
    }
    m.free(args, "request", Kind::Request)?;
    Ok(Flow::done())
}

/// The bytes that a status counts, if they are defined in terms of the given datatype.
fn transferred(m: &mut Machine, args: &Args, datatype: &Datatype) -> Option<u64> {
    let Handle::Slot(slot) = args.handle("status") else {
        return None;
    };
    let Object::Status(status) = m.object(slot).clone() else {
        return None;
    };
    status.rule.inspect(|rule| m.cite(rule));
    let bytes = status.bytes?;
    let size = |of: &Datatype| of.size.max(1);
    let copies = |of| Signature {
        count: bytes.div_ceil(size(of)),
        of,
    };
    status
        .datatype
        .as_deref()
        .is_none_or(|used| copies(used).agrees_with(copies(datatype)))
        .then_some(bytes)
}

pub(crate) fn get_count(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::STATUS_COUNT);
    let datatype = m.datatype(args, "datatype")?;
    Ok(Flow::values([match transferred(m, args, &datatype) {
        None => Allowed::Any,
        Some(0) => Allowed::Int(0),
        Some(bytes) if bytes.checked_rem(datatype.size) == Some(0) => {
            args.count_result(bytes / datatype.size)
        }
        Some(_) => Allowed::Int(constants::UNDEFINED),
    }]))
}

pub(crate) fn get_elements(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::STATUS_ELEMENTS);
    let datatype = m.datatype(args, "datatype")?;
    if datatype.has_pairs && m.reads_as(readings::PAIR_ONE_ELEMENT) {
        // This reading does not say how pairs count inside a derived type.
        return if datatype.is_predefined() {
            get_count(m, args)
        } else {
            Ok(Flow::values([Allowed::Any]))
        };
    }
    let elements = transferred(m, args, &datatype)
        .and_then(|bytes| elements_in(&datatype, bytes, m.platform()));
    Ok(Flow::values([elements.map_or(Allowed::Any, |elements| {
        args.count_result(elements)
    })]))
}
