//! Everything around a reproducer's scenario: headers, the helpers that it uses, and `main`.

use crate::target::Case;
use mpiref_shim::c;
use std::collections::HashSet;

const HELPERS: &str = include_str!("../../c/reproducer.c");

pub(super) struct Frame<'a> {
    pub case: &'a Case,
    /// The definitions of callbacks.
    pub functions: &'a [String],
    pub body: &'a str,
    pub probes: usize,
    pub rounds: u32,
    /// The seconds after which a small program gives up.
    pub patience: u64,
}

/// The words outside strings and block comments. No string here has an escaped quote.
fn identifiers(mut text: &str) -> impl Iterator<Item = &str> {
    let code = std::iter::from_fn(move || {
        let is_opening = |(i, mark): &(usize, &str)| *mark == "\"" || text[*i..].starts_with("/*");
        let Some((i, mark)) = text.match_indices(['"', '/']).find(is_opening) else {
            return Some(std::mem::take(&mut text)).filter(|rest| !rest.is_empty());
        };
        let (code, closing) = (&text[..i], if mark == "/" { "*/" } else { mark });
        text = text[i + 1..]
            .split_once(closing)
            .map_or("", |(_, rest)| rest);
        Some(code)
    });
    code.flat_map(|code| code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
}

impl Frame<'_> {
    pub(super) fn text(&self) -> String {
        let scenario = format!(
            "static void scenario(void)\n{{\n{}\n}}\n",
            self.body.trim_end()
        );
        let mut parts = vec![self.main(), scenario];
        parts.extend(
            self.functions
                .iter()
                .rev()
                .filter(|text| !text.is_empty())
                .cloned(),
        );
        let uses = |parts: &[String], name: &str| {
            parts
                .iter()
                .any(|part| identifiers(part).any(|word| word == name))
        };

        let mut proposals: Vec<_> = self
            .case
            .procedures
            .iter()
            .filter_map(|procedure| c::reference_implementation(procedure))
            .collect();
        proposals.dedup();
        parts.extend(proposals.into_iter().map(String::from));
        if uses(&parts, "still_works") {
            parts.push(
                c::CLOSING
                    .replace("PMPI_ keeps them out of a profiler's sight. ", "")
                    .replace("PMPI_", "MPI_"),
            );
        }
        if uses(&parts, "CONVERSION_FUNCTION") || uses(&parts, "EXTENT_FUNCTION") {
            parts.push(c::REPRESENTATIONS.into());
        }
        if uses(&parts, "USER_FUNCTION") {
            parts.push(c::OPERATIONS.into());
        }
        if uses(&parts, "layout_of") || uses(&parts, "note_layout") {
            parts.push(c::LAYOUTS.into());
        }

        let mut used: HashSet<_> = parts.iter().flat_map(|part| identifiers(part)).collect();
        let mut helpers = Vec::new();
        for (names, text) in HELPERS
            .rsplit("//: ")
            .filter_map(|part| part.split_once('\n'))
        {
            if !names.starts_with("/*") && names.split(' ').any(|name| used.contains(name)) {
                used.extend(identifiers(text));
                helpers.insert(0, text);
            }
        }
        let mut headers = vec![
            "math.h", "signal.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h",
            "unistd.h",
        ];
        if used.contains("mmap") || used.contains("stat") {
            headers.extend(["fcntl.h", "sys/mman.h", "sys/stat.h"]);
        }
        headers.sort_unstable();
        let headers: String = headers
            .iter()
            .map(|header| format!("#include <{header}>\n"))
            .collect();
        let probe = if self.probes > 1 { ", probe" } else { "" };
        let ranks = self.case.ranks();
        let head = format!(
            "#include <mpi.h>\n\n{headers}\nenum {{ RANKS = {ranks} }};\nstatic int rank, wrong{probe};\nstatic volatile int line;\n"
        );
        let all = [&*head]
            .into_iter()
            .chain(helpers)
            .chain(parts.iter().rev().map(String::as_str));
        all.collect::<Vec<_>>().join("\n")
    }

    fn main(&self) -> String {
        let mut start = String::new();
        for (name, value) in [
            ("unweighted", "MPI_UNWEIGHTED"),
            ("no_weights", "MPI_WEIGHTS_EMPTY"),
        ] {
            if identifiers(self.body).any(|word| word == name) {
                start += &format!("    {name} = {value};\n");
            }
        }
        if self.probes > 0 {
            start += "    MPI_Comm_dup(MPI_COMM_WORLD, &tokens);\n";
        }
        let seconds =
            self.patience + self.case.bytes / 10_000_000 + if self.probes > 0 { 10 } else { 0 };
        let once = format!("alarm({seconds});\nscenario();\n");
        let repeated = |head: String| {
            let lines = once.lines().chain(["MPI_Barrier(MPI_COMM_WORLD);"]);
            format!(
                "{head} {{\n{}}}\n",
                lines
                    .map(|line| format!("    {line}\n"))
                    .collect::<String>()
            )
        };
        let runs = match (self.probes, self.rounds) {
            (2.., _) => repeated(format!("for (probe = 0; probe < {}; probe++)", self.probes)),
            (_, 2..) => repeated(format!(
                "for (int round = 0; round < {}; round++)",
                self.rounds
            )),
            _ => once.clone(),
        };
        let runs: String = runs.lines().map(|line| format!("    {line}\n")).collect();
        format!(
            r#"int main(void)
{{
    int size;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size != RANKS) {{
        fprintf(stderr, "this needs %d ranks\n", RANKS);
        MPI_Abort(MPI_COMM_WORLD, 125);
    }}
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    const int fatal[] = {{SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGABRT}};
    for (int i = 0; i < 5; i++)
        signal(fatal[i], give_up);
{start}{runs}    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}}
"#
        )
    }
}
