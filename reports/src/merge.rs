//! Joining the shards of one run.

use std::collections::BTreeSet;

use crate::file::Error;
use crate::run::{Command, FuzzTotals, Library, LibraryRun, RunFile};

impl RunFile {
    /// Adds another shard of the same run, or a `fuzz` run with other seeds.
    ///
    /// The result has the host of `self`. It has no `shards` once all of them are in.
    pub fn merge(mut self, other: Self) -> Result<Self, Error> {
        self.check_belongs(&other).map_err(Error::new)?;
        if let (Some(mine), Some(theirs)) = (&mut self.shards, other.shards) {
            mine.parts.extend(theirs.parts);
        }
        self.shards
            .take_if(|shards| shards.parts.len() == shards.of as usize);
        self.complete &= other.complete;
        self.started = self.started.into_iter().chain(other.started).min();
        let seeds: BTreeSet<_> = self.seeds.into_iter().chain(other.seeds).collect();
        self.seeds = seeds.into_iter().collect();
        self.scenarios.extend(other.scenarios);
        self.recorded_findings.extend(other.recorded_findings);
        for theirs in other.libraries {
            match self
                .libraries
                .iter_mut()
                .find(|mine| same_entry(&mine.library, &theirs.library))
            {
                Some(mine) if self.command == Command::Fuzz => add_fuzz(mine, theirs),
                Some(mine) => mine.results.extend(theirs.results),
                None => self.libraries.push(theirs),
            }
        }
        Ok(self)
    }

    fn check_belongs(&self, other: &Self) -> Result<(), String> {
        same("command", self.command.name(), other.command.name())?;
        same("version of mpiref", &self.suite, &other.suite)?;
        same("selection", &self.selection, &other.selection)?;
        self.check_shards(other)?;
        if let (Some(a), Some(b)) = (self.libraries.first(), other.libraries.first()) {
            let (a, b) = (&a.library.settings, &b.library.settings);
            same("binding", &a.binding, &b.binding)?;
            same("number of threads", &a.threads, &b.threads)?;
        }
        // An interrupted shard may not have come to every library.
        if self.complete && other.complete {
            same("libraries", &self.library_names(), &other.library_names())?;
        }
        for theirs in &other.libraries {
            let mut mine = self.libraries.iter();
            let Some(mine) = mine.find(|mine| same_entry(&mine.library, &theirs.library)) else {
                continue;
            };
            let a = &mine.library;
            let b = &theirs.library;
            same("library version", &a.version, &b.version)?;
            same(
                "environment",
                &a.settings.environment,
                &b.settings.environment,
            )?;
            same("wrapper", &a.settings.wrapper, &b.settings.wrapper)?;
            let twice = theirs
                .results
                .keys()
                .find(|id| mine.results.contains_key(*id));
            if let Some(id) = twice.filter(|_| self.command == Command::Run) {
                return Err(format!("both have a result for {id:?}"));
            }
        }
        let mut scenarios = other.scenarios.iter();
        match scenarios.find(|(id, s)| self.scenarios.get(*id).is_some_and(|mine| mine != *s)) {
            Some((id, _)) => Err(format!("the scenario {id:?} differs")),
            None => Ok(()),
        }
    }

    fn check_shards(&self, other: &Self) -> Result<(), String> {
        match (&self.shards, &other.shards) {
            (Some(mine), Some(theirs)) => {
                same("number of shards", &mine.of, &theirs.of)?;
                same("seeds", &self.seeds, &other.seeds)?;
                match mine.parts.intersection(&theirs.parts).next() {
                    Some(part) => Err(format!("shard {part} of {} is given twice", mine.of)),
                    None => Ok(()),
                }
            }
            (None, None) if self.command == Command::Fuzz => {
                match self.seeds.iter().find(|seed| other.seeds.contains(seed)) {
                    Some(seed) => Err(format!("seed {seed} is given twice")),
                    None => Ok(()),
                }
            }
            _ => Err("a whole run cannot be merged; `mpiref report` takes several runs".into()),
        }
    }

    fn library_names(&self) -> BTreeSet<&str> {
        self.libraries
            .iter()
            .map(|entry| entry.library.name.as_str())
            .collect()
    }
}

fn same<T: PartialEq + std::fmt::Debug + ?Sized>(what: &str, a: &T, b: &T) -> Result<(), String> {
    if a == b {
        Ok(())
    } else {
        Err(format!("not the same {what}: {a:?} and {b:?}"))
    }
}

fn same_entry(a: &Library, b: &Library) -> bool {
    a.name == b.name && a.settings.is_same_test(&b.settings)
}

fn add_fuzz(mine: &mut LibraryRun, theirs: LibraryRun) {
    for (id, result) in theirs.results {
        let cause = result.cause();
        match mine
            .results
            .values_mut()
            .find(|known| known.cause() == cause)
        {
            Some(known) => {
                let more = result.occurrences.unwrap_or(1);
                known.occurrences = Some(known.occurrences.unwrap_or(1).saturating_add(more));
            }
            None => _ = mine.results.entry(id).or_insert(result),
        }
    }
    if let Some(totals) = theirs.fuzz {
        mine.fuzz.get_or_insert_default().add(totals);
    }
}

impl FuzzTotals {
    fn add(&mut self, other: Self) {
        self.programs.add_all(&other.programs);
        self.seconds += other.seconds;
        let guidance = self.guidance.into_iter().chain(other.guidance);
        self.guidance = guidance.max_by_key(|it| it.edges);
        self.steered_around.extend(other.steered_around);
        for (mine, theirs) in [
            (&mut self.coverage.procedures, other.coverage.procedures),
            (&mut self.explained, other.explained),
            (&mut self.recognized, other.recognized),
            (&mut self.coverage.rules, other.coverage.rules),
            (&mut self.coverage.features, other.coverage.features),
        ] {
            for (name, programs) in theirs {
                let total = mine.entry(name).or_default();
                *total = total.saturating_add(programs);
            }
        }
    }
}
