//! What a question is asked under.

pub(crate) mod growth;
pub mod limits;

use crate::procedures::ProcedureId;
use crate::standard::edition::Edition;
use crate::standard::platform::Platform;
use crate::standard::readings::Readings;
use crate::standard::rules::Rule;

#[derive(Clone, Debug)]
pub struct Settings {
    pub platform: Platform,
    pub edition: Edition,
    pub readings: Readings,
    /// Rules to do without; each has an `if_dropped`.
    pub without: Vec<&'static Rule>,
    /// Procedures that a change of wording makes local, and those that it makes synchronize.
    pub local: Vec<ProcedureId>,
    pub synchronizing: Vec<ProcedureId>,
    /// A rule to take away, with all that it says of results and of waiting. That shows which
    /// scenarios hold it.
    pub erased: Option<&'static Rule>,
    /// The bound on exploring a library's choices.
    pub max_executions: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            platform: Platform::default(),
            edition: Edition::LATEST,
            readings: Readings::default(),
            without: Vec::new(),
            local: Vec::new(),
            synchronizing: Vec::new(),
            erased: None,
            max_executions: limits::EXECUTIONS,
        }
    }
}
