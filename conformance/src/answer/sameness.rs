//! Whether two programs have the same allowed results and the same waits.

use super::{changes, headline, witness};
use mpiref_reports::document::Timeline;
use mpiref_spec_model::procedures::Fact;
use mpiref_spec_model::program::{CallRef, Program};
use mpiref_spec_model::{Analysis, Endings, Excess, Settings, Verdict, Wait};
use serde::Serialize;
use std::collections::BTreeSet;

/// How the first stands to the second.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Relation {
    Same,
    FirstAllowsMore,
    SecondAllowsMore,
    EachAllowsOther,
    /// They are not both correct, exploration hit its bound, or they have nothing in common.
    NotCompared,
}

/// What one of the two allows and the other does not.
#[derive(Serialize)]
pub(crate) struct Difference {
    /// 0 for the first.
    pub program: usize,
    pub text: String,
    pub witness: Option<Timeline>,
}

#[derive(Serialize)]
pub(crate) struct Aspect {
    pub relation: Relation,
    /// What has been compared, or why nothing has.
    pub scope: String,
    pub differences: Vec<Difference>,
}

#[derive(Serialize)]
pub(crate) struct Sameness {
    pub ranks: u32,
    /// Such as `is correct`.
    pub verdicts: [String; 2],
    pub results: Aspect,
    pub waits: Aspect,
}

impl Aspect {
    fn new(scope: String, excesses: [Option<Difference>; 2]) -> Aspect {
        let relation = match excesses.each_ref().map(Option::is_some) {
            [false, false] => Relation::Same,
            [true, false] => Relation::FirstAllowsMore,
            [false, true] => Relation::SecondAllowsMore,
            [true, true] => Relation::EachAllowsOther,
        };
        let differences = excesses.into_iter().flatten().collect();
        Aspect {
            relation,
            scope,
            differences,
        }
    }

    fn not_compared(why: &str) -> Aspect {
        Aspect {
            relation: Relation::NotCompared,
            scope: why.into(),
            differences: Vec::new(),
        }
    }
}

const BOUND: &str = "exploration hit its bound";

fn results(both: [&Analysis; 2], settings: &Settings) -> Aspect {
    let endings = both.map(|it| Endings::of(&it.program, settings));
    if endings.iter().any(|it| !it.exhaustive) {
        return Aspect::not_compared(BOUND);
    }
    let stores = endings[0].shared_with(&endings[1]);
    let names: BTreeSet<_> = stores.iter().map(|store| &*store.name).collect();
    if names.is_empty() {
        return Aspect::not_compared("they have no file, and no buffer of the same name");
    }
    let excess = |program: usize| {
        let found = endings[program].excess(&endings[1 - program], &stores, &settings.platform)?;
        let Excess {
            element,
            value,
            instead,
            ..
        } = &found;
        let at = found
            .rank
            .map_or(String::new(), |it| format!(" at rank {it}"));
        Some(Difference {
            program,
            text: format!("{element}{at} can end as {value}, where the other has {instead}"),
            witness: None,
        })
    };
    let names = Vec::from_iter(names).join(", ");
    Aspect::new(format!("{names} at the end"), [0, 1].map(excess))
}

/// For each rank, its first and its last call with a label or, without one, of all that count.
fn spans(program: &Program, label: Option<&str>) -> Vec<Option<[CallRef; 2]>> {
    let span = |(rank, own): (u32, &mpiref_spec_model::program::RankProgram)| {
        let all = (0..own.calls.len() as u32).map(|index| CallRef { rank, index });
        let mut calls = all.filter(|&call| match label {
            Some(label) => program.site(call).label.as_deref() == Some(label),
            None => !program.call(call).procedure().is(Fact::Incidental),
        });
        let first = calls.next()?;
        Some([first, calls.next_back().unwrap_or(first)])
    };
    (0..).zip(&program.ranks).map(span).collect()
}

