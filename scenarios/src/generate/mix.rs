//! What a batch is about, and which programs count as ordinary.

use super::features::{self, Age, Call, Choice, Feature, Form, Knob, Overlap, Repeat, Turns, Via};
use super::pattern::term;
use super::recipe::Recipe;
use std::collections::HashSet;
use std::sync::LazyLock;

/// The features that hardly any program but a test has; model-labelled.
const EXOTIC: &str = "
    size=empty|empty-at-even|empty-at-odd|empty-send|empty-recv counts=sparse-empty
    displs=negative|far-if-empty|in-types ignored=junk bottom=* inner=*
    element=wchar|long-double-complex|long-double-int|short-int op=user-first|user-last
    layout=offset|negative-offset|negative-stride|negative-extent|resized|empty-member|repeating
    recv-layout=offset|negative-offset|negative-stride|negative-extent|resized|empty-member
    comm=inter|inter-lopsided|inter-shuffled dims=zero edges=double|loops short-arrays
    mode=sequential|unique-open name=* datarep=* filetype=repeating|empty-member
    also-open=same-file race
";

pub(super) fn is_exotic(knob: Knob, value: u8) -> bool {
    static FEATURES: LazyLock<HashSet<Feature>> = LazyLock::new(|| {
        let terms = EXOTIC
            .split_whitespace()
            .map(|word| term(word).expect("the table is valid"));
        let each =
            terms.flat_map(|(knob, values)| values.into_iter().map(move |it| Feature(knob, it)));
        each.collect()
    });
    FEATURES.contains(&Feature(knob, value))
}

impl Recipe {
    /// Whether it has no feature that only tests use.
    pub fn is_ordinary(&self) -> bool {
        !self
            .features()
            .iter()
            .any(|&Feature(knob, value)| is_exotic(knob, value))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Theme {
    Any,
    /// Several operations are pending at once, and ranks reach them at different times.
    Pending,
    /// Steps have hundreds or thousands of rounds.
    Aged,
    /// There are 16 to 64 ranks.
    Wide,
}

impl Theme {
    /// The periods have no factor in common with the number of families, so each meets all themes.
    /// The last two cost seconds.
    pub fn of_batch(number: u64) -> Theme {
        match number {
            _ if number % 193 == 192 => Theme::Wide,
            _ if number % 47 == 46 => Theme::Aged,
            _ if number % 5 == 2 => Theme::Pending,
            _ => Theme::Any,
        }
    }

    /// The programs of a batch, if that would otherwise have `usual`.
    pub fn programs(self, usual: usize) -> usize {
        match self {
            Theme::Aged => 8,
            Theme::Wide => 32,
            _ => usual,
        }
    }

    /// The knobs that are on in any batch of the theme, and how often in a hundred they are turned.
    pub fn knobs(self) -> &'static [(Knob, u32)] {
        match self {
            Theme::Pending => &[
                (Form::KNOB, 85),
                (Overlap::KNOB, 100),
                (Turns::KNOB, 40),
                (Via::KNOB, 30),
                (Repeat::KNOB, 0),
                (features::POLLS, 40),
                (features::WAITS_IN_TURN, 25),
            ],
            Theme::Aged => &[(Age::KNOB, 100), (Repeat::KNOB, 100)],
            Theme::Any | Theme::Wide => &[],
        }
    }

    /// The calls that are on in any batch of the theme and of their family, and their weights.
    pub fn calls(self) -> &'static [(Call, u32)] {
        match self {
            Theme::Pending => &[(Call::Dup, 50), (Call::Message, 15), (Call::Construct, 8)],
            Theme::Aged => &[(Call::Churn, 150), (Call::Reopen, 60)],
            Theme::Any | Theme::Wide => &[],
        }
    }
}
