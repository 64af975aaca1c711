//! The programs of the recorded findings: they are short, and `reference` finds no fault in them.

use crate::bench::Bench;
use crate::short_reproducers::ranks;
use rayon::prelude::*;

/// Those in plain C, each with the name of its finding. `reference` has no Fortran and no threads.
fn recorded() -> Vec<(String, &'static str)> {
    let findings = mpiref_scenarios::findings().into_iter();
    findings
        .filter(|finding| finding.is_reached(Some("abi"), None))
        .filter_map(|finding| Some((finding.name.clone(), finding.reproducer()?)))
        .collect()
}

/// Hundreds of attempts are for a library's races. On `reference` they would only take time.
fn in_three_attempts(program: &str) -> String {
    let mut program = program.to_owned();
    for bound in ["; attempt < ", "; round < "] {
        if let Some((before, rest)) = program.split_once(bound) {
            let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            program = format!("{before}{bound}3{rest}");
        }
    }
    program
}

#[test]
fn each_passes_on_reference_and_breaks_no_rule() {
    let bench = Bench::new();
    // The library is built once, and not by all at the same time.
    bench.write("empty.c", "int main(void) { return 0; }\n");
    bench.command("exec empty.c").output().unwrap();
    let complaint = |(name, program): &(String, &str)| {
        bench.write(&format!("{name}/repro.c"), &in_three_attempts(program));
        let mut command = bench.command(&format!("exec -n {} repro.c", ranks(program)));
        let done = command.current_dir(bench.path(name)).output().unwrap();
        let said = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
        (!done.status.success() || !said.is_empty())
            .then(|| format!("{name}: {}\n{said}", done.status))
    };
    let complaints: Vec<_> = recorded().par_iter().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn the_median_has_at_most_40_lines() {
    let mut lengths: Vec<_> = recorded().iter().map(|it| it.1.lines().count()).collect();
    lengths.sort();
    assert!(lengths[lengths.len() / 2] <= 40, "{lengths:?}");
}

#[test]
fn each_has_failed_cites_its_rule_and_builds_anywhere() {
    for finding in mpiref_scenarios::findings() {
        let Some(program) = finding.reproducer() else {
            continue;
        };
        let command = program.lines().next().unwrap();
        let (comment, building) = match finding.bindings.first().map(String::as_str) {
            None => ("//", "mpicc repro.c"),
            Some("abi") => ("//", "mpicc_abi repro.c"),
            Some(_) => ("!", "mpifort repro.f90"),
        };
        let is_portable = command.starts_with(&format!("{comment} {building} -o repro "))
            && command.contains(" mpiexec ")
            && !command[2..].replace(" ./repro", "").contains('/');
        assert!(is_portable, "{}: {command}", finding.name);
        let citation = format!("\n{comment} Rule {} (MPI 5.0 §", finding.rule);
        for wanted in [&citation, "This program was run there, and failed too."] {
            assert!(program.contains(wanted), "{}: {wanted}", finding.name);
        }
    }
}
