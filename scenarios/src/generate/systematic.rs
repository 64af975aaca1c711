//! The fixed set of generated scenarios: every procedure and form against each edge that applies.

use super::calls::Family;
use super::features::{self, Call, Choice, Element, Form, Knob, Op, spell};
use super::pattern::term;
use super::recipe::{Generated, Recipe, Step};
use super::tables;
use crate::Entry;
use itertools::Itertools;
use std::collections::HashSet;

/// Each line is the features of one edge, and `|` makes an edge for each value. An edge is paired
/// with every call and form on which all of its features have an effect. `@N` is the size, if not 3.
const EDGES: &str = "
    large-count
    probe
    probe size=zero
    probe counts=one-silent @4
    probe comm=inter @4
    @1
    size=few @8
    size=zero|empty|empty-at-even|kib2|kib64
    size=zero ignored=null
    size=few counts=ragged|sparse|sparse-empty @5
    counts=sparse displs=negative|shuffled|far-if-empty @4
    in-place
    in-place @1
    in-place uneven
    in-place size=kib2 root=last
    in-place counts=sparse @4
    in-place recv-layout=offset|vector
    in-place bottom=recv
    in-place displs=in-types
    in-place ignored=null
    root=last ignored=null|junk
    comm=shuffled size=kib2
    layout=vector|offset|negative-stride|negative-extent
    layout=whole size=kib12
    recv-layout=vector|negative-offset|column
    layout=subarray recv-layout=padded uneven
    bottom=send|recv
    element=record|double-int
    layout=vector freed-early
    repeat=new-data
    op=user-compose size=few @5
    op=user-compose root=last size=kib2
    op=user-add layout=offset|negative-offset|vector|negative-extent
    op=user-add layout=vector freed-early
    op=minloc values=ties size=few @4
    element=double values=rounding size=dozens @5
    comm=inter-lopsided
    comm=inter-shuffled size=few @5
    comm=inter ignored=null
    comm=inter size=zero
    comm=inter op=user-compose @5
    comm=inter counts=sparse @5
";

/// The edges of the steps on a topology, besides those above.
const TOPOLOGY_EDGES: &str = "
    periodic=all @1
    periodic=all @2
    periodic=all counts=ragged @2
    dims=two periodic=mixed @6
    dims=zero
    dims=three subgrid @8
    reorder @4
    smaller
    topology=graph edges=double|loops|star
    topology=adjacent edges=one-way|double|none
    topology=adjacent edges=random weights short-arrays @4
    topology=adjacent edges=double counts=ragged
    topology=adjacent|graph parent=cart
    topology=dist-graph edges=random weights @4
    nodes=prime|prime-square|smooth|large
    nodes=smooth fixed-dims
";

const FILE_EDGES: &str = "
    large-count
    probe
    etype @1
    size=zero|empty|kib64
    size=few counts=sparse @4
    size=few etype place=inside|across-end|past-end
    size=few filetype=vector place=across-end @1
    size=few views=interleaved place=across-end
    size=few layout=vector place=across-end @1
    layout=vector|offset
    bottom=send
    size=dozens filetype=vector|empty-blocks filled
    size=dozens filetype=hindexed file-inner=subarray
    size=dozens views=interleaved hints=small-buffers
    size=few datarep=external32
    size=few datarep=external32 layout=vector filetype=padded @1
    place=gigabytes @1
    atomic race size=dozens filetype=vector
    mode=append|sequential
    whence=current|end
    whence=end filetype=padded|subarray filled
    whence=end place=megabytes
    also-open=same-file
";

/// The edges of the communicators that one collective is tried on.
const COMMUNICATOR_EDGES: &str = "
    comm=dup|reversed|alone|halves|subset|create|create-group @4
    derive=dup-with-info|idup|idup-with-info|split-off-leaders|create
    comm=inter derive=dup|idup|split|split-off-leaders|create @4
    comm=inter-shuffled merged @5
    form=nonblocking completion=test|waitall|testall|waitany|testany|waitsome|testsome
    form=persistent startall
";

