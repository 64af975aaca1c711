//! A recording in the scenario language.

use super::buffers::Buffers;
use super::{Recording, Statement, Step, Track, Value};
use crate::procedures::{Param, Type};
use crate::program::spell_text;
use crate::settings::limits;
use crate::standard::constants;
use crate::standard::platform::Platform;
use std::collections::BTreeMap;

fn list(entries: impl Iterator<Item = String>) -> String {
    format!("[{}]", entries.collect::<Vec<_>>().join(", "))
}

struct Printer<'a> {
    buffers: Buffers<'a>,
    /// The scenario's name for each real file.
    files: &'a BTreeMap<&'a str, String>,
}

impl Printer<'_> {
    fn integer(&self, param: &Param, value: i64) -> String {
        if param.takes_address() && self.buffers.contains(value) {
            let address = self.buffers.address(value, value);
            return if address.starts_with('&') {
                address
            } else {
                format!("&{address}[0]")
            };
        }
        constants::spell(value)
    }

    fn input(&self, statement: &Statement, position: usize) -> String {
        let param = &statement.procedure.params[position];
        match &statement.args[position] {
            Value::Word(word) => word.clone(),
            Value::Words(words) => list(words.iter().cloned()),
            Value::Int(value) => self.integer(param, *value),
            Value::Ints(values) if param.ty == Type::Ranges => list(
                values
                    .chunks(3)
                    .map(|range| list(range.iter().map(i64::to_string))),
            ),
            Value::Ints(values) => list(values.iter().map(|&value| self.integer(param, value))),
            Value::Pointer(address) => {
                let mut firsts = statement.firsts.iter();
                let first = firsts
                    .find(|(pointer, _)| pointer == address)
                    .map_or(*address, |&(_, first)| first);
                self.buffers.address(*address, first)
            }
            Value::File(real) => spell_text(&self.files[&**real]),
            Value::Unnamed => "NULL".into(),
        }
    }

    fn call(&self, statement: &Statement) -> String {
        let params = || statement.procedure.params.iter().enumerate();
        let mut outputs: Vec<_> = params().filter(|(_, param)| param.is_result()).collect();
        let is_unnamed = |position: usize| !matches!(statement.args[position], Value::Word(_));
        while outputs
            .pop_if(|(position, _)| is_unnamed(*position))
            .is_some()
        {}
        let name = |(position, param): (usize, &Param)| match &statement.args[position] {
            Value::Word(name) => name.clone(),
            _ => format!("its_{}", param.name),
        };
        let results: Vec<_> = outputs.into_iter().map(name).collect();
        let inputs = params().filter(|(_, param)| param.is_input());
        let inputs: Vec<_> = inputs
            .map(|(position, _)| self.input(statement, position))
            .collect();
        let equals = if results.is_empty() { "" } else { " = " };
        let comment = if statement.remark.is_empty() {
            ""
        } else {
            "  # "
        };
        let Statement {
            procedure, remark, ..
        } = statement;
        format!(
            "{}{equals}{}({}){comment}{remark}",
            results.join(", "),
            procedure.name,
            inputs.join(", ")
        )
    }
}

fn lines(track: Track, files: &BTreeMap<&str, String>, platform: &Platform) -> Vec<String> {
    let mut printer = Printer {
        buffers: Buffers::new(track.uses, platform),
        files,
    };
    let mut lines: Vec<_> = printer.buffers.declarations().collect();
    for step in &track.steps {
        match step {
            Step::Call(statement) => {
                for read in &statement.reads {
                    lines.extend(printer.buffers.stores(read));
                }
                lines.push(printer.call(statement));
            }
            Step::Wrote(copy) => drop(printer.buffers.take(copy)),
            Step::Nothing => {}
        }
    }
    lines
}

impl Recording {
    /// The scenario, or why there can be none.
    pub fn scenario(self, title: &str, platform: &Platform) -> Result<String, String> {
        if self.is_full() {
            return Err(format!(
                "a scenario has at most {} calls, and the program makes more",
                limits::CALLS
            ));
        }
        let title: String = title.chars().filter(|c| !c.is_control()).collect();
        let mut text = format!("# {title}\nranks {}\n\n", self.ranks.len());
        let mut files = BTreeMap::new();
        for (number, (real, before)) in self.files.iter().enumerate() {
            let name = format!("file{number}");
            if let Some(bytes) = before {
                let bytes = list(bytes.iter().map(u8::to_string));
                text += &format!("unsigned char {name}[] = {bytes}\nfile(\"{name}\") = {name}\n");
            }
            files.insert(&**real, name);
        }
        for (rank, track) in self.ranks.into_iter().enumerate() {
            text += &format!("if rank == {rank} {{\n");
            for line in lines(track, &files, platform) {
                text += &format!("    {line}\n");
            }
            text += "}\n";
            if text.len() > limits::TEXT {
                return Err(format!(
                    "a scenario has at most {} MiB, and the calls take more",
                    limits::TEXT >> 20
                ));
            }
        }
        Ok(text)
    }
}
