//! The places in a program from which it calls MPI, and their source lines.

use addr2line::Loader;
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};

/// The sites of one or more executions, numbered from 1.
#[derive(Default)]
pub struct Sites {
    /// The file of each, and the address in it that the call returns to.
    all: Vec<(String, u64)>,
    numbers: HashMap<(String, u64), u32>,
    loaders: HashMap<String, Option<Loader>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    /// The source file or, without debugging information, the program and the function.
    pub file: String,
    /// 0 if it is not known.
    pub line: u32,
}

impl Sites {
    pub(crate) fn number(&mut self, file: String, address: u64) -> u32 {
        *self
            .numbers
            .entry((file, address))
            .or_insert_with_key(|key| {
                self.all.push(key.clone());
                self.all.len() as u32
            })
    }

    pub fn get(&mut self, number: u32) -> Site {
        let Some((file, address)) = (number as usize)
            .checked_sub(1)
            .and_then(|place| self.all.get(place))
        else {
            return Site::default();
        };
        let loader = self
            .loaders
            .entry(file.clone())
            .or_insert_with(|| Loader::new(file).ok());
        let in_call = address.saturating_sub(1);
        let location = loader
            .as_ref()
            .and_then(|it| it.find_location(in_call).ok()?);
        if let Some((source, line)) = location.and_then(|it| it.file.zip(it.line)) {
            let source: PathBuf = Path::new(source).components().collect();
            let here = env::current_dir().unwrap_or_default();
            let file = source
                .strip_prefix(here)
                .unwrap_or(&source)
                .display()
                .to_string();
            return Site { file, line };
        }
        let name = Path::new(file).file_name().unwrap_or_default().display();
        let file = match loader.as_ref().and_then(|it| it.find_symbol(in_call)) {
            Some(function) => format!("{function} in {name}"),
            None => format!("{name}+{address:#x}"),
        };
        Site { file, line: 0 }
    }
}
