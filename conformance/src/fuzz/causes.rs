//! What is known to fail on a library, and so is steered around.

use super::disputes::Disputes;
use crate::findings::FINDINGS;
use crate::recorded;
use crate::target::{Case, Ruling, Symptom, Target};
use mpiref_reports::{Library, ScenarioResult, Verdict};
use mpiref_scenarios::Finding;
use mpiref_scenarios::generate::{Generated, Known, Pattern};
use mpiref_spec_model::procedures::Procedure;
use std::sync::Arc;

/// The programs that need a procedure which older editions lack.
const NEEDS: [(&str, &str); 9] = [
    ("MPI_Bcast_c", "large-count"),
    ("MPI_Bcast_init", "form=persistent"),
    ("MPI_Psend_init", "call=partitioned"),
    ("MPI_Isendrecv", "call=sendrecv form=nonblocking"),
    ("MPI_Isendrecv_replace", "call=replace form=nonblocking"),
    ("MPI_Comm_idup_with_info", "derive=idup-with-info"),
    ("MPI_Comm_idup_with_info", "form=nonblocking with-info"),
    ("MPI_Comm_attach_buffer", "send-mode=buffered-by-comm"),
    ("MPI_Buffer_iflush", "flushes"),
];

/// ROMIO finds a position in a view with holes by stepping through it from the start. Over
/// gigabytes that is legal, and would be taken for a hang.
fn too_slow() -> impl Iterator<Item = String> {
    const FAR: &str = "place=gigabytes";
    const ASKS: &str = "call=read|read-all|write|write-all|seek|seek-shared|file-queries";
    let holes = [
        "filetype=*",
        "views=*",
        "element=double-int|long-int|short-int|long-double-int|record",
    ];
    holes.into_iter().flat_map(|holes| {
        [
            format!("{ASKS} {holes} {FAR}"),
            format!("{ASKS} {holes} + {FAR}"),
            format!("call=set-view {holes} + {FAR}"),
        ]
    })
}

#[derive(Clone)]
pub(super) struct Cause {
    /// Tells it from all others, in a scout's copy too.
    identity: Arc<()>,
    origin: Origin,
    /// How it shows, if that is known.
    symptom: Option<Symptom>,
    pub patterns: Vec<Pattern>,
    /// It needs array sections. Its programs are still run, with contiguous buffers alone.
    in_sections: bool,
    /// The programs of this hunt that failed from it.
    pub occurrences: u64,
    /// For a recorded finding, how many of those had one of its symptoms.
    pub recognized: u64,
}

