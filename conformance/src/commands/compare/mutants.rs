//! Small slips in a correct program. Two wordings often differ only on programs that one of them
//! forbids, and the generators make none of those.

use std::hash::{DefaultHasher, Hash, Hasher};

/// The place of each number that is an argument or an entry.
fn numbers(line: &str) -> Vec<std::ops::Range<usize>> {
    let starts = line.match_indices([' ', '(', '[']).map(|(at, _)| at + 1);
    let digits = |start: usize| line[start..].bytes().take_while(u8::is_ascii_digit).count();
    let ranges = starts.map(|start| start..start + digits(start));
    let is_whole = |end: usize| line[end..].starts_with([',', ')', ']']);
    ranges
        .filter(|it| !it.is_empty() && is_whole(it.end))
        .collect()
}

/// The program itself, and then one with each kind of slip.
pub(super) fn mutants(text: String, seed: u64) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let is_call = |line: &str| line.contains("MPI_") && line.ends_with(')');
    let calls: Vec<_> = (0..lines.len()).filter(|&it| is_call(lines[it])).collect();
    let pick = |what: &str, options: usize| {
        let mut hasher = DefaultHasher::new();
        (seed, &text, what).hash(&mut hasher);
        hasher.finish() as usize % options.max(1)
    };
    let with = |kind: &str, edit: &dyn Fn(&str, &str) -> Option<[String; 2]>| {
        let at = *calls.get(pick(kind, calls.len()))?;
        let next = lines.get(at + 1).copied().unwrap_or_default();
        let after = lines.get(at + 2..).unwrap_or_default();
        let [own, next] = edit(lines[at], next)?;
        Some([&lines[..at], &[&own, &next], after].concat().join("\n"))
    };
    let mutants = [
        with("left out", &|_, next| Some([String::new(), next.into()])),
        with("left out at one rank", &|own, next| {
            Some([format!("if rank > 0 {{ {own} }}"), next.into()])
        }),
        with("swapped", &|own, next| {
            is_call(next).then(|| [next.into(), own.into()])
        }),
        with("swapped at one rank", &|own, next| {
            let first = format!("if rank == 0 {{ {next}; {own} }} else {{ {own}; {next} }}");
            is_call(next).then(|| [first, String::new()])
        }),
        with("another number at one rank", &|own, next| {
            let all = numbers(own);
            let number = all.get(pick("number", all.len()))?;
            let (before, after) = own.split_at(number.end);
            Some([format!("{before} + (rank == 0){after}"), next.into()])
        }),
    ];
    let mutants: Vec<_> = mutants.into_iter().flatten().collect();
    [vec![text], mutants].concat()
}
