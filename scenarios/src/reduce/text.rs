//! A draft in the scenario language.

use super::data;
use super::draft::{Call, Draft, Store, Value, Waiting};
use super::lines::{self, Line};
use super::names::{Buffers, Declared, Variables};
use super::steps::{self, Step};
use super::terms::{Term, by_rank};
use itertools::Itertools;
use mpiref_spec_model::constants;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::procedures::{Param, Type};
use mpiref_spec_model::program::{CallRef, spell_hints, spell_text};

struct Writer<'a> {
    draft: &'a Draft,
    platform: &'a Platform,
    buffers: Buffers,
    variables: Variables,
    lines: Vec<Line>,
}

/// Nothing if a call that the draft needs has gone.
pub(super) fn write(draft: &Draft, title: &str, platform: &Platform) -> Option<String> {
    let steps = steps::align(&draft.calls, draft.ranks);
    let mut writer = Writer {
        draft,
        platform,
        buffers: Buffers::new(draft, &steps),
        variables: Variables::new(&steps),
        lines: Vec::new(),
    };
    let declarations = writer.declarations();
    for (number, step) in steps.iter().enumerate() {
        for call in step {
            call.stores
                .iter()
                .for_each(|it| writer.store(call.rank, it));
        }
        writer.call(step, number)?;
    }
    let expectation = match draft.wait {
        Some(wait) => writer.expectation(wait, &steps)?,
        None => String::new(),
    };
    let title = title.replace(char::is_control, " ");
    Some(format!(
        "# {title}\nranks {}\n\n{declarations}{}{expectation}",
        draft.ranks,
        lines::text(&writer.lines, draft.ranks)
    ))
}

