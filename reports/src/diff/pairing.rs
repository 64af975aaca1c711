//! Which library of the new run follows which of the old.

use crate::file::Error;
use crate::run::{Library, LibraryRun, RunFile};

type Pair<'a> = (&'a LibraryRun, &'a LibraryRun);

/// Pairs by name, then by family, and any two if each run has only one library. The binding,
/// the threads and a forced setting must match. Returns the pairs, and a note for each library that is left over.
pub(super) fn pair<'a>(
    old: &'a RunFile,
    new: &'a RunFile,
) -> Result<(Vec<Pair<'a>>, Vec<String>), Error> {
    let mut olds: Vec<_> = old.libraries.iter().collect();
    let mut news: Vec<_> = new.libraries.iter().collect();
    let mut pairs = Vec::new();
    let mut pair_by = |alike: &dyn Fn(&Library, &Library) -> bool| {
        let partners = |one: &LibraryRun, among: &[&'a LibraryRun]| -> Vec<&'a LibraryRun> {
            let same_setting = among
                .iter()
                .filter(|other| other.library.settings.is_same_test(&one.library.settings));
            same_setting
                .filter(|other| alike(&one.library, &other.library))
                .copied()
                .collect()
        };
        for new in news.clone() {
            if let [old] = partners(new, &olds)[..]
                && partners(old, &news).len() == 1
            {
                pairs.push((old, new));
                olds.retain(|other| !std::ptr::eq(*other, old));
                news.retain(|other| !std::ptr::eq(*other, new));
            }
        }
    };
    pair_by(&|a, b| a.name == b.name);
    pair_by(&|a, b| a.family == b.family);
    if has_one_library(old) && has_one_library(new) {
        pair_by(&|_, _| true);
    }
    let labels = |entries: &[&LibraryRun]| {
        entries
            .iter()
            .map(|entry| entry.library.label())
            .collect::<Vec<_>>()
    };
    let olds = labels(&olds);
    let news = labels(&news);
    if pairs.is_empty() {
        return Err(Error::new(format!(
            "cannot tell which libraries to compare: the old run has {olds:?} and the new run has {news:?}"
        )));
    }
    let left_over = olds
        .iter()
        .map(|label| ("old", label))
        .chain(news.iter().map(|label| ("new", label)));
    let notes = left_over
        .map(|(which, label)| format!("{label} is only in the {which} run, and was not compared."));
    Ok((pairs, notes.collect()))
}

fn has_one_library(run: &RunFile) -> bool {
    run.libraries
        .windows(2)
        .all(|pair| pair[0].library.name == pair[1].library.name)
}
