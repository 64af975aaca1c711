//! Section 14.3: what an etype and a filetype have to be like, and the view that they make.

use super::representation::Representation;
use super::tiling::View;
use crate::machine::args::MPI_File_set_view;
use crate::machine::{Machine, Result};
use crate::program::{ElementRun, address};
use crate::settings::limits;
use crate::standard::constants::{MODE_RDONLY, MODE_SEQUENTIAL};
use crate::standard::platform::{Basic, Platform};
use crate::standard::{readings, rules};
use crate::typemaps::{Datatype, Signature};
use std::ops::Range;

fn check_addresses(m: &Machine, name: &str, datatype: &Datatype) -> Result<()> {
    let mut bounds = datatype.span.iter().chain(&datatype.markers);
    let has_address =
        bounds.any(|&(low, high)| address::split(low).or(address::split(high)).is_some());
    m.require(!has_address, rules::VIEW_FILETYPE, || {
        format!("{name} holds addresses, or is larger than any file")
    })
}

/// Displacements are not negative and do not decrease. In a file that is open for writing, no two
/// entries overlap.
fn check_order(
    m: &Machine,
    name: &str,
    runs: &[ElementRun],
    platform: &Platform,
    writable: bool,
) -> Result<()> {
    let first = runs.first().map_or(0, |run| run.offset);
    m.require(first >= 0, rules::VIEW_FILETYPE, || {
        format!("{name} has the negative displacement {first}")
    })?;
    for pair in runs.windows(2) {
        let end = pair[0].bytes(platform).end;
        let next = pair[1].offset;
        let last = end - platform.size(pair[0].basic) as i64;
        m.require(next >= last, rules::VIEW_FILETYPE, || {
            format!("in {name}, displacement {next} follows {last}")
        })?;
        m.require(next >= end || !writable, rules::VIEW_OVERLAP, || {
            format!("{name} shows byte {next} twice, in a file that is open for writing")
        })?;
    }
    Ok(())
}

/// Whether the filetype's runs are those of whole etypes that stand whole extents apart.
fn is_made_of(etype: &Datatype, runs: &[ElementRun], platform: &Platform) -> bool {
    let unit = etype.layout(platform).runs;
    let extent = etype.extent();
    let on_grid = |origin: i64| origin.checked_rem(extent) == Some(0);
    if let [only] = unit[..]
        && etype.size as i64 == extent
    {
        let whole = |run: &ElementRun| (run.bytes(platform).end - run.offset) % extent == 0;
        return runs
            .iter()
            .all(|run| on_grid(run.offset - only.offset) && whole(run));
    }
    let elements = |runs: &[ElementRun]| -> Vec<i64> {
        runs.iter()
            .flat_map(|run| {
                run.bytes(platform)
                    .step_by(platform.size(run.basic) as usize)
            })
            .collect()
    };
    let unit = elements(&unit);
    elements(runs).chunks(unit.len()).all(|copy| {
        on_grid(copy[0] - unit[0])
            && copy
                .iter()
                .zip(&unit)
                .all(|(at, own)| at - own == copy[0] - unit[0])
    })
}

/// An etype has data, and its displacements increase.
fn check_etype(m: &Machine, etype: &Datatype, platform: &Platform, writable: bool) -> Result<()> {
    m.require(
        etype.size > 0 && etype.extent() > 0,
        rules::VIEW_FILETYPE,
        || "etype is empty, or has no positive extent",
    )?;
    let runs = etype.layout(platform).runs;
    check_order(m, "etype", &runs, platform, writable)?;
    for pair in runs.windows(2) {
        let last = pair[0].bytes(platform).end - platform.size(pair[0].basic) as i64;
        m.require(
            pair[1].offset > last || m.reads_as(readings::ETYPE_MAY_REPEAT),
            rules::VIEW_FILETYPE,
            || format!("etype has the displacement {last} twice"),
        )?;
    }
    Ok(())
}

