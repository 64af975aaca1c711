//! A collective in progress. Matching, results and who has to wait are all computed from its
//! transfers.

use super::agreement::Pair;
use super::{Plan, Reduction, Transfer, arithmetic, concrete, early};
use crate::machine::{Done, Footprint, Machine, Needs, Op, Part, Region, Result, Seat, Status};
use crate::standard::readings;
use crate::standard::rules;
use crate::values::data::Data;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

/// A plan with the data that it sends: all blocks, and where each starts. The initialization of
/// a persistent collective has none.
pub(super) struct Exchange {
    pub plan: Rc<Plan>,
    message: Option<(Data, Vec<u64>)>,
    /// One block, if all have its count and datatype. With thousands of ranks, looking each up
    /// in its sender's list is what takes the time.
    alike: Option<Region>,
    /// At the first member of a group that has entered in full, see [`Exchange::unlike_senders`].
    unlike: OnceCell<Vec<usize>>,
}

/// What the members of one operation work out only once.
#[derive(Default)]
pub(super) struct Common {
    all_positive: OnceCell<bool>,
    /// See [`early::deciders`].
    pub spared: OnceCell<usize>,
    order: OnceCell<concrete::Order>,
    last_result: RefCell<Option<(Operands, Rc<Data>)>>,
}

/// The members, and the bytes of their vectors.
type Operands = (Range<usize>, Range<u64>);

impl Exchange {
    pub fn new(plan: Rc<Plan>, message: Option<(Data, Vec<u64>)>) -> Exchange {
        let is_like =
            |a: &Region, b: &Region| a.count == b.count && Rc::ptr_eq(&a.datatype, &b.datatype);
        let mut alike = plan
            .sends
            .first()
            .filter(|first| plan.sends.iter().all(|block| is_like(block, first)))
            .cloned();
        if let (Some(all), Some(each)) = (&mut alike, plan.sends_each) {
            all.count = each;
        }
        Exchange {
            plan,
            message,
            alike,
            unlike: OnceCell::new(),
        }
    }

    pub fn start(m: &mut Machine, plan: Rc<Plan>, footprint: &Footprint) -> Result<Exchange> {
        m.require_free(footprint)?;
        let mut data = Data::default();
        let mut starts = Vec::with_capacity(plan.sends.len());
        for region in &plan.sends {
            starts.push(data.len());
            m.pack(region, &mut data)?;
        }
        Ok(Exchange::new(plan, Some((data, starts))))
    }

    /// The sender's message, and where a block of it starts.
    pub fn block(&self, block: usize) -> (&Data, u64) {
        let (data, starts) = self
            .message
            .as_ref()
            .expect("initializations match only each other");
        (
            data,
            self.alike
                .as_ref()
                .map_or_else(|| starts[block], |each| block as u64 * each.bytes()),
        )
    }

    fn moving(&self) -> impl Iterator<Item = &Transfer> {
        self.plan
            .transfers
            .iter()
            .filter(|transfer| transfer.into.bytes() > 0 && self.message.is_some())
    }

