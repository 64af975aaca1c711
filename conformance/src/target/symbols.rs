//! The names and source lines of addresses in a library's files.

use addr2line::Loader;
use mpiref_reports::Frame;
use object::{Object, ObjectSymbol, SymbolKind};
use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Where distributions put the symbols of a stripped file, under its build id.
const DEBUG_FILES: &str = "/usr/lib/debug/.build-id";

/// What has been read of each file.
#[derive(Default)]
pub(super) struct Symbols(HashMap<PathBuf, Tables>);

#[derive(Default)]
struct Tables {
    functions: Vec<(Range<u64>, String)>,
    lines: Option<Loader>,
}

fn debug_file(file: &object::File) -> Option<PathBuf> {
    let id = file.build_id().ok()??;
    let id: String = id.iter().map(|byte| format!("{byte:02x}")).collect();
    let (folder, name) = id.split_at_checked(2)?;
    let path = Path::new(DEBUG_FILES).join(format!("{folder}/{name}.debug"));
    path.exists().then_some(path)
}

impl Tables {
    fn read(path: &Path) -> Option<Tables> {
        let bytes = fs::read(path).ok()?;
        let file = object::File::parse(&*bytes).ok()?;
        if let Some(debug) = debug_file(&file).filter(|debug| debug != path) {
            return Tables::read(&debug);
        }
        // With their sizes, so that a static function of a stripped file does not get the name of
        // its neighbor.
        let functions = (file.symbols().chain(file.dynamic_symbols()))
            .filter(|symbol| symbol.kind() == SymbolKind::Text)
            .filter_map(|symbol| {
                let end = symbol.address().checked_add(symbol.size())?;
                Some((symbol.address()..end, symbol.name().ok()?.to_owned()))
            });
        Some(Tables {
            functions: functions.collect(),
            lines: Loader::new(path).ok(),
        })
    }
}

impl Symbols {
    /// `offset` is where the code stands, and `inside` is in the instruction that it has reached.
    pub(super) fn frame(&mut self, path: &Path, offset: u64, inside: u64) -> Frame {
        let read = || Tables::read(path).unwrap_or_default();
        let tables = self.0.entry(path.into()).or_insert_with(read);
        let names = (tables.functions.iter()).filter(|(range, _)| range.contains(&inside));
        // The shortest of its names: `MPI_Bcast` before `PMPI_Bcast`.
        let function = names.map(|(_, name)| name).min_by_key(|it| (it.len(), *it));
        let location = (tables.lines.as_ref()).and_then(|it| it.find_location(inside).ok()?);
        Frame {
            function: function.cloned(),
            object: path.file_name().unwrap_or_default().display().to_string(),
            offset,
            file: location.as_ref().and_then(|it| it.file).map(String::from),
            line: location.and_then(|it| it.line),
        }
    }

    /// Those of an address to return to: the functions that were inlined there, and then its own.
    pub(super) fn frames(&mut self, path: &Path, offset: u64) -> Vec<Frame> {
        let inside = offset.saturating_sub(1);
        let outer = self.frame(path, offset, inside);
        let mut frames = Vec::new();
        let mut found = (self.0[path].lines.as_ref()).and_then(|it| it.find_frames(inside).ok());
        while let Some(frame) = found.as_mut().and_then(|it| it.next().ok()?) {
            let name = (frame.function.as_ref()).and_then(|it| it.raw_name().ok());
            frames.push(Frame {
                function: name.map(String::from).or(outer.function.clone()),
                file: (frame.location.as_ref())
                    .and_then(|it| it.file)
                    .map(String::from),
                line: frame.location.and_then(|it| it.line),
                ..outer.clone()
            });
        }
        if frames.is_empty() {
            frames.push(outer);
        }
        frames
    }
}
