//! Which thread runs each job of a batch, and beside which others.

use super::case::Job;
use mpiref_worker::protocol::Seat;
use std::ops::Range;

pub(super) struct Rounds {
    /// For each job.
    pub seats: Vec<Seat>,
    /// For each thread, its jobs in order.
    by_thread: Vec<Vec<usize>>,
}

impl Rounds {
    pub(super) fn new(jobs: &[Job], threads: u32) -> Rounds {
        let shares = |job: &Job| threads > 1 && job.hold.is_none() && job.case.can_share();
        Rounds::of(jobs.iter().map(shares), threads)
    }

    /// For jobs that can, or cannot, run beside others.
    fn of(sharing: impl Iterator<Item = bool>, threads: u32) -> Rounds {
        let mut seats = Vec::new();
        let mut by_thread = vec![Vec::new(); threads as usize];
        for (job, shares) in sharing.enumerate() {
            let seat = match seats.last() {
                _ if !shares => Seat::Alone,
                Some(Seat::Thread(last)) => Seat::Thread((last + 1) % threads),
                _ => Seat::Thread(0),
            };
            by_thread[seat.thread() as usize].push(job);
            seats.push(seat);
        }
        Rounds { seats, by_thread }
    }

    /// The job that a thread is in after so many of its own, or else the number of all jobs.
    pub(super) fn job(&self, thread: u32, position: usize) -> usize {
        let own = self.by_thread[thread as usize].get(position);
        own.copied().unwrap_or(self.seats.len())
    }

    /// A job's thread, and how many jobs that has before it.
    pub(super) fn place(&self, job: usize) -> (u32, usize) {
        let thread = self.seats[job].thread();
        let own = &self.by_thread[thread as usize];
        (thread, own.partition_point(|other| *other < job))
    }

    /// The jobs that run at the same time as one, with that one.
    pub(super) fn around(&self, job: usize) -> Range<usize> {
        let Some(seat) = self.seats.get(job) else {
            return job..job;
        };
        let later = self.seats[job + 1..].iter();
        job - seat.thread() as usize..job + 1 + later.take_while(|it| it.thread() > 0).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_cannot_share_ends_a_round_and_has_one_to_itself() {
        let sharing = [true, true, true, true, true, false, true];
        let rounds = Rounds::of(sharing.into_iter(), 3);
        let all: Vec<_> = (0..7).map(|job| rounds.around(job)).collect();
        assert_eq!(all, [0..3, 0..3, 0..3, 3..5, 3..5, 5..6, 6..7]);
        for job in 0..7 {
            let (thread, position) = rounds.place(job);
            assert_eq!(rounds.job(thread, position), job);
        }
        assert_eq!(rounds.job(2, 1), 7);
    }
}
