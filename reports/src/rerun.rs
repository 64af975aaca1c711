//! The command that runs a scenario again.

use crate::result::ScenarioResult;
use crate::run::Library;

impl Library {
    /// The recorded command, or one made from the library's settings. A run file records
    /// none for the scenarios that pass.
    pub(crate) fn command_for(&self, id: &str, result: &ScenarioResult) -> Option<String> {
        if result.command.is_some() {
            return result.command.clone();
        }
        let settings = &self.settings;
        let variables: Vec<_> = settings
            .environment
            .iter()
            .map(|(k, v)| format!("{k}={v}"))
            .collect();
        let mut words = vec!["mpiref", "run", id, "--mpi", &self.name];
        words.extend(variables.iter().flat_map(|variable| ["--env", variable]));
        if !settings.launcher.is_empty() {
            words.extend(["--launcher", &settings.launcher]);
        }
        words.extend(
            settings
                .launcher_arguments
                .iter()
                .flat_map(|word| ["--launcher-arg", word]),
        );
        words.extend(
            settings
                .wrapper
                .iter()
                .flat_map(|wrapper| ["--wrapper", wrapper]),
        );
        shlex::try_join(words).ok()
    }
}
