//! What to try next with a suspect. This decides and launches nothing; `confirm` carries it out.

use super::policy::POLICY;

/// What the first pass saw of a case, and what the case is like.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Suspect {
    /// It crashed, or its worker broke: an earlier program may have damaged the heap.
    pub suggests_damage: bool,
    /// What was seen proves nothing alone: it was only slow, it came after another failure in its
    /// launch, it was no failure to begin with, or a tool reported it outside the program's calls.
    pub is_weak: bool,
    pub has_predecessors: bool,
    /// Other programs ran at the same time, in other threads.
    pub has_company: bool,
    pub may_race: bool,
    pub is_heavy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Run it once in a new launch.
    Alone,
    /// Run it this often in that launch, to tell whether it comes and goes.
    Repeat(usize),
    /// Run it this often in that launch, because it has not come back.
    Search(usize),
    /// Run each of the programs that ran beside it, without the others.
    CheckCompany,
    /// Run it beside those again and again.
    Reunite,
    /// Run its predecessors under the C library's checks of the heap.
    CheckHeap,
    /// Run it after its predecessors in a new launch.
    Replay,
}

/// What a step showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seen {
    Nothing,
    /// A failure that can be tried again in the same launch at little cost.
    Failure,
    /// A failure that ended the launch, or took the whole timeout.
    CostlyFailure,
    /// Something that is neither a failure nor leaves the launch standing, such as a full disk.
    Unjudged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conclusion {
    /// It failed again.
    Confirmed,
    /// It failed again after its predecessors, and only then.
    NeedsPredecessors,
    /// It failed again beside the programs of the other threads, and only then.
    NeedsCompany,
    /// A predecessor damages the heap, or a program beside it ends the launch by itself. This case is
    /// not at fault.
    Victim,
    /// It did not come back, but the first failure is evidence enough.
    SeenOnce,
    /// What it did alone stands.
    Withdrawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Next {
    Try(Step),
    Conclude(Conclusion),
}

pub(super) fn next(suspect: Suspect, attempts: &[(Step, Seen)]) -> Next {
    let Some(&(step, seen)) = attempts.last() else {
        return Next::Try(Step::Alone);
    };
    let is_failure = |seen| matches!(seen, Seen::Failure | Seen::CostlyFailure);
    let came_back = attempts.iter().any(|&(_, seen)| is_failure(seen));
    let can_repeat = !suspect.is_heavy && matches!(seen, Seen::Nothing | Seen::Failure);
    let search = if suspect.may_race {
        POLICY.race_search
    } else {
        POLICY.search
    };
    match step {
        Step::Alone if can_repeat => Next::Try(Step::Repeat(POLICY.tries - 1)),
        Step::Alone if seen == Seen::Unjudged => Next::Conclude(Conclusion::Withdrawn),
        Step::Repeat(_) if can_repeat && !came_back => Next::Try(Step::Search(search)),
        Step::CheckHeap | Step::CheckCompany if came_back => Next::Conclude(Conclusion::Victim),
        Step::Reunite if came_back => Next::Conclude(Conclusion::NeedsCompany),
        Step::Replay if came_back => Next::Conclude(Conclusion::NeedsPredecessors),
        _ if came_back => Next::Conclude(Conclusion::Confirmed),
        Step::Alone | Step::Repeat(_) | Step::Search(_) if suspect.has_company => {
            Next::Try(Step::CheckCompany)
        }
        Step::CheckCompany => Next::Try(Step::Reunite),
        Step::Alone | Step::Repeat(_) | Step::Search(_) | Step::Reunite
            if suspect.has_predecessors && suspect.suggests_damage =>
        {
            Next::Try(Step::CheckHeap)
        }
        _ if suspect.has_predecessors && step != Step::Replay => Next::Try(Step::Replay),
        _ if suspect.is_weak => Next::Conclude(Conclusion::Withdrawn),
        _ => Next::Conclude(Conclusion::SeenOnce),
    }
}

#[cfg(test)]
mod tests {
    use super::Conclusion::*;
    use super::Seen::*;
    use super::Step::*;
    use super::*;

    const REPEAT: Step = Repeat(POLICY.tries - 1);
    const SEARCH: Step = Search(POLICY.search);
    const PLAIN: Suspect = Suspect {
        suggests_damage: false,
        is_weak: false,
        has_predecessors: false,
        has_company: false,
        may_race: false,
        is_heavy: false,
    };
    const LATE_CRASH: Suspect = Suspect {
        suggests_damage: true,
        has_predecessors: true,
        ..PLAIN
    };

    /// Checks that just these steps are asked for, and gives the conclusion.
    #[track_caller]
    fn after(suspect: Suspect, attempts: &[(Step, Seen)]) -> Conclusion {
        for (done, (step, _)) in attempts.iter().enumerate() {
            assert_eq!(next(suspect, &attempts[..done]), Next::Try(*step));
        }
        match next(suspect, attempts) {
            Next::Conclude(conclusion) => conclusion,
            Next::Try(step) => panic!("{step:?} is asked for too"),
        }
    }

    #[test]
    fn a_failure_that_comes_back_is_confirmed_and_searched_for_no_further() {
        assert_eq!(after(LATE_CRASH, &[(Alone, CostlyFailure)]), Confirmed);
        for seen in [[Failure, Failure], [Failure, Nothing], [Nothing, Failure]] {
            let attempts = [(Alone, seen[0]), (REPEAT, seen[1])];
            assert_eq!(after(LATE_CRASH, &attempts), Confirmed);
        }
    }

    #[test]
    fn a_race_is_searched_for_longer() {
        let racing = Suspect {
            may_race: true,
            ..PLAIN
        };
        let search = Search(POLICY.race_search);
        let attempts = [(Alone, Nothing), (REPEAT, Nothing), (search, Failure)];
        assert_eq!(after(racing, &attempts), Confirmed);
    }

    #[test]
    fn what_does_not_come_back_stands_unless_it_was_weak() {
        let attempts = [(Alone, Nothing), (REPEAT, Nothing), (SEARCH, Nothing)];
        assert_eq!(after(PLAIN, &attempts), SeenOnce);
        let weak = Suspect {
            is_weak: true,
            ..PLAIN
        };
        assert_eq!(after(weak, &attempts), Withdrawn);
    }

    #[test]
    fn predecessors_are_looked_at_last_and_the_heap_only_after_damage() {
        let alone = [(Alone, Nothing), (REPEAT, Nothing), (SEARCH, Nothing)];
        let then = |suspect, more: &[_]| after(suspect, &[&alone[..], more].concat());
        assert_eq!(then(LATE_CRASH, &[(CheckHeap, CostlyFailure)]), Victim);
        let replayed = |seen| [(CheckHeap, Nothing), (Replay, seen)];
        assert_eq!(then(LATE_CRASH, &replayed(Failure)), NeedsPredecessors);
        assert_eq!(then(LATE_CRASH, &replayed(Nothing)), SeenOnce);
        let wrong_value = Suspect {
            suggests_damage: false,
            ..LATE_CRASH
        };
        assert_eq!(then(wrong_value, &[(Replay, Failure)]), NeedsPredecessors);
    }

    #[test]
    fn the_programs_of_other_threads_are_looked_at_before_the_predecessors() {
        let suspect = Suspect {
            has_company: true,
            ..LATE_CRASH
        };
        let alone = [(Alone, Nothing), (REPEAT, Nothing), (SEARCH, Nothing)];
        let then = |more: &[_]| after(suspect, &[&alone[..], more].concat());
        assert_eq!(then(&[(CheckCompany, CostlyFailure)]), Victim);
        let innocent = (CheckCompany, Nothing);
        assert_eq!(then(&[innocent, (Reunite, Failure)]), NeedsCompany);
        let rest = [
            innocent,
            (Reunite, Nothing),
            (CheckHeap, Nothing),
            (Replay, Nothing),
        ];
        assert_eq!(then(&rest), SeenOnce);
    }

    #[test]
    fn a_heavy_case_runs_once() {
        let heavy = Suspect {
            is_heavy: true,
            ..PLAIN
        };
        assert_eq!(after(heavy, &[(Alone, Failure)]), Confirmed);
        assert_eq!(after(heavy, &[(Alone, Nothing)]), SeenOnce);
    }

    #[test]
    fn a_try_that_cannot_be_judged_accuses_nobody() {
        assert_eq!(after(LATE_CRASH, &[(Alone, Unjudged)]), Withdrawn);
    }
}