/// Calls that have edges of their own and no others, and those edges.
const OWN_EDGES: &[(Call, &str)] = &[
    (Call::Message, "
        send-mode=standard|synchronous|buffered|ready|buffered-by-comm turns=up
        send-mode=standard|synchronous|buffered|ready turns=up large-count
        send-mode=buffered|buffered-by-comm flushes turns=up
        send-mode=synchronous|buffered|ready size=kib64
        receive=persistent|improbe turns=up
        receive=persistent|improbe turns=up large-count
        receive=persistent repeat=new-data
        receive=blocking|probe|iprobe|mprobe|improbe wildcard roomy
        packed=send|recv|both layout=vector size=few
        cancels turns=up
        receive=posted|persistent|probe|mprobe|improbe open-ends
    "),
    (Call::Replace, "
        turns=up
        turns=up large-count
        recv-layout=vector size=kib64
        @1
    "),
    (Call::Halo, "
        periodic=all size=dozens repeat=new-data @4
        periodic=all @2
    "),
    (Call::Dup, "
        turns=up
        turns=up with-info
        comm=inter turns=up @4
    "),
    (Call::Construct, "constructor=split|create|create-group|split-type|cart|dist-graph listens"),
    (Call::Churn, "
        object=dup|idup|collective|message age=hundreds hoarded @2
        object=dup|idup|split|cart age=thousands @1
    "),
    (Call::Pack, "
        layout=vector|offset|negative-stride recv-layout=interior size=dozens @1
        datarep=external32 element=double layout=vector size=few @1
        turns=up
    "),
    (Call::Decode, "layout=vector|hindexed|struct|subarray|darray|dup inner=vector @1"),
    (Call::GiantType, "
        giant=contiguous|vector|hvector|indexed|hindexed|hindexed-block|struct|subarray|darray element=char @1
        giant=contiguous|vector|hvector|indexed|hindexed|hindexed-block|struct|subarray|darray large-count @1
    "),
    (Call::Attributes, "
        turns=up
        freed-early holder=comm|datatype
    "),
    (Call::Handlers, "freed-early turns=up"),
    (Call::Dataset, "
        selection=rows|subarray|darray|hyperslab|points|spans|chunks|records size=dozens staging=ghosts @4
        selection=hyperslab idle=no-count|byte-view|empty-view @4
        selection=subarray place=gigabytes independent @2
    "),
    (Call::Tree, "depth=two|three carrier=pack|external|copy|message|bcast size=few @2"),
    (Call::TreeView, "depth=two|three size=few @2"),
    (Call::Refused, "mode=read-only|write-only"),
];

/// The edges of a collective access under ROMIO's persistent file realms, which is code of its own.
/// Each has these hints too, without which a small access is not aggregated.
const REALM_HINTS: &str = "cb-pfr=on cb-read=on cb-write=on";
const REALM_EDGES: [&str; 6] = [
    "size=dozens",
    "size=dozens views=interleaved cb-nodes=two cb-config-list=all",
    "size=dozens filetype=vector filled cb-buffer-size=small",
    "size=dozens layout=vector views=interleaved cb-alltoall=on",
    "size=dozens layout=vector cb-alltoall=off cb-fr-type=bytes",
    "size=dozens filetype=vector cb-fr-type=file-size cb-fr-alignment=small cb-ds-threshold=small",
];

/// The edges at which each rank makes a call before the next enters it. They suit all calls.
const LOCAL_EDGES: &str = "
    turns=up
    turns=up large-count
    turns=up startall
";

struct Edge {
    ranks: u32,
    features: Vec<(Knob, u8)>,
}

fn edges(lines: &str) -> Vec<Edge> {
    let of_line = |line: &str| {
        let (terms, ranks) = line.split_once('@').unwrap_or((line, "3"));
        let ranks = ranks.parse().expect("a size follows the @");
        let values = |word: &str| {
            let (knob, values) = term(word).unwrap_or_else(|error| panic!("{error}"));
            values.into_iter().map(|value| (knob, value)).collect_vec()
        };
        let each = terms
            .split_whitespace()
            .map(values)
            .multi_cartesian_product();
        each.map(|features| Edge { ranks, features }).collect_vec()
    };
    lines
        .lines()
        .filter(|line| !line.trim().is_empty())
        .flat_map(of_line)
        .collect()
}

/// The id and the program of one call and form at an edge, if all of that has an effect.
fn entry(call: Call, form: Form, edge: &Edge) -> Option<(String, Generated)> {
    let mut step = Step {
        seed: 1,
        ..Step::PLAIN
    }
    .with(form);
    for &(knob, value) in &edge.features {
        step.features[knob] = value;
    }
    let setup = step;
    let program = Recipe {
        ranks: edge.ranks,
        setup,
        steps: vec![step.with(call)],
    }
    .print();
    let took_effect = |knob: Knob| {
        program
            .recipe
            .parts()
            .any(|part| part.features[knob] == step.features[knob])
    };
    let name = |knob: Knob, value: u8| spell(knob, value).split('=').next_back().map(str::to_owned);
    let words = edge
        .features
        .iter()
        .map(|&(knob, value)| spell(knob, value))
        .collect_vec();
    let edge_name = if words.is_empty() {
        "plain".into()
    } else {
        words.join("+")
    };
    let id = format!(
        "systematic/{}/{}/{edge_name}",
        name(Call::KNOB, call.index())?,
        name(Form::KNOB, form.index())?
    );
    let suffix = if edge.ranks == 3 {
        String::new()
    } else {
        format!("+ranks={}", edge.ranks)
    };
    features::turned(&step.features)
        .all(took_effect)
        .then(|| (id + &suffix, program))
}

/// Scenarios with ids such as `systematic/gatherv/persistent/in-place`. Those with `probe` in
/// their id have labelled calls, for a hold.
pub fn systematic() -> Vec<Entry> {
    let entry = |(id, program): (String, Generated)| Entry {
        id,
        text: program.text.into(),
        opt_in: false,
    };
    let edges = entries().into_iter().chain(realm_entries()).map(entry);
    edges.chain(tables::operations()).collect()
}

/// A hunt does not begin with these, since it steers around their hint wherever ROMIO reads it.
fn realm_entries() -> Vec<(String, Generated)> {
    let lines = REALM_EDGES.map(|line| format!("{line} {REALM_HINTS}"));
    let edges = edges(&lines.join("\n"));
    let pairs = edges
        .iter()
        .cartesian_product([Call::WriteAll, Call::ReadAll]);
    let entries = pairs.filter_map(|(edge, call)| entry(call, Form::Blocking, edge));
    entries.collect()
}

pub(super) fn edge_recipes() -> Vec<Recipe> {
    let programs = entries().into_iter();
    programs.map(|(_, program)| program.recipe).collect()
}

fn entries() -> Vec<(String, Generated)> {
    let plain = || Edge {
        ranks: 3,
        features: Vec::new(),
    };
    let common = [plain()]
        .into_iter()
        .chain(edges(EDGES))
        .chain(edges(TOPOLOGY_EDGES))
        .collect_vec();
    let on_files = [plain()].into_iter().chain(edges(FILE_EDGES)).collect_vec();
    let mut entries = Vec::new();
    let has_own = |call: &&Call| OWN_EDGES.iter().any(|(owner, _)| owner == *call);
    let calls = Call::ALL[1..].iter().filter(|call| !has_own(call));
    for (&call, &form) in calls.clone().cartesian_product(Form::ALL) {
        let edges = if call.family() == Family::Io {
            &on_files
        } else {
            &common
        };
        entries.extend(edges.iter().filter_map(|edge| entry(call, form, edge)));
    }
    for edge in edges(COMMUNICATOR_EDGES) {
        entries.extend(
            [Call::Allreduce, Call::CommQueries]
                .map(|call| entry(call, Form::Blocking, &edge))
                .into_iter()
                .flatten(),
        );
    }
    for (&op, &element) in Op::ALL.iter().cartesian_product(Element::ALL) {
        let values = [
            (Op::KNOB, op.index()),
            (Element::KNOB, element.index()),
            (features::Size::KNOB, features::Size::Dozens.index()),
        ];
        let mut edge = Edge {
            ranks: 2,
            features: values.to_vec(),
        };
        let usual = entry(Call::Allreduce, Form::Blocking, &edge);
        edge.features
            .push((features::Values::KNOB, features::Values::Extreme.index()));
        entries.extend(entry(Call::Allreduce, Form::Blocking, &edge).or(usual));
    }
    for &layout in features::Layout::ALL {
        let edge = Edge {
            ranks: 1,
            features: vec![
                (features::Layout::KNOB, layout.index()),
                (features::LARGE_COUNT, 1),
            ],
        };
        entries.extend(entry(Call::TypeQueries, Form::Blocking, &edge));
    }
    let others = calls.map(|&call| (call, LOCAL_EDGES));
    for (call, lines) in OWN_EDGES.iter().copied().chain(others) {
        for (edge, &form) in edges(lines).iter().cartesian_product(Form::ALL) {
            entries.extend(entry(call, form, edge));
        }
    }
    let mut seen = HashSet::new();
    entries.retain(|(_, program)| seen.insert(program.text.clone()));
    entries
}
