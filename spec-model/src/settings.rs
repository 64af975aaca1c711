//! What a question is asked under.

use crate::edition::Edition;
use crate::limits;
use crate::platform::Platform;
use crate::readings::Readings;
use crate::rules::Rule;

#[derive(Clone, Debug)]
pub struct Settings {
    pub platform: Platform,
    pub edition: Edition,
    pub readings: Readings,
    /// Rules to do without; each has an `if_dropped`.
    pub without: Vec<&'static Rule>,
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
            max_executions: limits::EXECUTIONS,
        }
    }
}