impl Writer<'_> {
    fn declarations(&self) -> String {
        let mut text = String::new();
        for (number, (name, bytes)) in self.draft.files.iter().enumerate() {
            text += &format!("unsigned char old{number}[{}]", bytes.len());
            if !bytes.is_empty() {
                let values = data::values(bytes, Basic::UnsignedChar, self.platform);
                text += &format!(" = {}", values.text());
            }
            text += &format!("\nfile({}) = old{number}\n", spell_text(name));
        }
        for declared in &self.buffers.declared {
            text += &lines::text(&self.declaration(declared), self.draft.ranks);
        }
        text
    }

    fn declaration(&self, declared: &Declared) -> Vec<Line> {
        let Declared { name, basic, .. } = declared;
        let size = self.draft.ranks;
        let mut counts = Vec::new();
        let mut values = Vec::new();
        for (&rank, &index) in &declared.owners {
            let buffer = &self.draft.buffers[index];
            let count = buffer.bytes / self.platform.size(*basic);
            counts.push((rank, Term::Int(count as i64)));
            values.extend(buffer.initial(*basic, self.platform).map(|it| (rank, it)));
        }
        let line = |own: &[(u32, Term)], text: String| Line {
            ranks: own.iter().map(|(rank, _)| *rank).collect(),
            text,
        };
        let ty = if basic.has_literals() {
            basic.c_type()
        } else {
            basic.name()
        };
        let head = format!("{ty} {name}[{}]", by_rank(&counts, size));
        if values.is_empty() {
            return vec![line(&counts, head)];
        }
        let value = by_rank(&values, size);
        if values.len() == counts.len() {
            return vec![line(&counts, format!("{head} = {value}"))];
        }
        vec![
            line(&counts, head),
            line(&values, format!("{name} = {value}")),
        ]
    }

    fn store(&mut self, rank: u32, store: &Store) {
        let Some(Declared { name, basic, .. }) = self.buffers.of(store.buffer) else {
            return;
        };
        let size = self.platform.size(*basic);
        let line = |text| Line {
            ranks: vec![rank],
            text,
        };
        if store.bytes.len() == self.draft.buffers[store.buffer].bytes {
            let values = data::values(&store.bytes, *basic, self.platform).text();
            return self.lines.push(line(format!("{name} = {values}")));
        }
        for index in 0..store.bytes.len() / size {
            let value = self.platform.literal(*basic, &store.bytes, index * size);
            let element = store.at / size + index;
            self.lines
                .push(line(format!("{name}[{element}] = {value}")));
        }
    }

    fn address(&self, param: &Param, buffer: usize, offset: i64) -> Option<String> {
        let Declared { name, basic, .. } = self.buffers.of(buffer)?;
        let size = self.platform.size(*basic) as i64;
        let is_inside = (0..self.draft.buffers[buffer].bytes as i64).contains(&offset);
        Some(match offset {
            0 if param.ty == Type::Buffer => name.clone(),
            _ if is_inside && offset % size == 0 => format!("&{name}[{}]", offset / size),
            _ => format!("&{name}[0] + {offset}"),
        })
    }

    fn term(&self, param: &Param, value: &Value) -> Option<Term> {
        Some(match value {
            Value::Int(code) if constants::is_named(*code) => Term::Word(constants::spell(*code)),
            Value::Int(value) => Term::Int(*value),
            Value::Word(word) => Term::Word((*word).into()),
            Value::Text(text) => Term::Word(spell_text(text)),
            Value::Hints(hints) => Term::Word(spell_hints(hints)),
            Value::Address { buffer, offset } => Term::Word(self.address(param, *buffer, *offset)?),
            Value::Variable(variable) => Term::Word(self.variables.name(*variable)?.clone()),
            Value::List(entries) => {
                let terms = entries.iter().map(|entry| self.term(param, entry));
                let terms: Vec<_> = terms.collect::<Option<_>>()?;
                if param.ty == Type::Ranges {
                    Term::List(terms.chunks(3).map(|it| Term::List(it.into())).collect())
                } else {
                    Term::List(terms)
                }
            }
            Value::Absent => Term::Word("NULL".into()),
        })
    }

    fn call(&mut self, step: &Step, number: usize) -> Option<()> {
        let procedure = step[0].procedure;
        let mut inputs = Vec::new();
        for (position, param) in procedure.params.iter().enumerate() {
            if param.is_input() {
                let own =
                    |call: &&Call| Some((call.rank, self.term(param, &call.inputs[position])?));
                let own: Vec<_> = step.iter().map(own).collect::<Option<_>>()?;
                inputs.push(by_rank(&own, self.draft.ranks));
            }
        }
        let mut results = Vec::new();
        for (position, param) in procedure.params.iter().enumerate() {
            if param.is_result() {
                results.push((param, self.variables.put_out(step, number, position)));
            }
        }
        // Those at the end can be left off.
        while results.pop_if(|(_, name)| name.is_none()).is_some() {}
        let name = |(param, name): (&Param, Option<String>)| {
            name.unwrap_or_else(|| format!("unused_{}", param.name))
        };
        let results = results.into_iter().map(name).join(", ");
        let label = self
            .label(step)
            .map_or(String::new(), |it| format!("{it}: "));
        let equals = if results.is_empty() { "" } else { " = " };
        let once = if step[0].polls_once { "once " } else { "" };
        let name = &procedure.name;
        self.lines.push(Line {
            ranks: step.iter().map(|call| call.rank).collect(),
            text: format!(
                "{label}{results}{equals}{once}{name}({})",
                inputs.join(", ")
            ),
        });
        Some(())
    }

    fn label(&self, step: &Step) -> Option<&'static str> {
        let wait = self.draft.wait?;
        let has = |id: CallRef| step.iter().any(|call| call.id == id);
        (has(wait.call).then_some("a")).or(has(wait.held).then_some("b"))
    }

    fn expectation(&self, wait: Waiting, steps: &[Step]) -> Option<String> {
        let reference = |id: CallRef| {
            steps.iter().find_map(|step| {
                let call = step.iter().find(|call| call.id == id)?;
                Some(format!("{}@{}", self.label(step)?, call.rank))
            })
        };
        let verb = if wait.must { "must" } else { "must not" };
        let call = reference(wait.call)?;
        let held = reference(wait.held)?;
        Some(format!("expect {call} {verb} wait for {held}\n"))
    }
}
