//! Progress on standard error, shown only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

/// A bar that clears itself when it is dropped.
pub(crate) fn bar(len: u64, label: impl Into<String>) -> ProgressBar {
    let template = "{prefix} {bar:24} {pos}/{len} {elapsed} {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(len)
        .with_style(style)
        .with_prefix(label.into())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}
