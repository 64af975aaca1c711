//! What has come of trying short reproducers.

use super::turns::UNPOISONED;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

/// By cause, whether the one short program that has been tried for it failed.
#[derive(Default)]
pub(super) struct Trials(Mutex<HashMap<String, Arc<OnceLock<bool>>>>);

impl Trials {
    pub(super) fn of(&self, cause: String) -> Arc<OnceLock<bool>> {
        let mut all = self.0.lock().expect(UNPOISONED);
        all.entry(cause).or_default().clone()
    }
}
