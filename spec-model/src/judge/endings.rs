//! What programs leave in their buffers and files, and whether one allows all that another does.

use crate::execution::{Explorer, Replay};
use crate::machine::Machine;
use crate::program::{Buffer, Program};
use crate::settings::Settings;
use crate::standard::platform::{Basic, Platform};
use crate::values::data::{Contents, Data, Loose};
use crate::values::number::Number;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

/// A buffer of a rank, or a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Store {
    pub rank: Option<u32>,
    pub name: String,
}

type Ending = BTreeMap<Store, Contents>;

/// The distinct ways in which a program can end.
pub struct Endings<'a> {
    program: &'a Program,
    all: Vec<Ending>,
    pub exhaustive: bool,
}

/// A value that one program can leave, and another cannot beside the same other values.
#[derive(Clone, Debug)]
pub struct Excess {
    pub rank: Option<u32>,
    pub element: String,
    pub value: String,
    /// What the other has there, in its nearest ending.
    pub instead: String,
}

fn ending(program: &Program, m: &Machine) -> Ending {
    let mut ending = Ending::new();
    for (rank, (own, process)) in (0..).zip(program.ranks.iter().zip(&m.processes)) {
        for (declared, variable) in own.buffers.iter().zip(&process.memory.buffers) {
            let store = Store {
                rank: Some(rank),
                name: program.names[declared.name as usize].clone(),
            };
            ending.insert(store, Contents::Known(variable.data.clone().into()));
        }
    }
    for (name, contents) in m.final_files() {
        let name = format!("file({name:?})");
        ending.insert(Store { rank: None, name }, contents);
    }
    ending
}

/// Whether what is loose in this way takes in all that `data` allows in the same range.
fn takes_in(wide: Loose, data: &Data, range: Range<u64>, platform: &Platform) -> bool {
    let narrow = data.loose_in(range.clone()).next().map(|(_, it)| it);
    match (wide, narrow) {
        (Loose::Unspecified(_) | Loose::Padding, _) => true,
        (Loose::Within { basic, low, high }, _) => match platform.read(basic, data, range.start) {
            Number::Float(value) => (low..=high).contains(&value),
            Number::Within(least, most) => low <= least && most <= high,
            _ => false,
        },
        (Loose::Nonzero, None) => data.slice(range).bytes.to_vec().iter().any(|&it| it != 0),
        (_, narrow) => narrow == Some(wide),
    }
}

/// The first byte at which `mine` allows a value that `theirs` does not.
fn first_excess(mine: &Contents, theirs: &Contents, platform: &Platform) -> Option<u64> {
    let (mine, theirs) = match (mine, theirs) {
        (_, Contents::Unspecified(_)) | (Contents::Absent, Contents::Absent) => return None,
        (Contents::Known(mine), Contents::Known(theirs)) => (mine, theirs),
        _ => return Some(0),
    };
    let mut narrowed = Data::clone(theirs);
    for (range, &loose) in theirs.loose() {
        if range.end <= mine.len() && takes_in(loose, mine, range.clone(), platform) {
            narrowed.write(range.start, mine, range);
        }
    }
    mine.first_difference(&narrowed)
}

impl<'a> Endings<'a> {
    pub fn of(program: &'a Program, settings: &Settings) -> Endings<'a> {
        let explored = Explorer::new(program.ranks.len(), settings).explore(
            || Replay::new(program, ()),
            |all: &mut Vec<Ending>, m, _, ended| {
                if let Ok(true) = ended {
                    let ending = ending(program, m);
                    if !all.contains(&ending) {
                        all.push(ending);
                    }
                }
                ControlFlow::Continue(())
            },
        );
        Endings {
            program,
            all: explored.gathered,
            exhaustive: explored.exhaustive,
        }
    }

    /// The buffers that both programs declare, and the files of either.
    pub fn shared_with(&self, other: &Endings) -> Vec<Store> {
        let stores = |it: &Endings| it.all.iter().flat_map(Ending::keys).cloned().collect();
        let [mine, theirs]: [std::collections::BTreeSet<Store>; 2] = [self, other].map(stores);
        let is_shared = |it: &&Store| it.rank.is_none() || mine.contains(it) && theirs.contains(it);
        mine.union(&theirs).filter(is_shared).cloned().collect()
    }

    fn declaration(&self, store: &Store) -> Option<&Buffer> {
        let mut buffers = self.program.ranks[store.rank? as usize].buffers.iter();
        buffers.rfind(|it| self.program.names[it.name as usize] == store.name)
    }

    /// The element that holds a byte, and its value.
    fn show(&self, store: &Store, of: &Contents, byte: u64, platform: &Platform) -> [String; 2] {
        let data = match of {
            Contents::Known(data) if byte < data.len() => data,
            Contents::Known(data) => {
                return [store.name.clone(), format!("{} bytes long", data.len())];
            }
            other => return [store.name.clone(), other.show(platform)],
        };
        let (name, start, basic) = match self.declaration(store) {
            Some(declared) => declared.name_byte(&self.program.names, byte, platform),
            None => (format!("byte {byte} of {}", store.name), byte, Basic::Byte),
        };
        [name, platform.show(basic, data, start)]
    }

    /// Something that this program allows in these stores, and no single ending of the other does.
    pub fn excess(&self, other: &Endings, stores: &[Store], platform: &Platform) -> Option<Excess> {
        let at = |ending: &Ending, place: usize| {
            let contents = ending.get(&stores[place]);
            contents.cloned().unwrap_or(Contents::Absent)
        };
        self.all.iter().find_map(|mine| {
            let parting = |theirs| {
                (0..stores.len()).find_map(|place| {
                    let byte = first_excess(&at(mine, place), &at(theirs, place), platform)?;
                    Some((place, byte, theirs))
                })
            };
            let partings: Vec<_> = other.all.iter().map(parting).collect::<Option<_>>()?;
            let (place, byte, theirs) = partings.into_iter().max_by_key(|it| (it.0, it.1))?;
            let store = &stores[place];
            let [element, value] = self.show(store, &at(mine, place), byte, platform);
            let [_, instead] = other.show(store, &at(theirs, place), byte, platform);
            Some(Excess {
                rank: store.rank,
                element,
                value,
                instead,
            })
        })
    }
}
