//! The command that runs a scenario again.

use crate::result::ScenarioResult;
use crate::run::Library;

/// The tries that give a failure which comes and goes a fair chance to come again.
const REPEATS: &str = "100";

impl Library {
    /// The recorded command, or else one made from the library's settings.
    pub fn command_for(&self, id: &str, result: &ScenarioResult) -> Option<String> {
        if result.command.is_some() {
            return result.command.clone();
        }
        let settings = &self.settings;
        let variables: Vec<_> = settings
            .environment
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        let mut words = vec!["mpiref", "run", id, "--mpi", &self.name];
        let threads = settings.threads.map(|count| count.to_string());
        for (option, value) in [("--binding", &settings.binding), ("--threads", &threads)] {
            words.extend(value.iter().flat_map(|value| [option, value]));
        }
        for variable in &variables {
            words.extend(["--env", variable]);
        }
        if !settings.launcher.is_empty() {
            words.extend(["--launcher", &settings.launcher]);
        }
        for argument in &settings.launcher_arguments {
            words.extend(["--launcher-arg", argument]);
        }
        for (option, value) in [
            ("--wrapper", &settings.wrapper),
            ("--work-dir", &settings.work_dir),
            ("--io-dir", &settings.io_dir),
            ("--timeout", &settings.timeout),
        ] {
            if let Some(value) = value {
                words.extend([option, value]);
            }
        }
        if settings.no_shortcuts {
            words.push("--no-shortcuts");
        }
        if result.ending.is_some() {
            words.push("--erroneous");
        }
        if result.is_intermittent() {
            words.extend(["--repeat", REPEATS]);
        }
        shlex::try_join(words).ok()
    }
}
