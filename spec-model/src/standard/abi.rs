//! The values that the standard ABI gives to constants (20.3, A.1.1).
//!
//! `abi.txt` has each C type on a line of its own, and below it the constants of that type.

use super::constants::{self, INTEGERS, MODE_NONE, MODES, Named};
use foldhash::HashMap;
use std::sync::LazyLock;

pub struct Constant {
    pub name: &'static str,
    pub c_type: &'static str,
    pub value: i64,
}

pub static CONSTANTS: LazyLock<Vec<Constant>> = LazyLock::new(|| {
    let mut all = Vec::new();
    let mut c_type = "";
    for line in include_str!("abi.txt").lines() {
        if let Some(heading) = line.strip_suffix(':') {
            c_type = heading;
        }
        for (name, value) in line
            .split_whitespace()
            .filter_map(|word| word.split_once('='))
        {
            let value = value.parse().expect("abi.txt has integers");
            all.push(Constant {
                name,
                c_type,
                value,
            });
        }
    }
    all
});

/// The value of a constant that the ABI has.
pub fn value(name: &str) -> i64 {
    let constant = CONSTANTS.iter().find(|constant| constant.name == name);
    constant
        .unwrap_or_else(|| panic!("the ABI has no {name}"))
        .value
}

/// The model's constants by their codes, and its handles both ways.
struct Tables {
    integers: HashMap<i64, i64>,
    modes: Vec<(i64, i64)>,
    values: HashMap<Named, i64>,
    handles: HashMap<i64, Named>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let coded = |&(name, code): &(&str, i64)| (code, value(name));
    Tables {
        integers: INTEGERS.iter().map(coded).collect(),
        modes: MODES.iter().map(coded).collect(),
        values: Named::all().map(|(name, it)| (it, value(name))).collect(),
        handles: Named::all().map(|(name, it)| (value(name), it)).collect(),
    }
});

/// One of the model's integers, as a C program has it.
pub(crate) fn integer(code: i64) -> i64 {
    if !constants::is_named(code) {
        return code;
    }
    if constants::is_mode(code) {
        let set = TABLES.modes.iter().filter(|(mode, _)| code & mode == *mode);
        return set.map(|(_, bit)| bit).sum();
    }
    TABLES.integers.get(&code).copied().unwrap_or(code)
}

/// The model's integer for a C program's, which may be one of these constants.
pub(crate) fn code(value: i64, codes: &[i64]) -> i64 {
    let named = codes.iter().find(|&&code| integer(code) == value);
    named.copied().unwrap_or(value)
}

/// The model's access mode for a C program's.
pub(crate) fn mode(value: i64) -> i64 {
    let set = TABLES.modes.iter().filter(|(_, bit)| value & bit != 0);
    set.fold(MODE_NONE, |all, (mode, _)| all | mode)
}

pub(crate) fn handle(named: Named) -> i64 {
    TABLES.values[&named]
}

pub(crate) fn named(value: i64) -> Option<Named> {
    TABLES.handles.get(&value).copied()
}
