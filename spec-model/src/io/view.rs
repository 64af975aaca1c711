//! Section 14.3: views, and the bytes of a file that they show.

use super::files::{join, leave};
use super::pointers::move_together;
use super::representation::{self, Representation};
use super::state::SharedView;
use crate::allowed::Allowed;
use crate::constants::{DISPLACEMENT_CURRENT, MODE_RDONLY, MODE_SEQUENTIAL};
use crate::datatypes::{Datatype, Signature};
use crate::machine::{Args, Flow, Machine, Object, Result, Stop};
use crate::platform::{Basic, Platform};
use crate::program::{Arg, Run, address};
use crate::{limits, readings, rules};
use std::ops::Range;
use std::rc::Rc;

pub(super) struct View {
    /// `None` where the standard does not fix it.
    pub disp: Option<u64>,
    /// The etype and the filetype as they were passed.
    given: [Rc<Datatype>; 2],
    name: String,
    pub representation: Representation,
    /// Data reads back as it was written, but nothing is known of its bytes in the file.
    pub opaque: bool,
    pub platform: Platform,
    /// In the file's representation, like all that follows.
    pub etype: Rc<Datatype>,
    /// The bytes of one tile, each run with how many come before it.
    runs: Vec<(u64, Range<u64>)>,
    tile_size: u64,
    extent: i64,
    /// A second tile may follow the first.
    repeats: bool,
}

impl View {
    pub fn default_view(m: &mut Machine) -> Rc<View> {
        let byte = m.basic(Basic::Byte);
        Rc::new(View {
            disp: Some(0),
            given: [byte.clone(), byte.clone()],
            name: "native".into(),
            representation: Representation::Native,
            opaque: false,
            platform: *m.platform(),
            etype: byte,
            runs: vec![(0, 0..1)],
            tile_size: 1,
            extent: 1,
            repeats: true,
        })
    }

    pub fn is_of_bytes(&self) -> bool {
        self.etype.uniform == Some(Basic::Byte)
    }

    pub fn shows_the_same_as(&self, other: &View) -> bool {
        let shape = |view: &View| {
            (
                view.disp,
                view.etype.size,
                view.is_dense().then(|| view.runs[0].1.start),
            )
        };
        shape(self) == shape(other)
            && (self.is_dense() || (&self.runs, self.extent) == (&other.runs, other.extent))
    }

    fn is_dense(&self) -> bool {
        self.runs.len() == 1 && self.tile_size as i64 == self.extent
    }

    /// Whether the view shows as many as `end` bytes.
    pub fn reaches(&self, end: u128) -> bool {
        end <= self.tile_size.into() || self.repeats
    }

    /// The stretch of the file that starts with the `position`th visible byte.
    fn stretch(&self, position: u128) -> Option<Range<u64>> {
        let tile = position
            .checked_div(self.tile_size.into())
            .filter(|_| self.reaches(position + 1))?;
        let within = (position % u128::from(self.tile_size)) as u64;
        let (before, run) =
            &self.runs[self.runs.partition_point(|(before, _)| *before <= within) - 1];
        let origin = tile.checked_mul(self.extent.max(0) as u128)? + u128::from(self.disp?);
        let origin = u64::try_from(origin)
            .ok()
            .filter(|&origin| origin < 1 << 62)?;
        Some(
            origin + run.start + (within - before)..if self.is_dense() {
                u64::MAX
            } else {
                origin + run.end
            },
        )
    }

    /// Where an etype starts.
    pub fn byte_offset(&self, offset: u64) -> Option<u64> {
        self.stretch(u128::from(offset) * u128::from(self.etype.size))
            .map(|stretch| stretch.start)
    }

    /// The `len` visible bytes from an etype on, in order.
    pub fn ranges(&self, offset: u64, mut len: u64) -> Result<Vec<Range<u64>>> {
        let (mut ranges, mut position): (Vec<Range<u64>>, _) =
            (Vec::new(), u128::from(offset) * u128::from(self.etype.size));
        while len > 0 {
            let stretch = self
                .stretch(position)
                .map(|stretch| stretch.start..stretch.end.min(stretch.start + len));
            let Some(stretch) = stretch.filter(|stretch| {
                stretch.end <= limits::FILE_BYTES && (ranges.len() as u64) < limits::RUNS
            }) else {
                return Stop::input(format!(
                    "the access goes past byte 2^{} of the file, or has more than {} separate blocks",
                    limits::FILE_BYTES.ilog2(),
                    limits::RUNS
                ));
            };
            len -= stretch.end - stretch.start;
            position += u128::from(stretch.end - stretch.start);
            ranges.push(stretch);
        }
        Ok(ranges)
    }