/// For each rank's end of one span and each other rank's start of another, the calls in both programs.
fn pairs(
    both: [&Analysis; 2],
    ends: Option<&str>,
    starts: Option<&str>,
) -> Vec<[(CallRef, CallRef); 2]> {
    let of_both = |label, side: usize| -> Vec<[CallRef; 2]> {
        let [first, second] = both.map(|it| spans(&it.program, label));
        let ranks = first.into_iter().zip(second);
        ranks
            .filter_map(|(a, b)| Some([a?[side], b?[side]]))
            .collect()
    };
    let ends = of_both(ends, 1);
    let mut pairs = Vec::new();
    for start in of_both(starts, 0) {
        let others = ends.iter().filter(|end| end[0].rank != start[0].rank);
        pairs.extend(others.map(|end| [0, 1].map(|it| (end[it], start[it]))));
    }
    pairs
}

fn waits(both: [&Analysis; 2]) -> Aspect {
    let [mine, theirs] = both.map(|it| -> BTreeSet<_> {
        let sites = it.program.sites.iter();
        sites.filter_map(|site| site.label.as_deref()).collect()
    });
    let shared: Vec<_> = mine.intersection(&theirs).copied().collect();
    let (labels, scope) = match &shared[..] {
        [] => (vec![None], "from each rank's first call to its last".into()),
        _ => (
            shared.iter().copied().map(Some).collect(),
            format!("the calls labelled {}", shared.join(", ")),
        ),
    };
    let mut excesses = [None, None];
    for (&ends, &starts) in labels
        .iter()
        .flat_map(|a| labels.iter().map(move |b| (a, b)))
    {
        let pairs = pairs(both, ends, starts);
        for same_start in pairs.chunk_by(|a, b| a[0].1 == b[0].1) {
            let holds = [0, 1].map(|it| both[it].hold(same_start[0][it].1));
            for (pair, program) in same_start.iter().flat_map(|it| [(it, 0), (it, 1)]) {
                let [own, other] = [program, 1 - program].map(|it| holds[it].wait(pair[it].0));
                if own != other && other != Wait::May && excesses[program].is_none() {
                    excesses[program] = Some(waiting(both, program, *pair, other));
                }
            }
        }
    }
    Aspect::new(scope, excesses)
}

/// `others` is what the other program does, and this one need not.
fn waiting(
    both: [&Analysis; 2],
    program: usize,
    pair: [(CallRef, CallRef); 2],
    others: Wait,
) -> Difference {
    let [own, other] =
        [program, 1 - program].map(|it| headline::waiting(both[it], pair[it].0, pair[it].1));
    let (call, after) = pair[program];
    let analysis = both[program];
    let early = (others == Wait::Must).then(|| analysis.early_return(call, after));
    let holds = match others {
        Wait::MustNot => analysis.reasons(call, after, analysis.wait(call, after)),
        _ => Vec::new(),
    };
    let rules: Vec<_> = holds.iter().map(|step| step.rule.id).collect();
    let by = if rules.is_empty() {
        String::new()
    } else {
        format!(" ({})", rules.join(", "))
    };
    Difference {
        program,
        text: format!("{own}{by}. In the other, {other}"),
        witness: early
            .flatten()
            .map(|it| witness::early_return(&analysis.program, &it)),
    }
}

impl Sameness {
    pub fn of(both: [&Analysis; 2], settings: &Settings) -> Sameness {
        let obstacle = if !both.iter().all(|it| matches!(it.verdict, Verdict::Correct)) {
            Some("not both are correct")
        } else {
            both.iter().any(|it| !it.exhaustive).then_some(BOUND)
        };
        Sameness {
            ranks: both[0].program.ranks.len() as u32,
            verdicts: both.map(changes::verdict),
            results: obstacle.map_or_else(|| results(both, settings), Aspect::not_compared),
            waits: obstacle.map_or_else(|| waits(both), Aspect::not_compared),
        }
    }

    pub fn differs(&self) -> bool {
        let aspects = [&self.results, &self.waits];
        self.verdicts[0] != self.verdicts[1] || aspects.iter().any(|it| !it.differences.is_empty())
    }
}
