//! Run files, baselines and reports.