    fn reduce(
        &self,
        m: &mut Machine,
        seat: Seat,
        reduction: &Reduction,
        transfer: &Transfer,
    ) -> Result<Rc<Data>> {
        let common = m.shared(seat, |_| Ok(Common::default()))?;
        let key = (
            transfer.from.clone(),
            reduction.skip..reduction.skip + transfer.into.bytes(),
        );
        if let Some((_, result)) = common
            .last_result
            .borrow()
            .as_ref()
            .filter(|(known, _)| *known == key && !reduction.accumulates)
        {
            return Ok(result.clone());
        }
        // Members that have not entered are left out only where the others decide the result.
        let senders: Vec<Rc<Exchange>> = transfer
            .from
            .clone()
            .filter_map(|member| m.shared_part(seat.of(member)))
            .collect();
        let mut own = Data::default();
        if reduction.accumulates {
            m.pack(&transfer.into, &mut own)?;
        }
        let incoming = senders
            .iter()
            .map(|sender| sender.block(transfer.block))
            .map(|(data, at)| (data, at + reduction.skip));
        let operands: Vec<_> = reduction
            .accumulates
            .then_some((&own, 0))
            .into_iter()
            .chain(incoming)
            .collect();
        let differs = |member| {
            let theirs = m
                .part::<Exchange>(seat.of(member))
                .and_then(|other| other.plan.reduction.as_ref());
            theirs.is_some_and(|theirs| theirs.op != reduction.op)
        };
        let result = Rc::new(if m.is_live() {
            let order = *common
                .order
                .get_or_init(|| concrete::Order::of(m, operands.len()));
            concrete::combine(
                m,
                reduction.op,
                (&transfer.into, reduction.passed),
                &operands,
                order,
            )?
        } else if (matches!(reduction.op, Op::User { .. }) || m.is_dropped(rules::REDUCE_SAME_OP))
            && (0..m.comms.get(seat.comm).members.len()).any(differs)
        {
            m.cite(rules::REDUCE_SAME_OP);
            Data::unspecified(transfer.into.bytes(), rules::REDUCE_SAME_OP)
        } else {
            arithmetic::combine(m, reduction.op, transfer.into.signature(), &operands)?
        });
        common.last_result.replace(Some((key, result.clone())));
        Ok(result)
    }

    /// The blocks of a transfer that lie side by side. In an allgather all members get the same.
    fn gather(m: &mut Machine, seat: Seat, transfer: &Transfer) -> Result<Rc<Data>> {
        let common = m.shared(seat, |_| Ok(Common::default()))?;
        let len = transfer.block_bytes();
        let start = transfer.block as u64 * len;
        let key = (transfer.from.clone(), start..start + len);
        let mut last = common.last_result.borrow_mut();
        if let Some((_, result)) = last.as_ref().filter(|(known, _)| *known == key) {
            return Ok(result.clone());
        }
        let mut all = Data::default();
        for member in transfer.from.clone() {
            let sender = m.part::<Exchange>(seat.of(member));
            let (data, at) = sender
                .expect("the sender has entered")
                .block(transfer.block);
            all.append(data, at..at + len);
        }
        m.require_room(all.held())?;
        Ok(last.insert((key, Rc::new(all))).1.clone())
    }

    /// Some members, less each whose blocks all have the signature of those of the one before it.
    /// What fits these fits all.
    fn unlike_senders(m: &Machine, seat: Seat, members: Range<usize>) -> Vec<usize> {
        let signature = |member| {
            let each = m.part::<Exchange>(seat.of(member))?.alike.as_ref()?;
            Some((each.datatype.uniform?, each.bytes()))
        };
        let find = || {
            let mut unlike: Vec<_> = members.clone().collect();
            unlike.dedup_by(|a, b| signature(*a).is_some() && signature(*a) == signature(*b));
            unlike
        };
        match m.part::<Exchange>(seat.of(members.start)) {
            Some(first) if m.is_full(seat) => first.unlike.get_or_init(find).clone(),
            _ => find(),
        }
    }

    /// Checks that one member sends what a transfer receives of it.
    fn check_sender(m: &Machine, seat: Seat, transfer: &Transfer, member: usize) -> Result<()> {
        let sender = seat.of(member);
        let Some(sent) = m.part::<Exchange>(sender).and_then(|other| {
            other
                .alike
                .as_ref()
                .or_else(|| other.plan.sends.get(transfer.block))
        }) else {
            return Ok(());
        };
        let into = transfer.place_of(member)?;
        let goes_as_bytes =
            m.is_dropped(rules::COLLECTIVE_SIGNATURE) && sent.bytes() == into.bytes();
        if goes_as_bytes || sent.signature().matches(into.signature()) {
            return Ok(());
        }
        let calls = [m.call_of(seat), m.call_of(sender)];
        let (sent, received) = (sent.signature(), into.signature());
        let message = format!(
            "rank {} sends {sent} to rank {}, which receives {received}",
            calls[1].rank, calls[0].rank
        );
        m.refuse_at(&calls, rules::COLLECTIVE_SIGNATURE, message)
    }

