//! The text of `mpi.h` and of the library.

use crate::bindings::{Answer, BINDINGS};
use crate::wire;
use mpiref_spec_model::abi;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

const PARTS: [&str; 8] = [
    include_str!("../c/prelude.c"),
    include_str!("../c/mailbox.c"),
    include_str!("../c/channel.c"),
    include_str!("../c/guards.c"),
    include_str!("../c/repeats.c"),
    include_str!("../c/offers.c"),
    include_str!("../c/calls.c"),
    include_str!("../c/local.c"),
];

/// Tells a library that speaks as this build of mpiref does from any other.
pub(crate) static FINGERPRINT: LazyLock<i64> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    (PARTS, wire::in_c()).hash(&mut hasher);
    for binding in BINDINGS.iter() {
        (binding.name, &binding.params).hash(&mut hasher);
    }
    (hasher.finish() >> 1) as i64
});

pub(crate) fn header() -> String {
    let mut text = String::from(
        "/* The standard ABI of MPI 5.0 (chapter 20), for the library `reference` of mpiref. */\n\
         #ifndef MPIREF_MPI_H\n#define MPIREF_MPI_H\n\n",
    );
    text += include_str!("../c/types.h");
    text += "\n";
    for abi::Constant {
        name,
        c_type,
        value,
    } in abi::CONSTANTS.iter()
    {
        let _ = match *c_type {
            "int" if *value >= 0 => writeln!(text, "#define {name} {value}"),
            "int" => writeln!(text, "#define {name} ({value})"),
            _ => writeln!(text, "#define {name} (({c_type}){value})"),
        };
    }
    text += "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n";
    for prefix in ["", "P"] {
        for binding in BINDINGS.iter() {
            let _ = writeln!(text, "{};", binding.head(prefix, false));
        }
        text += "\n";
    }
    text + "#ifdef __cplusplus\n}\n#endif\n\n#endif\n"
}

/// A stub hands its arguments on as words. The name without a `P` is weak (15.2).
pub(crate) fn library() -> String {
    let mut text = format!(
        "#define _GNU_SOURCE\n#include <mpi.h>\n#undef _GNU_SOURCE\n#define FINGERPRINT {}\n",
        *FINGERPRINT
    );
    text += &wire::in_c();
    text += &PARTS.join("\n");
    for (number, binding) in BINDINGS.iter().enumerate() {
        let count = match binding.answer {
            Answer::Model(_) => binding.params.len(),
            Answer::Local | Answer::Nobody => 0,
        };
        let words: String = (0..count)
            .map(|index| format!("(word)(intptr_t)a{index}, "))
            .collect();
        if binding.answer != Answer::Local {
            let _ = writeln!(
                text,
                "{} {{ return call({number}, __builtin_return_address(0), {count}, (word[]){{{words}0}}); }}",
                binding.head("P", true)
            );
        }
        let name = binding.name;
        let _ = writeln!(
            text,
            "__typeof__(P{name}) {name} __attribute__((weak, alias(\"P{name}\")));"
        );
    }
    text
}
