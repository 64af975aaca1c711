//! A program, and how it is to be run.

use crate::Prefix;
use mpiref_spec_model::Settings;
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

#[derive(Clone)]
pub struct Program<'a> {
    /// The command of each rank.
    pub words: Vec<OsString>,
    pub ranks: usize,
    pub prefix: &'a Prefix,
    pub settings: &'a Settings,
    pub timing: &'a Timing,
    /// Its calls are kept, to be written as a scenario.
    pub is_recorded: bool,
}

pub struct Timing {
    /// How long a rank may stay in its own code before the others get their turns.
    pub turn: Duration,
    /// How long, before a choice is made without it.
    pub patience: Duration,
    /// The limits on a time without any call, and on the whole execution.
    pub silence: Option<Duration>,
    pub whole: Option<Duration>,
    pub is_interrupted: fn() -> bool,
}

pub enum Streams<'a> {
    /// Those of mpiref, with its standard input for rank 0.
    Inherited,
    /// The ranks get no input, print to a file, and run in a directory.
    Captured {
        output: &'a File,
        directory: &'a Path,
    },
}