#[derive(Clone)]
enum Origin {
    Recorded(&'static Finding),
    Found(Arc<Found>),
    /// Found with the library's defaults, before a setting was forced.
    Inherited,
}

/// The shrunk program of a cause.
#[derive(Clone)]
pub(super) struct Found {
    pub id: String,
    pub key: String,
    pub ruling: Ruling,
    /// The program that first showed it, if that is to get a closer look.
    pub unshrunk: Option<Case>,
    /// Whether its reproducer fails too; `None` until that has been tried.
    pub is_reproduced: Option<bool>,
    pub with_defaults: Option<bool>,
}

/// The key of failures that do not come back alone, and so cannot be laid to any feature.
pub(super) fn at_times(symptom: Symptom) -> String {
    format!("{} at times", symptom.name())
}

impl Found {
    pub fn new(id: String, ruling: Ruling, key: String) -> Found {
        Found {
            id,
            key,
            ruling,
            unshrunk: None,
            is_reproduced: None,
            with_defaults: None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Causes {
    /// What the library lacks, what is too slow, and what the user does not want.
    left_out: Vec<Pattern>,
    causes: Vec<Cause>,
    /// The findings of this release that need a setting which is not in force.
    dormant: Vec<&'static Finding>,
    pub disputes: Disputes,
}

impl Cause {
    fn recorded(finding: &'static Finding) -> Cause {
        Cause {
            identity: Arc::default(),
            symptom: None,
            patterns: finding.fuzz.clone(),
            in_sections: finding.sections,
            occurrences: 0,
            recognized: 0,
            origin: Origin::Recorded(finding),
        }
    }

    /// Notes whether a failure that is laid to a recorded finding also looks like it.
    pub fn compare(&mut self, result: &ScenarioResult, library: &Library) {
        if let Origin::Recorded(finding) = &self.origin
            && finding.is_affected(&library.family, &library.release)
            && recorded::has_symptom(finding, result)
        {
            self.recognized += 1;
        }
    }

    /// What a run file says of it, once it is confirmed.
    pub fn result(&self, found: &Found) -> Option<ScenarioResult> {
        let mut result = found.ruling.result.clone();
        result.occurrences = Some(self.occurrences);
        let failure = result.failure.get_or_insert_default();
        failure.cause.clone_from(&found.key);
        failure.patterns = self.patterns.iter().map(ToString::to_string).collect();
        failure.with_defaults = found.with_defaults;
        if !found.is_reproduced? {
            failure.message += " Its reproducer did not fail when it was tried.";
        }
        Some(result)
    }

    fn has_key(&self, key: &str) -> bool {
        matches!(&self.origin, Origin::Found(found) if found.key == key)
    }

    fn matches(&self, program: &Generated, in_sections: bool) -> bool {
        self.in_sections == in_sections && self.patterns.iter().any(|it| it.matches(program))
    }

    /// Takes in one more failure. Where each failure costs a launch, it generalizes sooner.
    pub fn extend(&mut self, patterns: Vec<Pattern>, is_costly: bool) {
        self.occurrences += 1;
        self.widen(patterns, is_costly);
    }

    fn widen(&mut self, patterns: Vec<Pattern>, is_costly: bool) {
        for pattern in patterns {
            if !self
                .patterns
                .iter_mut()
                .any(|known| known.absorb(&pattern, is_costly))
            {
                self.patterns.push(pattern);
            }
        }
    }
}

impl Causes {
    pub fn new(target: &Target, fresh: bool, avoid: &[Pattern]) -> Causes {
        let lacks = |name: &str| {
            Procedure::named(name).is_some_and(|procedure| !target.supports(procedure))
        };
        let unsupported = NEEDS.iter().filter(|(procedure, _)| lacks(procedure));
        let library = &target.library;
        let applies = |finding: &&Finding| {
            !fresh
                && !finding.fuzz.is_empty()
                && finding.is_met_on(&library.family, &library.release)
                && finding.is_reached(
                    library.settings.binding.as_deref(),
                    library.settings.threads,
                )
        };
        let (dormant, active): (_, Vec<_>) = FINDINGS
            .iter()
            .filter(applies)
            .partition(|finding| !finding.is_set(&library.settings.environment));
        Causes {
            left_out: unsupported
                .map(|(_, pattern)| pattern.to_string())
                .chain(too_slow())
                .map(|pattern| pattern.parse().expect("the tables' patterns are valid"))
                .chain(avoid.iter().cloned())
                .collect(),
            causes: active.into_iter().map(Cause::recorded).collect(),
            dormant,
            disputes: Disputes::default(),
        }
    }

    /// The same causes, with none of their programs counted.
    pub fn uncounted(&self) -> Causes {
        let mut copy = self.clone();
        for cause in &mut copy.causes {
            cause.occurrences = 0;
            cause.recognized = 0;
        }
        copy
    }

    /// Takes in what has been added to such a copy. A cause that is new there may have been found
    /// here meanwhile.
    pub fn take_in(&mut self, copy: Causes) {
        for theirs in copy.causes.into_iter().filter(|it| it.occurrences > 0) {
            let Some(ours) = self.counterpart(&theirs) else {
                self.causes.push(theirs);
                continue;
            };
            let is_another = !Arc::ptr_eq(&ours.identity, &theirs.identity);
            let is_costly = theirs.symptom.is_some_and(Symptom::is_costly);
            ours.occurrences += theirs.occurrences;
            ours.recognized += theirs.recognized;
            let mut news = theirs.patterns;
            news.retain(|it| !ours.patterns.contains(it));
            ours.widen(news, is_another && is_costly);
        }
    }

    fn counterpart(&mut self, theirs: &Cause) -> Option<&mut Cause> {
        let place = |test: &dyn Fn(&Cause) -> bool| self.causes.iter().position(test);
        let alike = || {
            let Origin::Found(found) = &theirs.origin else {
                return None;
            };
            // One that does not come back alone has no patterns, and was not shrunk.
            let recipe = found.ruling.case.recipe.as_ref();
            let shrunk = recipe.filter(|_| !theirs.patterns.is_empty());
            let shrunk = shrunk.map(|recipe| recipe.print());
            (shrunk.and_then(|it| place(&|ours| ours.matches(&it, theirs.in_sections))))
                .or_else(|| place(&|ours| ours.has_key(&found.key)))
        };
        let same = place(&|ours| Arc::ptr_eq(&ours.identity, &theirs.identity));
        let index = same.or_else(alike)?;
        Some(&mut self.causes[index])
    }

    /// What a hunt under a forced setting starts with.
    pub fn inherit(&self, target: &Target) -> Causes {
        let mut inherited = self.uncounted();
        for cause in &mut inherited.causes {
            if let Origin::Found(_) = cause.origin {
                cause.origin = Origin::Inherited;
            }
        }
        let wakes = |finding: &&Finding| finding.is_set(&target.library.settings.environment);
        inherited.causes.extend(
            self.dormant
                .iter()
                .copied()
                .filter(wakes)
                .map(Cause::recorded),
        );
        inherited
    }

    /// The programs that fail from what this hunt has found itself.
    pub fn found_patterns(&self) -> impl Iterator<Item = Pattern> {
        let found = self.found().filter(|(cause, _)| !cause.in_sections);
        found.flat_map(|(cause, _)| cause.patterns.clone())
    }

    /// All that is to be avoided.
    pub fn patterns(&self) -> Vec<Pattern> {
        let failing = self.failing(false);
        self.left_out.iter().cloned().chain(failing).collect()
    }

    /// The programs that fail with array sections, or else without.
    pub fn failing(&self, in_sections: bool) -> Vec<Pattern> {
        let causes = self
            .causes
            .iter()
            .filter(|it| it.in_sections == in_sections);
        causes.flat_map(|cause| cause.patterns.clone()).collect()
    }

    pub fn known(&self, program: &Generated, symptom: Symptom, in_sections: bool) -> Known {
        let symptoms: Vec<_> = self
            .causes
            .iter()
            .filter(|cause| cause.matches(program, in_sections))
            .map(|cause| cause.symptom)
            .collect();
        if symptoms.is_empty() {
            Known::Nothing
        } else if symptoms.iter().flatten().any(|it| it.is_alike(symptom)) {
            Known::FailsAlike
        } else if symptoms.contains(&None) {
            Known::Fails
        } else {
            Known::FailsOtherwise
        }
    }

    /// Adds a failure to a cause that it is a variant of, if there is one.
    pub fn take_variant(
        &mut self,
        program: &Generated,
        symptom: Symptom,
        in_sections: bool,
    ) -> bool {
        for cause in &mut self.causes {
            if cause.in_sections == in_sections
                && cause.symptom.is_some_and(|shown| shown.is_alike(symptom))
                && let Some(variant) = cause.patterns.iter().find_map(|it| it.variant(program))
            {
                cause.extend(vec![variant], true);
                return true;
            }
        }
        false
    }

    /// The cause that a program is known to fail from.
    pub fn of(&mut self, program: &Generated, in_sections: bool) -> Option<&mut Cause> {
        self.causes
            .iter_mut()
            .find(|cause| cause.matches(program, in_sections))
    }

    /// The cause that this hunt has reported under a key.
    pub fn keyed(&mut self, key: &str) -> Option<&mut Cause> {
        self.causes.iter_mut().find(|cause| cause.has_key(key))
    }

    pub fn add(&mut self, found: Found, symptom: Symptom, patterns: Vec<Pattern>) {
        self.causes.push(Cause {
            identity: Arc::default(),
            in_sections: found.ruling.case.has_sections(),
            origin: Origin::Found(Arc::new(found)),
            symptom: Some(symptom),
            patterns,
            occurrences: 1,
            recognized: 0,
        });
    }

    pub fn found(&self) -> impl Iterator<Item = (&Cause, &Found)> {
        self.causes.iter().filter_map(|cause| match &cause.origin {
            Origin::Found(found) => Some((cause, &**found)),
            _ => None,
        })
    }

    pub fn unsettled(&self) -> impl Iterator<Item = &Found> {
        let found = self.found().map(|(_, found)| found);
        found.filter(|found| found.is_reproduced.is_none())
    }

    /// Takes in what a launch of its own and its reproducer have shown of a cause.
    pub fn settle(&mut self, mut settled: Found) {
        for cause in &mut self.causes {
            if let Origin::Found(found) = &mut cause.origin
                && found.key == settled.key
                && found.is_reproduced.is_none()
            {
                if settled.ruling.result.needs_predecessors()
                    && let Some(symptom) = settled.ruling.symptom
                {
                    settled.key = at_times(symptom);
                    cause.patterns.clear();
                }
                *found = Arc::new(settled);
                return;
            }
        }
    }

    /// Drops the causes that a launch of their own has disproved, and says how each had been counted.
    pub fn withdraw_unconfirmed(&mut self) -> Vec<(Verdict, u64)> {
        let passed = |cause: &mut Cause| matches!(&cause.origin, Origin::Found(found) if !found.ruling.is_finding());
        let verdict = |cause: &Cause| cause.symptom.map_or(Verdict::Fail, Symptom::verdict);
        self.causes
            .extract_if(.., passed)
            .map(|cause| (verdict(&cause), cause.occurrences))
            .collect()
    }

    /// The recorded findings in use, by name.
    pub fn recorded(&self) -> impl Iterator<Item = (&str, &Cause)> {
        self.causes.iter().filter_map(|cause| match &cause.origin {
            Origin::Recorded(finding) => Some((&*finding.name, cause)),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use mpiref_spec_model::Settings;

    /// Adds the cause that a program is the shrunk one of.
    fn find(causes: &mut Causes, step: &str) {
        let program = Generated::named(&format!("generated/ranks=2/{step}")).unwrap();
        let case = Case::generated(&program, &Settings::default()).unwrap();
        let found = Found::new(
            program.id(),
            Ruling::new(&case, Verdict::Crash),
            step.into(),
        );
        causes.add(found, Symptom::Crash, vec![Pattern::of(&program.recipe)]);
    }

    #[test]
    fn what_several_scouts_find_is_one_cause_and_each_failure_counts_once() {
        let mut hunt = Causes {
            left_out: Vec::new(),
            causes: Vec::new(),
            dormant: Vec::new(),
            disputes: Disputes::default(),
        };
        find(&mut hunt, "call=bcast");
        let [mut first, mut second] = [hunt.uncounted(), hunt.uncounted()];
        find(&mut first, "call=gather");
        let wider = "call=scatter".parse().unwrap();
        (second.keyed("call=bcast").unwrap()).extend(vec![wider], false);
        find(&mut second, "call=gather+in-place");
        find(&mut second, "call=reduce");
        hunt.take_in(first);
        hunt.take_in(second);
        let counts = (hunt.found()).map(|(cause, found)| (&*found.key, cause.occurrences));
        assert_eq!(
            Vec::from_iter(counts),
            [("call=bcast", 2), ("call=gather", 2), ("call=reduce", 1)]
        );
        let scatter = Generated::named("generated/ranks=2/call=scatter").unwrap();
        assert!(hunt.of(&scatter, false).unwrap().has_key("call=bcast"));
    }
}
