//! The settings of ROMIO. It has no control variables, but reads defaults for its hints from the
//! file that `ROMIO_HINTS` names.

use super::{Forced, SEGMENT, Tuning, is_aggregated};
use crate::library;
use anyhow::{Context, Result};
use mpiref_spec_model::procedures::Procedure;
use std::fs;

/// Two-phase I/O always: by one aggregator, by all ranks in many rounds, by two, and by three in
/// domains that end with stripes. And then never.
const COLLECTIVE: [Tuning; 5] = [
    &[("romio_cb_read", "enable"), ("romio_cb_write", "enable")],
    &[
        ("romio_cb_read", "enable"),
        ("romio_cb_write", "enable"),
        ("cb_config_list", "*:*"),
        ("cb_buffer_size", SEGMENT),
    ],
    &[
        ("romio_cb_read", "enable"),
        ("romio_cb_write", "enable"),
        ("cb_config_list", "*:2"),
    ],
    &[
        ("romio_cb_read", "enable"),
        ("romio_cb_write", "enable"),
        ("cb_config_list", "*:3"),
        ("striping_unit", "64"),
        ("cb_buffer_size", SEGMENT),
    ],
    &[("romio_cb_read", "disable"), ("romio_cb_write", "disable")],
];

/// Data sieving never, and in many rounds.
const INDEPENDENT: [Tuning; 2] = [
    &[("romio_ds_read", "disable"), ("romio_ds_write", "disable")],
    &[
        ("ind_rd_buffer_size", SEGMENT),
        ("ind_wr_buffer_size", SEGMENT),
    ],
];

fn is_access(procedure: &Procedure) -> bool {
    procedure.access().is_some()
}

/// The file outlasts the run, so that the command which repeats a failure works.
fn with_hints(hints: Tuning, affects: fn(&Procedure) -> bool) -> Result<Forced> {
    let pairs = hints.iter().map(|(key, value)| format!("{key}={value}"));
    let name = pairs.collect::<Vec<_>>().join(",");
    let folder = library::hints_folder().context("there is no home directory for ROMIO's hints")?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let path = folder.join(name.replace('*', "all"));
    let text = name.replace('=', " ").replace(',', "\n") + "\n";
    mpiref_reports::write_atomically(&path, text.as_bytes())?;
    let path = path.to_str().context("the home directory is not UTF-8")?;
    let mut forced = Forced::new(name, &[("ROMIO_HINTS", path)], affects);
    forced.needs.little_data = hints.iter().any(|&(_, value)| value == SEGMENT);
    Ok(forced)
}

pub(super) fn settings() -> Result<Vec<Forced>> {
    let collective = COLLECTIVE.map(|hints| with_hints(hints, is_aggregated));
    let independent = INDEPENDENT.map(|hints| with_hints(hints, is_access));
    collective.into_iter().chain(independent).collect()
}
