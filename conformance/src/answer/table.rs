//! Who waits for whom in one collective operation. A set such as "all others" is never spelled out
//! rank by rank, but in JSON.

use super::ranks::{SHOWN, spell_start};
use mpiref_spec_model::{Places, Row, Wait, limits};
use serde::{Serialize, Serializer};
use std::ops::Range;

/// A table with more ranks names its sets, and merges rows that read alike.
const RANKS_ONE_BY_ONE: usize = 16;
const WAITS: [Wait; 3] = [Wait::Must, Wait::May, Wait::MustNot];

pub(super) struct Table {
    /// The ranks that take part, in order. Rows and places count these.
    members: Vec<u32>,
    /// The places at which a run of consecutive ranks ends.
    ends: Vec<u32>,
    rows: Vec<Row>,
}

#[derive(PartialEq)]
enum Cell {
    Named(&'static str),
    Listed(Places),
}

impl Table {
    pub fn new(members: Vec<u32>, rows: Vec<Row>) -> Table {
        let runs = members.chunk_by(|a, b| a + 1 == *b);
        let ends = runs.scan(0, |end, run| {
            *end += run.len() as u32;
            Some(*end)
        });
        Table {
            ends: ends.collect(),
            members,
            rows,
        }
    }

    fn size(&self) -> u32 {
        self.members.len() as u32
    }

    /// The other members that one waits for in this way.
    fn set(&self, row: usize, wait: Wait) -> Places {
        let Row { must, can } = &self.rows[row];
        let own = Places::range(row as u32..row as u32 + 1);
        match wait {
            Wait::Must => must.without(&own),
            Wait::May => can.without(must).without(&own),
            Wait::MustNot => Places::range(0..self.size()).without(can).without(&own),
        }
    }

    /// The first two members of which the one waits for the other in this way.
    pub fn first(&self, wait: Wait) -> Option<(usize, usize)> {
        (0..self.rows.len()).find_map(|row| Some((row, self.set(row, wait).first()? as usize)))
    }

    /// Their ranks, as ranges.
    fn ranks(&self, places: &[Range<u32>]) -> impl Iterator<Item = [u32; 2]> {
        places.iter().flat_map(move |&Range { mut start, end }| {
            let runs = &self.ends[self.ends.partition_point(|&it| it <= start)..];
            runs.iter().map_while(move |&run_end| {
                let part = start..run_end.min(end);
                start = part.end;
                let rank = |place: u32| self.members[place as usize];
                (!part.is_empty()).then(|| [rank(part.start), rank(part.end - 1)])
            })
        })
    }

    fn spell(&self, set: &Places) -> String {
        let start: Vec<_> = self.ranks(set.ranges()).take(SHOWN + 1).collect();
        spell_start(&start, set.len())
    }

    fn cell(&self, row: usize, wait: Wait) -> Cell {
        let set = self.set(row, wait);
        let (place, size) = (row as u32, self.size());
        match set.ranges() {
            _ if self.rows.len() <= RANKS_ONE_BY_ONE => Cell::Listed(set),
            _ if set.len() == self.rows.len() - 1 => Cell::Named("all others"),
            [only] if *only == (0..place) => Cell::Named("all lower"),
            [only] if *only == (place + 1..size) => Cell::Named("all higher"),
            _ if set.len() > self.rows.len() / 2 => Cell::Named("the rest"),
            _ => Cell::Listed(set),
        }
    }

    /// The first few lines of the table and the last, with one that says how many are left out.
    pub fn lines(&self) -> Vec<Vec<String>> {
        let cells = |row| WAITS.map(|wait| self.cell(row, wait));
        let mut starts = Vec::new();
        let mut previous = None;
        for row in 0..self.rows.len() {
            let own = Some(cells(row));
            if self.rows.len() <= RANKS_ONE_BY_ONE || own != previous {
                starts.push(row as u32);
            }
            previous = own;
        }
        let line = |number: usize| {
            let end = starts.get(number + 1).copied().unwrap_or(self.size());
            let texts = cells(starts[number] as usize).map(|cell| match cell {
                Cell::Named(name) => name.into(),
                Cell::Listed(set) => self.spell(&set),
            });
            [
                &[self.spell(&Places::range(starts[number]..end))],
                &texts[..],
            ]
            .concat()
        };
        if starts.len() <= RANKS_ONE_BY_ONE + 1 {
            return (0..starts.len()).map(line).collect();
        }
        let mut gap = vec![String::new(); 1 + WAITS.len()];
        gap[0] = format!("({} more)", starts.len() - RANKS_ONE_BY_ONE);
        let first = (0..RANKS_ONE_BY_ONE - 1).map(line);
        first.chain([gap, line(starts.len() - 1)]).collect()
    }
}

/// A table as JSON has it: a row for each rank, unless the program has too many for that.
pub(crate) struct Rows(Option<Table>);

impl From<Table> for Rows {
    fn from(table: Table) -> Rows {
        Rows((table.members.last() < Some(&limits::RANKS)).then_some(table))
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Spelled {
            rank: u32,
            must: Vec<[u32; 2]>,
            may: Vec<[u32; 2]>,
            must_not: Vec<[u32; 2]>,
        }
        let spelled = |table: &Table, row: usize| {
            let [must, may, must_not] =
                WAITS.map(|it| table.ranks(table.set(row, it).ranges()).collect());
            let rank = table.members[row];
            Spelled {
                rank,
                must,
                may,
                must_not,
            }
        };
        let tables = self.0.iter();
        serializer
            .collect_seq(tables.flat_map(|it| (0..it.rows.len()).map(move |row| spelled(it, row))))
    }
}