    /// Receives the block that the counts of the remote group give this process.
    fn take_block_of_peers(&self, m: &mut Machine, seat: Seat, start: &Region) -> Result<()> {
        let from = m.comms.peers(seat.comm);
        let theirs = m.shared_part::<Exchange>(seat.of(from.start));
        let theirs = theirs.as_ref().and_then(|it| it.plan.reduction.as_ref());
        let Some((mine, theirs)) = self.plan.reduction.as_ref().zip(theirs) else {
            return Ok(());
        };
        let rank = m.comms.rank(seat.comm);
        let into = start.items(0, theirs.counts[rank])?;
        let footprint = m.writing(&into)?;
        m.require_free(&footprint)?;
        let reduction = Reduction {
            skip: theirs.counts[..rank].iter().sum::<u64>() * into.datatype.size,
            ..mine.clone()
        };
        let transfer = Transfer {
            from,
            block: 0,
            into,
            each: None,
        };
        if transfer.into.bytes() > 0 {
            let result = self.reduce(m, seat, &reduction, &transfer)?;
            m.unpack(&transfer.into, &result, 0..transfer.into.bytes())?;
        }
        m.release(&footprint);
        Ok(())
    }

    /// The transfers that move data, in the order in which they do.
    fn in_turn(&self, m: &mut Machine) -> Vec<&Transfer> {
        let mut transfers: Vec<_> = self.moving().collect();
        if self
            .plan
            .reduction
            .as_ref()
            .is_some_and(|it| it.is_unordered)
        {
            for place in 0..transfers.len().saturating_sub(1) {
                let next = place + m.chooser.choose(transfers.len() - place);
                transfers.swap(place, next);
            }
        }
        transfers
    }

    /// Whether remark 18 holds of this operation as a rule.
    fn falls_under_remark(&self, m: &mut Machine, seat: Seat) -> bool {
        let is_rule = m.settings.edition >= rules::SYNC_REMARK_18.since
            && !m.is_dropped(rules::SYNC_REMARK_18);
        if !self.plan.dense || !is_rule || m.reads_as(readings::DATA_FLOW_ONLY) {
            return false;
        }
        let Ok(common) = m.shared(seat, |_| Ok(Common::default())) else {
            return false;
        };
        *common.all_positive.get_or_init(|| {
            let all = (0..m.comms.get(seat.comm).members.len())
                .filter_map(|member| m.part::<Exchange>(seat.of(member)));
            all.flat_map(|exchange| &exchange.plan.transfers)
                .all(|transfer| transfer.into.bytes() > 0)
        })
    }
}

impl Part for Exchange {
    fn agree(&self, m: &Machine, seat: Seat, other: Seat) -> Result<()> {
        let Some(theirs) = m.part::<Exchange>(other) else {
            return Ok(());
        };
        let calls = [m.call_of(seat), m.call_of(other)];
        Pair {
            m,
            mine: &self.plan,
            theirs: &theirs.plan,
            calls,
        }
        .check()
    }

    fn check(&self, m: &Machine, seat: Seat) -> Result<()> {
        if self
            .plan
            .reduction
            .as_ref()
            .is_some_and(|reduction| reduction.vector.is_some())
        {
            return Ok(());
        }
        for transfer in &self.plan.transfers {
            if transfer.each.is_none() {
                Exchange::check_sender(m, seat, transfer, transfer.from.start)?;
                continue;
            }
            for member in Exchange::unlike_senders(m, seat, transfer.from.clone()) {
                Exchange::check_sender(m, seat, transfer, member)?;
            }
        }
        Ok(())
    }

