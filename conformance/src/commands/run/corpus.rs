//! The programs of a corpus that were kept under a setting, and so are run under it too.

use crate::fuzz::setting_of;
use crate::target::{Case, Forced, Target};
use crate::{interrupt, output};
use anyhow::Result;
use std::collections::BTreeMap;

/// Each setting that a case names and the library has, with its cases.
pub(super) fn by_setting<'a>(
    target: &Target,
    cases: &'a [Case],
) -> Result<Vec<(Forced, Vec<&'a Case>)>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for case in cases {
        if let Some(name) = setting_of(&case.scenario.text) {
            groups.entry(name).or_default().push(case);
        }
    }
    if groups.is_empty() {
        return Ok(Vec::new());
    }
    let settings = target.sweep().unwrap_or_default();
    interrupt::check()?;
    let (mut found, mut lacking) = (Vec::new(), 0);
    for (name, cases) in groups {
        match Forced::named(name, &settings) {
            Some(forced) => found.push((forced, cases)),
            None => lacking += cases.len(),
        }
    }
    if lacking > 0 {
        let label = target.library.label();
        output::note(format_args!(
            "note: {label} lacks the setting of {lacking} of the programs, so those ran only with its defaults"
        ));
    }
    Ok(found)
}
