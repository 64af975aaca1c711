//! A run file as JSON: its version, its schema, and what is said of a damaged one.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use crate::file::{Error, read_text, without_bom, write_atomically};
use crate::run::RunFile;

/// Raised only for a change that older readers would misread. They ignore new fields.
const VERSION: u32 = 1;

/// The results of `mpiref run` or `mpiref fuzz`.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "mpiref run file")]
struct Versioned<'a> {
    /// The version of this format.
    #[schemars(extend("const" = VERSION))]
    mpiref_run: u32,
    #[serde(flatten)]
    run: &'a RunFile,
}

/// Read first, so that a newer file is called newer and not damaged.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Header {
    mpiref_run: Option<u64>,
}

impl RunFile {
    /// Reads a run file, or the `run.json` in a directory.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let path = if path.is_dir() {
            &path.join("run.json")
        } else {
            path
        };
        Self::parse(&read_text(path)?, path)
    }

    /// Parses the text of a run file. `path` names it in errors.
    pub fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let text = without_bom(text);
        let header: Header = serde_json::from_str(text).map_err(|e| damaged(path, &e))?;
        let refuse = |message: String| Err(Error::in_file(path, message));
        match header.mpiref_run {
            None | Some(0) => {
                return refuse("not a run file: it has no `mpiref_run` version".into());
            }
            Some(version) if version > VERSION.into() => {
                return refuse(format!(
                    "written by a newer mpiref (run file version {version}; this mpiref reads \
                     version {VERSION}); upgrade mpiref to read it"
                ));
            }
            Some(_) => {}
        }
        let run: Self = serde_json::from_str(text).map_err(|e| damaged(path, &e))?;
        match run.inconsistency() {
            Some(problem) => refuse(format!("damaged run file: {problem}")),
            None => Ok(run),
        }
    }

    /// Writes the file atomically. Call it as the run goes on, and last with `complete` set.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        write_atomically(path, self.to_json().as_bytes())
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        pretty(&Versioned {
            mpiref_run: VERSION,
            run: self,
        })
    }

    /// The JSON Schema of the file.
    pub fn schema() -> String {
        pretty(&schemars::schema_for!(Versioned))
    }

    fn inconsistency(&self) -> Option<String> {
        if let Some(shards) = &self.shards {
            let outside = shards
                .parts
                .iter()
                .find(|&&part| part == 0 || part > shards.of);
            if let Some(part) = outside {
                return Some(format!("there is no shard {part} of {}", shards.of));
            }
        }
        let mut ids = self
            .libraries
            .iter()
            .flat_map(|library| library.results.keys());
        let unknown = ids.find(|id| !self.scenarios.contains_key(*id))?;
        Some(format!(
            "{unknown:?} has a result but is not among the scenarios"
        ))
    }
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every map here has keys that are text") + "\n"
}

fn damaged(path: &Path, error: &serde_json::Error) -> Error {
    let line = error.line();
    let column = error.column();
    let text = error.to_string();
    let reason = text.trim_end_matches(&format!(" at line {line} column {column}"));
    let message = match error.classify() {
        Category::Eof => "the run file ends too early; it may have been cut short".to_owned(),
        Category::Syntax | Category::Io => format!("not valid JSON: {reason}"),
        Category::Data => format!("damaged run file: {reason}"),
    };
    Error::at(path, line, column.max(1), message)
}