    fn needs(&self, m: &Machine, seat: Seat) -> Needs {
        if let Some(rule) = self.plan.synchronizes.filter(|_| self.message.is_some()) {
            return Needs::Peers(rule);
        }
        if self
            .moving()
            .next()
            .is_some_and(|transfer| early::is_decided(m, seat, self, transfer))
        {
            return Needs::Nobody;
        }
        let peers = m.comms.peers(seat.comm);
        let others = peers.len() - usize::from(!m.comms.is_inter(seat.comm));
        if others > 0 && self.moving().any(|transfer| transfer.from == peers) {
            return Needs::Peers(rules::SYNC_DATA_FLOW);
        }
        let mut members: Vec<usize> = self
            .moving()
            .flat_map(|transfer| transfer.from.clone())
            .collect();
        members.retain(|&member| member != seat.member());
        members.sort_unstable();
        members.dedup();
        match members.len() {
            0 => Needs::Nobody,
            len if len == others => Needs::Peers(rules::SYNC_DATA_FLOW),
            _ => Needs::Members(members, rules::SYNC_DATA_FLOW),
        }
    }

    fn waits(&self, m: &mut Machine, seat: Seat) -> Needs {
        match (self.needs(m, seat), self.moving().next()) {
            (Needs::Nobody, Some(transfer)) if early::is_decided(m, seat, self, transfer) => {
                Needs::Members(
                    early::deciders(m, seat, self, transfer),
                    rules::SYNC_DATA_FLOW,
                )
            }
            (Needs::Peers(rule), _)
                if rule == rules::SYNC_DATA_FLOW && self.falls_under_remark(m, seat) =>
            {
                m.mention(rule);
                Needs::Peers(rules::SYNC_REMARK_18)
            }
            (needs, _) => needs,
        }
    }

    fn finish(&self, m: &mut Machine, seat: Seat) -> Result<Done> {
        if let Some((region, rule)) = self
            .plan
            .undefined
            .as_ref()
            .filter(|_| self.message.is_some())
        {
            m.leave_unspecified(region, 0, rule)?;
        }
        if let Some(start) = self.plan.sized_by_peers.as_ref()
            && self.message.is_some()
        {
            self.take_block_of_peers(m, seat, start)?;
        }
        let transfers = self.in_turn(m);
        for (place, &transfer) in transfers.iter().enumerate() {
            let len = transfer.into.bytes();
            if transfer.block_bytes() > m.settings.longest_delivery {
                continue;
            }
            let is_first = || {
                transfers[..place]
                    .iter()
                    .all(|it| it.into.at != transfer.into.at)
            };
            let reduction = self.plan.reduction.as_ref();
            if let Some(reduction) = reduction.filter(|it| !(it.first_overwrites && is_first())) {
                let result = self.reduce(m, seat, reduction, transfer)?;
                m.unpack(&transfer.into, &result, 0..len)?;
                if reduction.identical && !result.is_exact() {
                    m.cite(rules::ALLREDUCE_IDENTICAL);
                    let key = (seat.id(), m.comms.side(seat.comm));
                    m.process()
                        .notes
                        .identical
                        .push((key, transfer.into.clone()));
                }
            } else if transfer.each.is_some() {
                m.mention(rules::COLLECTIVE_SIGNATURE);
                let all = Exchange::gather(m, seat, transfer)?;
                m.unpack(&transfer.into, &all, 0..len)?;
            } else {
                m.mention(rules::COLLECTIVE_SIGNATURE);
                let sender: Rc<Exchange> = m
                    .shared_part(seat.of(transfer.from.start))
                    .expect("the sender has entered");
                let (data, at) = sender.block(transfer.block);
                m.unpack(&transfer.into, data, at..at + len)?;
            }
        }
        Ok(Done::with(Status::default()))
    }

    fn is_fleeting(&self) -> bool {
        self.message.is_some()
    }
}
