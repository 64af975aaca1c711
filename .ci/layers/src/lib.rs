//! Finds circles of imports in a crate.
//!
//! The modules right inside one folder are compared with each other, at every depth. A folder
//! imports what any file below it does. Files may import each other, but no circle may take in a
//! folder. A folder's own `mod.rs` stands above its modules, and is part of no circle among them.

mod paths;

use paths::{Path, paths};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// The text of each file of a crate, by its module.
pub type Sources = BTreeMap<Path, String>;

/// For each module, the siblings that it imports, each with a module that does so.
type Imports = BTreeMap<Path, BTreeMap<Path, Path>>;

/// The path from the crate's root, or `None` for one that leads out of the crate.
fn absolute(sources: &Sources, module: &Path, path: &Path) -> Option<Path> {
    let mut full = module.clone();
    let is_child = sources.contains_key(&[module, &path[..1]].concat());
    if !is_child && !["crate", "super", "self"].contains(&path[0].as_str()) {
        return None;
    }
    for segment in path {
        match segment.as_str() {
            "crate" => full.clear(),
            "super" => _ = full.pop(),
            "self" => {}
            _ => full.push(segment.clone()),
        }
    }
    Some(full)
}

fn imports(sources: &Sources) -> Imports {
    let mut named: BTreeMap<&Path, BTreeSet<Path>> = BTreeMap::new();
    for (file, text) in sources {
        let own = paths(text, file).into_iter();
        named.insert(
            file,
            own.filter_map(|(module, path)| absolute(sources, &module, &path))
                .collect(),
        );
    }
    let mut imports = Imports::new();
    for (&file, targets) in &named {
        for mut target in targets {
            let shared =
                |target: &Path| file.iter().zip(target).take_while(|(a, b)| a == b).count();
            // An item that a `mod.rs` above this file passes on comes from where that has it.
            let (above, rest) = target.split_at(shared(target));
            if let Some(item) = rest.first()
                && !sources.contains_key(&target[..=above.len()])
                && let Some(theirs) = named.get(&above.to_vec())
                && let Some(origin) = theirs.iter().find(|path| path.last() == Some(item))
            {
                target = origin;
            }
            let depth = shared(target);
            if let (Some(from), Some(to)) = (file.get(..=depth), target.get(..=depth))
                && sources.contains_key(to)
            {
                imports
                    .entry(from.to_vec())
                    .or_default()
                    .entry(to.to_vec())
                    .or_insert(file.clone());
            }
        }
    }
    imports
}

/// A shortest way from a module back to itself, as the imports along it.
fn circle_through(imports: &Imports, start: &Path) -> Option<String> {
    let mut seen = BTreeSet::new();
    let mut open = VecDeque::from([(start, Vec::new())]);
    while let Some((module, way)) = open.pop_front() {
        for (next, importer) in imports.get(module).into_iter().flatten() {
            let mut way = way.clone();
            way.push(format!("{} uses {}", importer.join("::"), next.join("::")));
            if next == start {
                return Some(way.join(", "));
            }
            if seen.insert(next) {
                open.push_back((next, way));
            }
        }
    }
    None
}

/// One circle for each folder that is part of any.
pub fn circles(sources: &Sources) -> Vec<String> {
    let imports = imports(sources);
    let parents = sources
        .keys()
        .filter_map(|module| Some(module.split_last()?.1.to_vec()));
    let folders: BTreeSet<Path> = parents.collect();
    folders
        .iter()
        .filter_map(|folder| circle_through(&imports, folder))
        .collect()
}

#[cfg(test)]
mod tests;
