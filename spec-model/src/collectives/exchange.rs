//! A collective in progress. Matching, results and who has to wait are all computed from its
//! transfers.

use super::agreement::Pair;
use super::prefixes::Prefixes;
use super::{Origins, Plan, Reduction, Shares, Transfer, arithmetic, concrete, early};
use crate::machine::{Done, Footprint, Machine, Needs, Op, Part, Region, Result, Seat, Status};
use crate::standard::readings;
use crate::standard::rules;
use crate::typemaps::Signature;
use crate::values::data::Data;
use smallvec::SmallVec;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

/// A plan with the data that it sends: all blocks, and where each of its sends starts. The
/// initialization of a persistent collective has none.
pub(super) struct Exchange {
    pub plan: Rc<Plan>,
    message: Option<(Data, Starts)>,
    /// One block, if all have its count and datatype. With thousands of ranks, looking each up
    /// in its sender's list is what takes the time.
    alike: Option<Region>,
    /// At the first member of a group that has entered in full, see [`Exchange::unlike_senders`].
    unlike: OnceCell<Box<[usize]>>,
}

type Starts = SmallVec<[u64; 2]>;

/// What the members of one operation work out only once.
#[derive(Default)]
pub(super) struct Common {
    all_positive: OnceCell<bool>,
    /// See [`early::deciders`].
    pub spared: OnceCell<usize>,
    order: OnceCell<concrete::Order>,
    last_result: RefCell<Option<(Operands, Rc<Data>)>>,
    prefixes: RefCell<Prefixes>,
}

/// The blocks, and the bytes that are taken of each or of all together.
type Operands = (Origins, Range<u64>);

impl Exchange {
    pub fn new(plan: Rc<Plan>, message: Option<(Data, Starts)>) -> Exchange {
        let is_like =
            |a: &Region, b: &Region| a.count == b.count && Rc::ptr_eq(&a.datatype, &b.datatype);
        let mut alike = plan
            .sends
            .first()
            .filter(|first| plan.sends.iter().all(|block| is_like(block, first)))
            .cloned();
        match (&mut alike, &plan.shares) {
            (Some(all), Some(Shares::Equal { each, .. })) => all.count = *each,
            (_, Some(_)) => alike = None,
            (_, None) => {}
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
        let mut starts = Starts::with_capacity(plan.sends.len());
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
        let start = match &self.alike {
            Some(each) => block as u64 * each.bytes(),
            None => match &self.plan.shares {
                Some(shares) => shares.start(block) * self.plan.sends[0].datatype.size,
                None => starts[block],
            },
        };
        (data, start)
    }

    /// What a block is sent as, if there is one.
    fn signature_of(&self, block: usize) -> Option<Signature<'_>> {
        if let Some(each) = &self.alike {
            return Some(each.signature());
        }
        match &self.plan.shares {
            Some(shares) => (block < shares.len()).then(|| Signature {
                count: shares.count(block),
                of: &self.plan.sends[0].datatype,
            }),
            None => self.plan.sends.get(block).map(Region::signature),
        }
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
        if let Some(result) = common
            .prefixes
            .borrow_mut()
            .result(m, seat, reduction, transfer)?
        {
            return Ok(result);
        }
        // Members that have not entered are left out only where the others decide the result.
        let senders: Vec<Rc<Exchange>> = transfer
            .from
            .members()
            .filter_map(|member| m.shared_part(seat.of(member)))
            .collect();
        let mut own = Data::default();
        if reduction.accumulates {
            m.pack(&transfer.into, &mut own)?;
        }
        let block = transfer.from.get(0).block;
        let incoming = senders
            .iter()
            .map(|sender| sender.block(block))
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

    /// The blocks of a transfer that lie side by side.
    fn gather(m: &Machine, seat: Seat, transfer: &Transfer) -> Result<Data> {
        let mut all = Data::default();
        for (place, origin) in transfer.from.iter().enumerate() {
            let sender = m.part::<Exchange>(seat.of(origin.member));
            let (data, at) = sender.expect("the sender has entered").block(origin.block);
            all.append(data, at..at + transfer.signature_of(place).bytes());
            if place == 0 {
                all.bytes.reserve(transfer.into.bytes() - all.len());
            }
        }
        m.require_room(all.held())?;
        Ok(all)
    }

    /// The same from a whole group. In an allgather all members get the same.
    fn gather_once(m: &mut Machine, seat: Seat, transfer: &Transfer) -> Result<Rc<Data>> {
        let common = m.shared(seat, |_| Ok(Common::default()))?;
        let key = (transfer.from.clone(), 0..transfer.into.bytes());
        let mut last = common.last_result.borrow_mut();
        if let Some((_, result)) = last.as_ref().filter(|(known, _)| *known == key) {
            return Ok(result.clone());
        }
        let all = Exchange::gather(m, seat, transfer)?;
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
            Some(first) if m.is_full(seat) => first.unlike.get_or_init(|| find().into()).to_vec(),
            _ => find(),
        }
    }

