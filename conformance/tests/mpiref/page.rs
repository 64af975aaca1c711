//! The HTML page of a real run, in a browser.

#[path = "../../../reports/tests/reports/chromium.rs"]
mod chromium;

use crate::bench::{Bench, finish};
use std::os::unix::fs::symlink;
use std::process::Command;
use std::{env, fs};

#[test]
fn a_command_and_a_reproducer_from_the_page_show_the_failure_again() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "deep");
    let id = "generated/ranks=3/call=gatherv+root=last+in-place";
    bench.mpiref(&format!("run {id} {wrapped} --out out"), 1);
    let page = bench.mpiref("report out --format html", 0).out;
    let steps = r#"
        one(".cause a").click();
        const shown = ["[data-fact=element]", "pre[aria-label='Run it again']"].map((it) => one(it).textContent);
        return JSON.stringify([...shown, downloaded("repro.c")]);
    "#;
    let taken = chromium::visit(&page, "", 1200, &[], steps);
    let [element, command, program]: [String; 3] = serde_json::from_str(&taken).unwrap();

    // The reader has mpiref and their library on the PATH.
    let bin = bench.path("bin");
    fs::create_dir(&bin).unwrap();
    symlink(env!("CARGO_BIN_EXE_mpiref"), bin.join("mpiref")).unwrap();
    let shell = |line: &str| {
        let path = format!("{}:{}", bin.display(), env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).env("PATH", path);
        finish(shell.env("MPICH_CC", "cc").current_dir(bench.path("")), 1)
    };
    assert!(shell(&command).out.contains(&element));

    for tool in ["mpicc", "mpiexec"] {
        let real = bench.tool("mpich", tool);
        bench.script(&format!("bin/{tool}"), &format!("exec {real} \"$@\""));
    }
    bench.write("repro.c", &program);
    let first_line = program.lines().next().unwrap();
    let said = shell(first_line.trim_start_matches('/'));
    assert!((said.out + &said.err).contains("expected"));
}
