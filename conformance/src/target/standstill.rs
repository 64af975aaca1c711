//! Tells that no rank can move: each has found nothing to do in poll after poll, while all the
//! others polled too. This counts polls and not time, so a busy machine does not bring it about.

/// For a stretch in which no call has returned.
#[derive(Default)]
pub(super) struct Standstill {
    /// The naps of each rank at the end of the last round.
    marks: Vec<u32>,
    naps: u32,
}

/// The most naps that count for one round, so that ranks have to take turns many times.
const ROUND: u32 = 64;

impl Standstill {
    /// Takes in the counts of naps of the ranks that are not through. Gives how many naps every one
    /// has taken since the last of them began to, in rounds that all took part in.
    pub(super) fn naps(&mut self, counts: Vec<u32>) -> u32 {
        if counts.contains(&0) || counts.len() != self.marks.len() {
            self.marks = if counts.contains(&0) {
                Vec::new()
            } else {
                counts
            };
            self.naps = 0;
            return 0;
        }
        let gains = counts.iter().zip(&self.marks);
        let least = gains.map(|(now, mark)| now.saturating_sub(*mark)).min();
        if let Some(least @ 1..) = least {
            self.naps += least.min(ROUND);
            self.marks = counts;
        }
        self.naps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(looks: &[[u32; 2]]) -> u32 {
        let mut standstill = Standstill::default();
        looks.iter().fold(0, |_, it| standstill.naps(it.to_vec()))
    }

    #[test]
    fn only_the_naps_count_that_all_ranks_take() {
        assert_eq!(after(&[[900, 1], [930, 11], [935, 40]]), 10 + 5);
    }

    #[test]
    fn a_rank_that_computes_or_gets_no_core_prevents_it() {
        assert_eq!(after(&[[1, 0], [500, 0], [5000, 0]]), 0);
        assert_eq!(after(&[[1, 7], [500, 7], [5000, 7]]), 0);
    }

    #[test]
    fn ranks_that_run_one_after_the_other_make_one_round() {
        assert_eq!(after(&[[1, 1], [5000, 1], [5000, 5000]]), ROUND);
    }
}
