//! The hints of a file: every one that ROMIO or OMPIO reads on a Unix file system.

use crate::generate::features::{
    self, Call, CbAlltoall, CbBufferSize, CbConfigList, CbDsThreshold, CbFrAlignment, CbFrType,
    CbNodes, CbPfr, CbRead, CbWrite, Choice, CollectiveBuffering, DsRead, DsWrite, Hints, HintsAt,
    IndRdBufferSize, IndWrBufferSize, Knob, MinFdomainSize, NoIndepRw, OtherHints, RelaxedOrdering,
    StripingFactor, StripingUnit, SynchronizedFlush,
};
use crate::generate::print::script::{Script, say};
use itertools::Itertools;

const NONE: &str = "MPI_INFO_NULL";
const SWITCH: &[&str] = &["enable", "disable"];

/// A knob, a key, and the hint for each value of the knob but the plain one.
const HINTS: &[(Knob, &str, &[&str])] = &[
    (
        CbBufferSize::KNOB,
        "cb_buffer_size",
        &["4096", "256", "101"],
    ),
    (CbNodes::KNOB, "cb_nodes", &["1", "2", "3", "100"]),
    (
        CbConfigList::KNOB,
        "cb_config_list",
        &["*:*", "*:2", "*", "nowhere:2,elsewhere:0,*:*"],
    ),
    (
        CollectiveBuffering::KNOB,
        "collective_buffering",
        &["true", "false"],
    ),
    (CbRead::KNOB, "romio_cb_read", SWITCH),
    (CbWrite::KNOB, "romio_cb_write", SWITCH),
    (DsRead::KNOB, "romio_ds_read", SWITCH),
    (DsWrite::KNOB, "romio_ds_write", SWITCH),
    (IndRdBufferSize::KNOB, "ind_rd_buffer_size", &["256", "101"]),
    (IndWrBufferSize::KNOB, "ind_wr_buffer_size", &["256", "101"]),
    (CbAlltoall::KNOB, "romio_cb_alltoall", SWITCH),
    (CbPfr::KNOB, "romio_cb_pfr", SWITCH),
    (CbFrType::KNOB, "romio_cb_fr_type", &["-1", "64"]),
    (
        CbFrAlignment::KNOB,
        "romio_cb_fr_alignment",
        &["64", "4096"],
    ),
    (CbDsThreshold::KNOB, "romio_cb_ds_threshold", &["2"]),
    (
        MinFdomainSize::KNOB,
        "romio_min_fdomain_size",
        &["64", "1048576"],
    ),
    (StripingUnit::KNOB, "striping_unit", &["64", "1048576"]),
    (StripingFactor::KNOB, "striping_factor", &["4"]),
    (NoIndepRw::KNOB, "romio_no_indep_rw", &["true"]),
    (
        SynchronizedFlush::KNOB,
        "romio_synchronized_flush",
        &["enable"],
    ),
    (
        RelaxedOrdering::KNOB,
        "OMPIO_SHAREDFP_RELAXED_ORDERING",
        &["true"],
    ),
    (OtherHints::KNOB, "start_iodevice", &["0"]),
    (OtherHints::KNOB, "access_style", &["random"]),
    (OtherHints::KNOB, "cb_block_size", &["1024"]),
    (
        OtherHints::KNOB,
        "mpi_assert_memory_alloc_kinds",
        &["mpi,system"],
    ),
];

/// The hints that are given together under one name.
fn bundle(hints: Hints) -> &'static [(&'static str, &'static str)] {
    match hints {
        Hints::None => &[],
        Hints::SmallBuffers => &[
            ("cb_buffer_size", "96"),
            ("ind_rd_buffer_size", "96"),
            ("ind_wr_buffer_size", "96"),
        ],
        Hints::Aggregators => &[
            ("cb_nodes", "2"),
            ("cb_config_list", "*:*"),
            ("cb_buffer_size", "4096"),
        ],
        Hints::Collective => &[
            ("romio_cb_read", "enable"),
            ("romio_cb_write", "enable"),
            ("collective_buffering", "true"),
        ],
        Hints::Independent => &[
            ("romio_cb_read", "disable"),
            ("romio_cb_write", "disable"),
            ("collective_buffering", "false"),
        ],
        Hints::Sieving => &[("romio_ds_read", "enable"), ("romio_ds_write", "enable")],
        Hints::NoSieving => &[("romio_ds_read", "disable"), ("romio_ds_write", "disable")],
    }
}

/// Two hints are promises, and are given only by a program that keeps them.
fn is_kept(s: &Script, knob: Knob, calls: &[Call]) -> bool {
    use Call::*;
    let is_collective = |call: &Call| {
        matches!(
            call,
            ReadAtAll | ReadAll | WriteAtAll | WriteAll | Dataset | SetView | Reopen
        )
    };
    match knob {
        NoIndepRw::KNOB => {
            let mut steps = s.recipe.steps.iter();
            calls.iter().all(is_collective)
                && steps.all(|it| it.features[features::INDEPENDENT] == 0)
        }
        // It gives up the shared pointer.
        RelaxedOrdering::KNOB => {
            calls
                .iter()
                .all(|call| is_collective(call) || matches!(call, ReadAt | Read | WriteAt | Write))
                && s.step().get::<features::Mode>() != features::Mode::Append
                && s.step().get::<features::AlsoOpen>() != features::AlsoOpen::SameFile
        }
        _ => true,
    }
}

/// The hints of a program, and the call that gets them.
pub(super) struct Given {
    info: String,
    at: HintsAt,
    is_echoed: bool,
}

impl Given {
    /// `calls` are the steps on the file.
    pub fn new(s: &mut Script, calls: &[Call]) -> Given {
        let mut pairs = bundle(s.pick()).to_vec();
        for &(knob, key, values) in HINTS {
            let is_free = pairs.iter().all(|(given, _)| *given != key);
            let value = s.step().features[knob];
            if value != 0 && is_free && is_kept(s, knob, calls) && s.has(knob) {
                pairs.push((key, values[usize::from(value) - 1]));
            }
        }
        let spelled = pairs
            .iter()
            .map(|(key, value)| format!("\"{key}\": \"{value}\""));
        Given {
            info: if pairs.is_empty() {
                NONE.into()
            } else {
                format!("{{{}}}", spelled.format(", "))
            },
            at: s.pick_if(|_| !pairs.is_empty()),
            is_echoed: s.has(features::ECHOED_HINTS),
        }
    }

    pub fn are_any(&self) -> bool {
        self.info != NONE
    }

    fn at(&self, call: HintsAt) -> &str {
        if self.at == call { &self.info } else { NONE }
    }

    pub fn at_open(&self) -> &str {
        self.at(HintsAt::Open)
    }

    pub fn go_with_views(&self) -> bool {
        self.at == HintsAt::SetView
    }

    pub fn at_view(&self) -> &str {
        if self.is_echoed && !self.go_with_views() {
            "used"
        } else {
            self.at(HintsAt::SetView)
        }
    }

    pub fn after_open(&self, s: &mut Script) {
        if self.at == HintsAt::SetInfo {
            say!(s, "MPI_File_set_info(fh, {})", self.info);
        }
        if self.is_echoed {
            say!(
                s,
                "used = MPI_File_get_info(fh); MPI_File_set_info(fh, used)"
            );
        }
    }
}

#[test]
fn each_value_of_a_knob_has_its_hint() {
    for &(knob, key, values) in HINTS {
        assert_eq!(
            features::knobs()[knob].values.len(),
            values.len() + 1,
            "{key}"
        );
    }
}
