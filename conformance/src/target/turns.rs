//! Bounds on how many threads do something at once. Their work is mostly waiting for launches,
//! so it does not belong in the pool that has a thread for each core.

use anyhow::Result;
use std::panic;
use std::sync::{Condvar, Mutex};
use std::thread;

pub(super) const UNPOISONED: &str = "no thread panics with the lock";

/// Works through `items` in order, with up to `most` threads.
pub(super) fn in_threads<T: Send>(
    most: usize,
    items: Vec<T>,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    let threads = most.min(items.len());
    let queue = Mutex::new(items.into_iter());
    let next = || queue.lock().expect(UNPOISONED).next();
    let serve = || {
        while let Some(item) = next() {
            work(item)?;
        }
        anyhow::Ok(())
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..threads).map(|_| scope.spawn(serve)).collect();
        for thread in threads {
            let served = thread.join();
            served.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        }
        Ok(())
    })
}

/// A counting semaphore.
pub(super) struct Turns {
    free: Mutex<usize>,
    freed: Condvar,
}

pub(super) struct Turn<'a>(&'a Turns);

impl Turns {
    pub(super) fn new(count: usize) -> Turns {
        Turns {
            free: Mutex::new(count),
            freed: Condvar::new(),
        }
    }

    /// Waits until one is free.
    pub(super) fn take(&self) -> Turn<'_> {
        let free = self.free.lock().expect(UNPOISONED);
        let free = self.freed.wait_while(free, |free| *free == 0);
        *free.expect(UNPOISONED) -= 1;
        Turn(self)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().expect(UNPOISONED) += 1;
        self.0.freed.notify_one();
    }
}
