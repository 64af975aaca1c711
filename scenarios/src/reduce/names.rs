//! Names for the buffers of a draft and for what its calls put out. Ranks share them where they can.

use super::draft::{Draft, Value, Variable};
use super::steps::Step;
use itertools::Itertools;
use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::procedures::{Param, Type};
use std::collections::{BTreeMap, HashMap, HashSet};

/// One declaration, for a buffer of each of some ranks.
pub(super) struct Declared {
    pub name: String,
    pub basic: Basic,
    pub owners: BTreeMap<u32, usize>,
}

pub(super) struct Buffers {
    pub declared: Vec<Declared>,
    /// For each buffer that is used, its place in `declared`.
    places: HashMap<usize, usize>,
}

/// `stem`, `stem2`, `stem3` and so on.
fn numbered(stem: &str, number: usize) -> String {
    match number {
        0 => stem.into(),
        _ => format!("{stem}{}", number + 1),
    }
}

impl Buffers {
    /// Buffers that one statement passes for one parameter get that parameter's name.
    pub fn new(draft: &Draft, steps: &[Step]) -> Buffers {
        let mut buffers = Buffers {
            declared: Vec::new(),
            places: HashMap::new(),
        };
        for step in steps {
            let mut beside: HashMap<&str, Vec<usize>> = HashMap::new();
            for call in step {
                for (param, buffer) in call.buffers() {
                    let others = beside.entry(param.name).or_default();
                    let place = buffers.place(draft, param, buffer, others);
                    if !others.contains(&place) {
                        others.push(place);
                    }
                }
            }
        }
        buffers
    }

    fn place(&mut self, draft: &Draft, param: &Param, buffer: usize, beside: &[usize]) -> usize {
        if let Some(&place) = self.places.get(&buffer) {
            return place;
        }
        let basic = draft.declared_type(buffer);
        let rank = draft.buffers[buffer].rank;
        let has_room = |&place: &usize| {
            let other = &self.declared[place];
            other.basic == basic && !other.owners.contains_key(&rank)
        };
        let place = beside.iter().copied().find(has_room).unwrap_or_else(|| {
            let stem = if param.ty == Type::Buffer {
                param.name
            } else {
                "data"
            };
            let taken: HashSet<_> = self.declared.iter().map(|it| &it.name).collect();
            let mut names = (0..).map(|number| numbered(stem, number));
            let name = names.find(|name| !taken.contains(name));
            self.declared.push(Declared {
                name: name.expect("there are names without end"),
                basic,
                owners: BTreeMap::new(),
            });
            self.declared.len() - 1
        });
        self.declared[place].owners.insert(rank, buffer);
        self.places.insert(buffer, place);
        place
    }

    pub fn of(&self, buffer: usize) -> Option<&Declared> {
        Some(&self.declared[*self.places.get(&buffer)?])
    }
}

/// A name is given again once its variable has had its last use, so the rounds of a loop look alike.
pub(super) struct Variables {
    /// The last step that uses each.
    last_uses: HashMap<Variable, usize>,
    /// For each stem, the last step that needs each of its names.
    needed: HashMap<String, Vec<usize>>,
    names: HashMap<Variable, String>,
}

impl Variables {
    pub fn new(steps: &[Step]) -> Variables {
        let mut last_uses = HashMap::new();
        for (number, step) in steps.iter().enumerate() {
            let used = step.iter().flat_map(|call| call.uses());
            last_uses.extend(used.map(|variable| (variable, number)));
        }
        Variables {
            last_uses,
            needed: HashMap::new(),
            names: HashMap::new(),
        }
    }

    pub fn name(&self, variable: Variable) -> Option<&String> {
        self.names.get(&variable)
    }

    /// Names an output of the `now`th step, if it is used later.
    pub fn put_out(&mut self, step: &Step, now: usize, position: usize) -> Option<String> {
        let param = &step[0].procedure.params[position];
        let mut made = Vec::new();
        for call in step {
            for (index, entry) in call.outputs[position].entries().iter().enumerate() {
                if let Value::Variable(variable) = entry {
                    made.push((*variable, index));
                }
            }
        }
        let uses = made.iter().filter_map(|(it, _)| self.last_uses.get(it));
        let last_use = *uses.max()?;
        let stem = match param.ty {
            Type::Handle(kind) if !param.array => kind.c_type()["MPI_".len()..].to_lowercase(),
            _ => format!("its_{}", param.name),
        };
        let needed = self.needed.entry(stem.clone()).or_default();
        let free = needed.iter().find_position(|until| **until < now);
        let number = free.map_or(needed.len(), |(number, _)| number);
        needed.resize(needed.len().max(number + 1), 0);
        needed[number] = last_use;
        let name = match param.ty {
            Type::Handle(Kind::File) => numbered("fh", number),
            _ => numbered(&stem, number),
        };
        for (variable, index) in made {
            let entry = param.array.then(|| format!("{name}[{index}]"));
            self.names.insert(variable, entry.unwrap_or(name.clone()));
        }
        Some(name)
    }
}
