//! The recorded findings, parsed once.

use mpiref_scenarios::Finding;
use std::sync::LazyLock;

pub(crate) static FINDINGS: LazyLock<Vec<Finding>> = LazyLock::new(mpiref_scenarios::findings);

pub(crate) fn named(name: &str) -> Option<&'static Finding> {
    FINDINGS.iter().find(|finding| finding.name == name)
}