    /// Checks that one block of a transfer is sent as it is received.
    fn check_sender(m: &Machine, seat: Seat, transfer: &Transfer, place: usize) -> Result<()> {
        let origin = transfer.from.get(place);
        let sender = seat.of(origin.member);
        let theirs = m.part::<Exchange>(sender);
        let Some(sent) = theirs.and_then(|it| it.signature_of(origin.block)) else {
            return Ok(());
        };
        let received = transfer.signature_of(place);
        let goes_as_bytes =
            m.is_dropped(rules::COLLECTIVE_SIGNATURE) && sent.bytes() == received.bytes();
        if goes_as_bytes || sent.matches(received) {
            return Ok(());
        }
        let calls = [m.call_of(seat), m.call_of(sender)];
        let message = format!(
            "rank {} sends {sent} to rank {}, which receives {received}",
            calls[1].rank, calls[0].rank
        );
        m.refuse_at(&calls, rules::COLLECTIVE_SIGNATURE, message)
    }

    /// Receives the block that the counts of the remote group give this process.
    fn take_block_of_peers(&self, m: &mut Machine, seat: Seat, start: &Region) -> Result<()> {
        let members = m.comms.peers(seat.comm);
        let theirs = m.shared_part::<Exchange>(seat.of(members.start));
        let counts = theirs
            .as_ref()
            .and_then(|it| it.plan.reduction.as_ref()?.counts.as_ref());
        let Some((mine, counts)) = self.plan.reduction.as_ref().zip(counts) else {
            return Ok(());
        };
        let rank = m.comms.rank(seat.comm);
        let into = start.items(0, counts.count(rank))?;
        let footprint = m.writing(&into)?;
        m.require_free(&footprint)?;
        let reduction = Reduction {
            skip: counts.start(rank) * into.datatype.size,
            ..Reduction::clone(mine)
        };
        let transfer = Transfer {
            from: Origins::Members { members, block: 0 },
            into,
            shares: None,
        };
        if transfer.into.bytes() > 0 {
            let result = self.reduce(m, seat, &reduction, &transfer)?;
            m.unpack(&transfer.into, &result, 0..transfer.into.bytes())?;
        }
        m.release(&footprint);
        Ok(())
    }

    /// The transfers that move data, in the order in which they do.
    fn in_turn(&self, m: &mut Machine) -> SmallVec<[&Transfer; 8]> {
        let mut transfers = SmallVec::new();
        self.moving().for_each(|transfer| transfers.push(transfer));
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
            let check = |place| Exchange::check_sender(m, seat, transfer, place);
            match (transfer.from.range(), &transfer.shares) {
                (Some(group), Some(Shares::Equal { .. })) => {
                    let unlike = Exchange::unlike_senders(m, seat, group.clone());
                    unlike
                        .iter()
                        .try_for_each(|member| check(member - group.start))?;
                }
                _ => (0..transfer.from.len()).try_for_each(check)?,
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
        if others > 0
            && self
                .moving()
                .any(|transfer| transfer.from.range() == Some(peers.clone()))
        {
            return Needs::Peers(rules::SYNC_DATA_FLOW);
        }
        let is_scan = self.plan.reduction.as_ref().is_some_and(|it| it.is_scan);
        if is_scan && self.moving().next().is_some() {
            return match seat.member() {
                0 => Needs::Nobody,
                lower if lower == others => Needs::Peers(rules::SYNC_DATA_FLOW),
                _ => Needs::Lower(rules::SYNC_DATA_FLOW),
            };
        }
        let mut members = SmallVec::<[usize; 8]>::new();
        for transfer in self.moving() {
            for member in transfer.from.members().filter(|&it| it != seat.member()) {
                members.push(member);
            }
        }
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
                    early::deciders(m, seat, self, transfer).into(),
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
            .as_deref()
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
            } else if transfer.shares.is_some() {
                m.mention(rules::COLLECTIVE_SIGNATURE);
                if transfer.from.range().is_some() {
                    let all = Exchange::gather_once(m, seat, transfer)?;
                    m.unpack(&transfer.into, &all, 0..len)?;
                } else {
                    let all = Exchange::gather(m, seat, transfer)?;
                    m.unpack(&transfer.into, &all, 0..len)?;
                }
            } else {
                m.mention(rules::COLLECTIVE_SIGNATURE);
                let origin = transfer.from.get(0);
                let sender: Rc<Exchange> = m
                    .shared_part(seat.of(origin.member))
                    .expect("the sender has entered");
                let (data, at) = sender.block(origin.block);
                m.unpack(&transfer.into, data, at..at + len)?;
            }
        }
        Ok(Done::with(Status::default()))
    }

    fn is_fleeting(&self) -> bool {
        self.message.is_some()
    }
}