    /// The first etype that starts after the last byte of a file (14.1.1).
    pub fn end_of_file(&self, size: u64) -> Option<u64> {
        let (mut low, mut high) = (0, 1);
        while self.byte_offset(high - 1)? < size {
            (low, high) = (high, high.checked_mul(2)?);
        }
        while low < high - 1 {
            let middle = low + (high - 1 - low) / 2;
            if self.byte_offset(middle)? < size {
                low = middle + 1
            } else {
                high = middle + 1
            }
        }
        Some(low)
    }
}

/// The first fault of a type map that is to lie in a file.
fn check_order(
    m: &Machine,
    name: &str,
    runs: &[Run],
    platform: &Platform,
    writable: bool,
) -> Result<()> {
    let first = runs.first().map_or(0, |run| run.offset);
    m.require(first >= 0, rules::VIEW_FILETYPE, || {
        format!("{name} has the negative displacement {first}")
    })?;
    for pair in runs.windows(2) {
        let (end, next) = (pair[0].bytes(platform).end, pair[1].offset);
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
fn is_made_of(etype: &Datatype, runs: &[Run], platform: &Platform) -> bool {
    let (unit, extent) = (etype.layout(platform).runs, etype.extent());
    let on_grid = |origin: i64| origin.checked_rem(extent) == Some(0);
    if let [only] = unit[..]
        && etype.size as i64 == extent
    {
        let whole = |run: &Run| (run.bytes(platform).end - run.offset) % extent == 0;
        return runs
            .iter()
            .all(|run| on_grid(run.offset - only.offset) && whole(run));
    }
    let elements = |runs: &[Run]| -> Vec<i64> {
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

fn build(
    m: &mut Machine,
    args: &Args,
    handle: usize,
    representation: Representation,
) -> Result<View> {
    let given = [m.committed(args, "etype")?, m.committed(args, "filetype")?];
    for (name, datatype) in ["etype", "filetype"].into_iter().zip(&given) {
        let mut bounds = datatype.span.iter().chain(&datatype.markers);
        let has_address =
            bounds.any(|&(low, high)| address::split(low).or(address::split(high)).is_some());
        m.require(!has_address, rules::VIEW_FILETYPE, || {
            format!("{name} holds addresses, or is larger than any file")
        })?;
    }
    let platform = representation.platform(m.platform());
    let (etype, filetype) = (given[0].rebuilt(&platform)?, given[1].rebuilt(&platform)?);
    let (writable, sequential) = (
        !m.files.open_of(handle).has(MODE_RDONLY),
        m.files.open_of(handle).has(MODE_SEQUENTIAL),
    );
    let (layout, extent) = (filetype.layout(&platform).runs, filetype.extent());
    m.spend(if etype.is_predefined() {
        32 * layout.len() as u64
    } else {
        8 * filetype.elements
    })?;
    m.require(
        etype.size > 0 && etype.extent() > 0,
        rules::VIEW_FILETYPE,
        || "etype is empty, or has no positive extent",
    )?;
    check_order(
        m,
        "etype",
        &etype.layout(&platform).runs,
        &platform,
        writable,
    )?;
    for pair in etype.layout(&platform).runs.windows(2) {
        let last = pair[0].bytes(&platform).end - platform.size(pair[0].basic) as i64;
        m.require(
            pair[1].offset > last || m.reads_as(readings::ETYPE_MAY_REPEAT),
            rules::VIEW_FILETYPE,
            || format!("etype has the displacement {last} twice"),
        )?;
    }
    check_order(m, "filetype", &layout, &platform, writable)?;
    let copies = Signature {
        count: filetype.size / etype.size,
        of: &etype,
    };
    let whole = filetype.size % etype.size == 0
        && (etype.uniform == Some(Basic::Byte)
            || copies.matches(Signature {
                count: 1,
                of: &filetype,
            }));
    m.require(
        whole,
        rules::VIEW_FILETYPE,
        || "filetype is not made of whole etypes",
    )?;
    m.require(is_made_of(&etype, &layout, &platform) && extent % etype.extent() == 0, rules::VIEW_FILETYPE, || {
        format!("filetype has a hole that is no multiple of {} bytes, the extent of etype in the file", etype.extent())
    })?;
    let (mut runs, mut tile_size): (Vec<(u64, Range<u64>)>, _) = (Vec::new(), 0);
    for bytes in layout.iter().map(|run| run.bytes(&platform)) {
        match runs.last_mut() {
            Some((_, last)) if last.end == bytes.start as u64 => last.end = bytes.end as u64,
            _ => runs.push((tile_size, bytes.start as u64..bytes.end as u64)),
        }
        tile_size += (bytes.end - bytes.start) as u64;
    }
    if runs
        .last()
        .is_some_and(|(_, last)| last.end > limits::FILE_BYTES)
    {
        return m.refuse(rules::VIEW_FILETYPE, "filetype is larger than any file");
    }
    let slack = |last: &Run| {
        if writable {
            0
        } else {
            platform.size(last.basic) as i64
        }
    };
    let repeats = layout.last().is_some_and(|last| {
        extent > 0 && layout[0].offset + extent >= last.bytes(&platform).end - slack(last)
    });
    let opaque = representation == Representation::Internal
        || representation.converts()
            && etype.uniform == Some(Basic::Byte)
            && m.reads_as(readings::BYTE_ETYPE_OPAQUE);
    let view = View {
        disp: None,
        opaque,
        given,
        name: args.text("datarep").into(),
        representation,
        platform,
        etype,
        runs,
        tile_size,
        extent,
        repeats,
    };
    m.require(
        !sequential || view.is_dense() && view.runs[0].1.start == 0,
        rules::FILE_SEQUENTIAL,
        || "filetype has holes",
    )?;
    Ok(view)
}

pub(crate) fn set_view(m: &mut Machine, args: &Args) -> Result<Flow> {
    let handle = m.idle_handle(args)?;
    let (comm, name) = (
        m.files.handles[handle].comm,
        ("datarep", args.get("datarep").clone()),
    );
    let Some(representation) = representation::named(m, args.text("datarep")) else {
        m.cite(rules::DATAREP);
        let seat = join(m, args, comm, vec![name])?;
        return leave(m, args, seat, Some(&["MPI_ERR_UNSUPPORTED_DATAREP"]));
    };
    m.cite(rules::VIEW);
    m.cite_if(representation == Representation::Internal, rules::DATAREP);
    m.cite_if(representation.converts(), rules::DATAREP_SCALING);
    let (current, sequential) = (
        args.int("disp") == DISPLACEMENT_CURRENT,
        m.files.open_of(handle).has(MODE_SEQUENTIAL),
    );
    m.cite_if(current, rules::VIEW_CURRENT);
    m.require(
        current == sequential || !current && m.is_dropped(rules::FILE_SEQUENTIAL),
        rules::VIEW_CURRENT,
        || {
            if current {
                "the file is not in sequential mode"
            } else {
                "disp has to be MPI_DISPLACEMENT_CURRENT"
            }
        },
    )?;
    let view = build(m, args, handle, representation)?;
    let seat = join(
        m,
        args,
        comm,
        vec![
            name,
            (
                "the extent of etype in the file",
                Arg::Int(view.etype.extent()),
            ),
        ],
    )?;
    let pointer = move_together(m, handle, seat, |_, _| Ok(Some(0)))?;
    let old = &m.files.handles[handle].view;
    let known = !old.opaque;
    let disp = if current {
        pointer
            .filter(|_| known)
            .and_then(|pointer| old.byte_offset(pointer))
    } else {
        Some(m.natural(args, "disp")?)
    };
    let (view, here) = (Rc::new(View { disp, ..view }), m.here());
    let generation = m.files.handles[handle].generation + 1;
    let views = &mut m.files.open_mut(handle).views;
    match views.get_mut(generation) {
        None => views.push(SharedView {
            first: view.clone(),
            differs_at: None,
            used_at: None,
        }),
        Some(shared) if !shared.first.shows_the_same_as(&view) => shared.differs_at = Some(here),
        Some(_) => {}
    }
    let own = &mut m.files.handles[handle];
    (own.view, own.generation, own.pointer) = (view, generation, Some(0));
    own.hearsay.pointer = own.hearsay.pointer.filter(|_| current);
    own.hearsay.displacement = own.hearsay.pointer;
    m.require_same_view(handle)?;
    leave(m, args, seat, None)
}

pub(crate) fn get_view(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::VIEW);
    let own = &m.files.handles[m.file_handle(args)?];
    let view = own.view.clone();
    super::access::wait_for_counts(m, own.hearsay.displacement.filter(|_| view.disp.is_some()));
    for (name, datatype) in ["etype", "filetype"].into_iter().zip(view.given.clone()) {
        m.put(
            args.slot(name),
            Object::Datatype {
                datatype,
                committed: true,
            },
        );
    }
    Ok(Flow::values([
        Allowed::known(view.disp),
        Allowed::Text(view.name.clone()),
    ]))
}

pub(crate) fn get_type_extent(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::DATAREP_SCALING);
    let view = m.files.handles[m.file_handle(args)?].view.clone();
    let datatype = m.committed(args, "datatype")?;
    let is_open = view.representation == Representation::Internal
        || view.representation == Representation::External32
            && datatype.has_pairs
            && m.reads_as(readings::PAIRS_OPEN);
    if is_open {
        return Ok(Flow::values([Allowed::Any]));
    }
    Ok(Flow::values([Allowed::Int(
        datatype.rebuilt(&view.platform)?.extent(),
    )]))
}
