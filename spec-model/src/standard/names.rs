//! The names that MPI has, modelled or not, so that none of them is taken for a slip.

/// The procedures, constants and types of the C binding in annex A of MPI 5.0, and those that
/// MPI 3.0 removed. Large-count forms are left out.
const NAMES: &str = include_str!("names.txt");

/// Whether the standard has this name, in any letter case.
pub fn standard_has(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let plain = name.strip_suffix("_C").unwrap_or(&name);
    let mut known = NAMES.split_whitespace();
    known.any(|known| known.eq_ignore_ascii_case(&name) || known.eq_ignore_ascii_case(plain))
}
