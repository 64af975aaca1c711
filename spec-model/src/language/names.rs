//! The names that a scenario does not have to define, and what a slip may have meant.

use super::ast::{Constant, Span};
use super::diagnostic::Fault;
use crate::procedures::Procedure;
use crate::program::Arg;
use crate::standard::constants::{self, Callback, Named};
use crate::standard::names::standard_has;
use crate::standard::platform::Basic;
use foldhash::HashMap;
use std::sync::LazyLock;

static CONSTANTS: LazyLock<HashMap<&str, Constant>> = LazyLock::new(|| {
    let codes = constants::INTEGERS
        .iter()
        .chain(constants::MODES)
        .map(|&(name, code)| (name, Constant::Code(code)));
    let synonyms = [
        ("MPI_LONG_LONG_INT", Basic::LongLong),
        ("MPI_C_COMPLEX", Basic::FloatComplex),
    ];
    let handles = Named::all().chain(synonyms.map(|(name, basic)| (name, Named::Basic(basic))));
    let specials = [
        ("MPI_IN_PLACE", Arg::InPlace),
        ("MPI_BOTTOM", Arg::Bottom),
        ("MPI_UNWEIGHTED", Arg::Unweighted),
        ("MPI_WEIGHTS_EMPTY", Arg::WeightsEmpty),
        (
            "MPI_CONVERSION_FN_NULL_C",
            Arg::Callback(Callback::NoConversion),
        ),
    ];
    let handles = handles.map(|(name, named)| (name, Constant::Handle(named)));
    let functions = constants::CALLBACKS
        .iter()
        .filter(|(_, callback)| callback.is_predefined());
    codes
        .chain([("MPI_SUCCESS", Constant::Success)])
        .chain(
            functions.map(|&(name, callback)| (name, Constant::Special(Arg::Callback(callback)))),
        )
        .chain(handles)
        .chain(specials.map(|(name, arg)| (name, Constant::Special(arg))))
        .collect()
});

pub(super) fn is_mpi(word: &str) -> bool {
    ["MPI_", "MPIX_"].iter().any(|prefix| {
        word.get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    })
}

pub(super) fn constant(word: &str) -> Option<Constant> {
    CONSTANTS
        .get(word)
        .or_else(|| CONSTANTS.get(&*word.to_ascii_uppercase()))
        .cloned()
}

fn not_modelled(name: &str, span: Span) -> Fault {
    Fault::new(span, format!("MPI has `{name}`, but the model does not"))
}

pub(super) fn no_constant(word: &str, span: Span) -> Fault {
    if word.to_ascii_uppercase().ends_with("_IGNORE") {
        let help = "outputs leave the argument list: name them left of `=`, or leave them off";
        return Fault::new(span, format!("the language has no `{word}`")).help(help.to_string());
    }
    if Procedure::named(word).is_some() {
        return Fault::new(span, format!("`{word}` is a procedure, not a constant"));
    }
    if standard_has(word) {
        return not_modelled(word, span);
    }
    Fault::new(span, format!("the model has no constant `{word}`"))
        .help(nearest(word, CONSTANTS.keys().copied()))
}

pub(super) fn no_procedure(name: &str, span: Span) -> Fault {
    if standard_has(name) {
        return not_modelled(name, span);
    }
    let in_full = if is_mpi(name) {
        name.into()
    } else {
        format!("MPI_{name}")
    };
    let mut known = Procedure::all().iter().map(|procedure| &*procedure.name);
    let is_lacking = standard_has(&in_full) && Procedure::named(&in_full).is_none();
    let help = if is_lacking {
        None
    } else {
        nearest(&in_full, &mut known)
    };
    Fault::new(span, format!("the model has no procedure `{name}`")).help(help)
}

pub(super) fn c_type(words: &str) -> Option<Basic> {
    let spelled = match words {
        "bool" => "_Bool",
        "unsigned int" => "unsigned",
        "long int" => "long",
        "short int" => "short",
        "long long int" => "long long",
        _ if words.contains(' ') => &words.replace(" complex", " _Complex"),
        _ => words,
    };
    Basic::ALL.iter().copied().find(|basic| {
        basic.c_type().eq_ignore_ascii_case(spelled)
            && (is_mpi(spelled) || basic.c_type() == spelled)
    })
}

/// A line of help that names the candidate closest to `word`, if any is close.
pub(super) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    const LONGEST: usize = 80;
    let word = Some(word.to_ascii_lowercase()).filter(|word| word.len() <= LONGEST)?;
    let distances = candidates.into_iter().map(|name| {
        (
            strsim::damerau_levenshtein(&word, &name.to_ascii_lowercase()),
            name,
        )
    });
    let (_, name) = distances
        .min()
        .filter(|&(distance, _)| distance <= word.len().div_ceil(3))?;
    Some(format!("did you mean `{name}`?"))
}