/// A filetype is made of whole etypes, and its holes of whole extents of the etype.
fn check_copies(
    m: &Machine,
    etype: &Datatype,
    filetype: &Datatype,
    runs: &[ElementRun],
    platform: &Platform,
) -> Result<()> {
    let copies = Signature {
        count: filetype.size / etype.size,
        of: etype,
    };
    let types_fit = etype.uniform == Some(Basic::Byte)
        || copies.matches(Signature {
            count: 1,
            of: filetype,
        });
    m.require(
        filetype.size.is_multiple_of(etype.size) && types_fit,
        rules::VIEW_FILETYPE,
        || "filetype is not made of whole etypes",
    )?;
    let holes_fit = is_made_of(etype, runs, platform) && filetype.extent() % etype.extent() == 0;
    m.require(holes_fit, rules::VIEW_FILETYPE, || {
        format!(
            "filetype has a hole that is no multiple of {} bytes, the extent of etype in the file",
            etype.extent()
        )
    })
}

/// The bytes that a filetype shows, joined where they adjoin, each range with how many come before it.
fn shown(runs: &[ElementRun], platform: &Platform) -> Vec<(u64, Range<u64>)> {
    let mut ranges: Vec<(u64, Range<u64>)> = Vec::new();
    let mut before = 0;
    for run in runs {
        let Range { start, end } = run.bytes(platform);
        match ranges.last_mut() {
            Some((_, last)) if last.end == start as u64 => last.end = end as u64,
            _ => ranges.push((before, start as u64..end as u64)),
        }
        before += (end - start) as u64;
    }
    ranges
}

/// Whether a second copy of a filetype would keep the order that [`check_order`] asks for.
fn may_repeat(runs: &[ElementRun], extent: i64, platform: &Platform, writable: bool) -> bool {
    let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
        return false;
    };
    let end = last.bytes(platform).end;
    let earliest = if writable {
        end
    } else {
        end - platform.size(last.basic) as i64
    };
    extent > 0 && first.offset + extent >= earliest
}

/// The view that a call asks for, without its displacement.
pub(super) fn view(
    m: &mut Machine,
    a: &MPI_File_set_view,
    handle: usize,
    representation: Representation,
) -> Result<View> {
    let given = [m.committed(a.etype)?, m.committed(a.filetype)?];
    check_addresses(m, "etype", &given[0])?;
    check_addresses(m, "filetype", &given[1])?;
    let writable = !m.files().open_of(handle).has(MODE_RDONLY);

    // In the file, the types have the sizes of its representation (14.5.1).
    let mut platform = representation.platform(m.platform());
    for datatype in &given {
        super::conversions::learn_sizes(m, representation, datatype, &mut platform)?;
    }
    let etype = given[0].rebuilt(&platform)?;
    let filetype = given[1].rebuilt(&platform)?;
    let layout = filetype.layout(&platform).runs;
    m.spend(if etype.is_predefined() {
        32 * layout.len() as u64
    } else {
        8 * filetype.elements
    })?;
    check_etype(m, &etype, &platform, writable)?;
    check_order(m, "filetype", &layout, &platform, writable)?;
    check_copies(m, &etype, &filetype, &layout, &platform)?;
    let runs = shown(&layout, &platform);
    m.require(
        runs.last()
            .is_none_or(|(_, last)| last.end <= limits::FILE_BYTES),
        rules::VIEW_FILETYPE,
        || "filetype is larger than any file",
    )?;

    let converts_bytes = representation.converts() && etype.uniform == Some(Basic::Byte);
    let view = View {
        disp: None,
        opaque: representation == Representation::Internal
            || converts_bytes && !m.is_live() && m.reads_as(readings::BYTE_ETYPE_OPAQUE),
        given,
        name: a.datarep.into(),
        representation,
        platform,
        etype,
        runs,
        tile_size: filetype.size,
        extent: filetype.extent(),
        repeats: may_repeat(&layout, filetype.extent(), &platform, writable),
    };
    let has_holes = !view.is_dense() || view.runs.iter().any(|(_, run)| run.start > 0);
    m.require(
        !(has_holes && m.files().open_of(handle).has(MODE_SEQUENTIAL)),
        rules::FILE_SEQUENTIAL,
        || "filetype has holes",
    )?;
    Ok(view)
}
