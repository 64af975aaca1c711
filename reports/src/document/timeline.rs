//! An execution with a column for each rank. Time runs downward.

use crate::text::one_line;
use maud::{Markup, html};
use serde::Serialize;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Timeline {
    /// What the execution shows.
    pub caption: String,
    pub events: Vec<Event>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Event {
    pub rank: u32,
    pub phase: Phase,
    /// The call or the step.
    pub what: String,
    /// The ranks that it had to hear from.
    pub after: Vec<u32>,
    /// The execution is about this event.
    pub marked: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Enters,
    Returns,
    /// Something that starts and ends with nothing of note between.
    Does,
    /// It never returns.
    Stuck,
}

impl Event {
    /// Whether the execution would show nothing without it.
    pub fn is_essential(&self) -> bool {
        self.marked || self.phase == Phase::Stuck
    }

    pub(super) fn words(&self) -> String {
        let what = one_line(&self.what);
        match self.phase {
            Phase::Enters => format!("enters {what}"),
            Phase::Returns => format!("leaves {what}"),
            Phase::Does => what,
            Phase::Stuck => format!("stuck in {what}"),
        }
    }
}

impl Timeline {
    fn columns(&self) -> Vec<u32> {
        let ranks: std::collections::BTreeSet<u32> =
            self.events.iter().map(|event| event.rank).collect();
        ranks.into_iter().collect()
    }

    /// Its rows with their cells lined up.
    pub fn listing(&self) -> String {
        super::terminal::columns(&self.rows())
    }

    /// For a terminal, under a row of headings. A bar shows that a rank is inside a call.
    pub(super) fn rows(&self) -> Vec<Vec<String>> {
        let columns = self.columns();
        let mut inside = vec![false; columns.len()];
        let mut rows = vec![columns.iter().map(|rank| format!("rank {rank}")).collect()];
        for event in &self.events {
            let mut row: Vec<String> = inside
                .iter()
                .map(|&inside| if inside { "|" } else { "." }.into())
                .collect();
            let column = columns.partition_point(|&rank| rank < event.rank);
            row[column] = event.words() + if event.marked { " <<" } else { "" };
            inside[column] = matches!(event.phase, Phase::Enters | Phase::Stuck);
            rows.push(row);
        }
        rows
    }

    pub(super) fn mermaid(&self) -> String {
        // Mermaid reads `#59;` as a character, and would act on most punctuation.
        let plain = |c: char| {
            if c.is_alphanumeric() || " _@,.()".contains(c) {
                c.to_string()
            } else {
                format!("#{};", u32::from(c))
            }
        };
        let columns = self.columns();
        let mut lines = vec!["sequenceDiagram".to_string()];
        lines.extend(
            columns
                .iter()
                .map(|rank| format!("    participant r{rank} as rank {rank}")),
        );
        for event in &self.events {
            let rank = event.rank;
            let words: String = event.words().chars().map(plain).collect();
            let arrow = if event.phase == Phase::Stuck {
                "--x"
            } else {
                "->>"
            };
            let label = if event.phase == Phase::Stuck {
                "never comes"
            } else {
                "needed"
            };
            lines.extend(
                event
                    .after
                    .iter()
                    .filter(|other| columns.contains(other))
                    .map(|other| format!("    r{other}{arrow}r{rank}: {label}")),
            );
            let note = format!("    Note over r{rank}: {words}");
            lines.extend(if event.marked {
                vec![
                    "    rect rgba(255, 170, 0, 0.25)".into(),
                    note,
                    "    end".into(),
                ]
            } else {
                vec![note]
            });
        }
        lines.join("\n")
    }

    fn column_width(&self) -> usize {
        self.events
            .iter()
            .map(|event| event.words().chars().count())
            .max()
            .unwrap_or(0)
            .max(8)
            * CHARACTER
            + 40
    }

    fn caption_lines(&self) -> Vec<String> {
        textwrap::wrap(&one_line(&self.caption), self.width() / CHARACTER - 4)
            .into_iter()
            .map(String::from)
            .collect()
    }

    fn width(&self) -> usize {
        (self.columns().len() * self.column_width() + 20).max(560)
    }

    fn height(&self) -> usize {
        (self.caption_lines().len() + self.events.len() + 3) * ROW
    }

    fn picture(&self, top: usize) -> Markup {
        let columns = self.columns();
        let caption = self.caption_lines();
        let width = self.column_width();
        let x = |rank: u32| 24 + columns.partition_point(|&other| other < rank) * width;
        let y = |row: usize| (caption.len() + row + 2) * ROW;
        let latest = |row: usize, rank: u32| {
            self.events[..row]
                .iter()
                .rposition(|event| event.rank == rank)
        };
        let entered = |row: usize, rank: u32| {
            self.events[..row]
                .iter()
                .rposition(|event| event.rank == rank && event.phase != Phase::Returns)
        };
        html! {
            g transform={ "translate(0 " (top) ")" } {
                @for (row, line) in caption.iter().enumerate() { text x="16" y=((row + 1) * ROW - 6) { (line) } }
                @for &rank in &columns {
                    text x=(x(rank) - 8) y=(y(0) - ROW) font-weight="bold" { "rank " (rank) }
                    line x1=(x(rank)) x2=(x(rank)) y1=(y(0) - ROW + 8) y2=(y(self.events.len())) stroke="#999" {}
                }
                @for (row, event) in self.events.iter().enumerate() {
                    @if let Some(start) = latest(row, event.rank).filter(|&start| self.events[start].phase == Phase::Enters) {
                        rect x=(x(event.rank) - 4) y=(y(start)) width="8" height=(y(row) - y(start)) fill="#9ec5fe" {}
                    }
                    @for (other, from) in event.after.iter().filter_map(|&other| Some((other, entered(row, other)?))) {
                        line x1=(x(other)) y1=(y(from)) x2=(x(event.rank)) y2=(y(row)) stroke="#bbb" stroke-dasharray="4 3" {}
                    }
                }
                @for (row, event) in self.events.iter().enumerate() {
                    @let color = if event.marked || event.phase == Phase::Stuck { "#b42318" } else { "#1f2328" };
                    circle cx=(x(event.rank)) cy=(y(row)) r="4" fill=(color) {}
                    text x=(x(event.rank) + 12) y=(y(row) + 4) fill=(color) { (event.words()) }
                }
            }
        }
    }
}

/// In pixels.
const ROW: usize = 24;
const CHARACTER: usize = 8;

/// Timelines one below the other.
pub(super) fn svg(timelines: &[&Timeline]) -> Option<String> {
    let width = timelines.iter().map(|timeline| timeline.width()).max()?;
    let top = |index: usize| {
        timelines[..index]
            .iter()
            .map(|timeline| timeline.height())
            .sum::<usize>()
    };
    let height = top(timelines.len());
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            font-family="monospace" font-size="13" fill="#1f2328" role="img" {
            title { (one_line(&timelines[0].caption)) }
            rect width=(width) height=(height) fill="#fff" {}
            @for (index, timeline) in timelines.iter().enumerate() { (timeline.picture(top(index))) }
        }
    };
    Some(picture.into_string() + "\n")
}
