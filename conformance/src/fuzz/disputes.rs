//! The readings that a library has been seen to need, at the cost of its launches.
//!
//! A program that is erroneous under a reading accuses nobody when it crashes or hangs. So once a
//! library is known to do that, such programs are left out.

use crate::target::{Case, POLICY, Ruling};
use foldhash::HashMap;
use mpiref_spec_model::readings::Reading;
use mpiref_spec_model::{Settings, excuses};

/// By the name of each, the launches that it has cost.
#[derive(Clone, Default)]
pub(super) struct Disputes(HashMap<&'static str, u32>);

/// The readings that excuse the end of a launch.
pub(super) fn costly(ruling: &Ruling) -> Vec<&'static Reading> {
    let is_costly = ruling.symptom.is_some_and(|it| it.is_costly());
    (ruling.readings.iter().copied().filter(|_| is_costly)).collect()
}

impl Disputes {
    /// Counts a launch, and gives whether the reading's programs are left out from now on.
    pub fn count(&mut self, reading: &'static Reading) -> bool {
        let launches = self.0.entry(reading.name).or_default();
        *launches += 1;
        *launches == POLICY.disputed_launches
    }

    pub fn leave_out(&self, case: &Case, settings: &Settings) -> bool {
        let is_needed = |reading: &Reading| {
            let launches = self.0.get(reading.name);
            launches.is_some_and(|&it| it >= POLICY.disputed_launches)
        };
        // Most programs touch none of them, and need not be run through the model again.
        if !case.analysis.consulted.iter().any(is_needed) {
            return false;
        }
        let ranks = case.program().ranks.iter();
        let all_calls: Vec<_> = ranks.map(|rank| rank.calls.len()).collect();
        (excuses(case.program(), settings, &all_calls).into_iter()).any(is_needed)
    }
}

#[test]
fn only_programs_that_a_needed_reading_makes_erroneous_are_left_out() {
    let settings = Settings::default();
    let case = |features: &str| {
        let id = format!("generated/ranks=2/call=bcast+size=few+layout=vector+{features}");
        let program = mpiref_scenarios::generate::Generated::named(&id).unwrap();
        Case::generated(&program, &settings).unwrap()
    };
    let reading = mpiref_spec_model::readings::named("inactive-needs-objects").unwrap();
    let mut disputes = Disputes::default();
    for launch in 1..=POLICY.disputed_launches {
        assert!(!disputes.leave_out(&case("form=persistent+freed-early"), &settings));
        assert_eq!(disputes.count(reading), launch == POLICY.disputed_launches);
    }
    assert!(disputes.leave_out(&case("form=persistent+freed-early"), &settings));
    // Section 5.1.9 lets a datatype be freed while an operation that uses it is under way.
    assert!(!disputes.leave_out(&case("form=nonblocking+freed-early"), &settings));
    assert!(!disputes.leave_out(&case("form=persistent"), &settings));
}
