//! Tests of run files, baselines and reports, on runs that are made up here.

mod baseline;
mod browser;
mod diff;
mod formats;
mod merge;
mod run_file;
mod sample;
