//! A bound on how many threads do something at once.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};

/// Holds a message for each turn that is taken.
pub(super) struct Turns(SyncSender<()>, Mutex<Receiver<()>>);

pub(super) struct Turn<'a>(&'a Turns);

impl Turns {
    pub(super) fn new(count: usize) -> Turns {
        let (sender, receiver) = mpsc::sync_channel(count);
        Turns(sender, Mutex::new(receiver))
    }

    /// Waits until one is free.
    pub(super) fn take(&self) -> Turn<'_> {
        let _ = self.0.send(());
        Turn(self)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let _ = self.0.1.lock().map(|turns| turns.recv());
    }
}
