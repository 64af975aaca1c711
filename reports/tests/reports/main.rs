//! Tests of run files, baselines and reports, on runs that are made up here.

mod baseline;
mod browser;
mod chromium;
mod diff;
mod formats;
mod incomplete;
mod issue;
mod merge;
mod run_file;
mod sample;
mod stored;
mod triage;
