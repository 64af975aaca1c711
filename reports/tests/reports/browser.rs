//! The HTML page in Chromium. A script that is added to the page plays the user.

use crate::sample::*;
use mpiref_reports::{Command as Kind, RunFile, html};
use std::os::unix::fs::MetadataExt;
use std::process::Command;
use std::{env, fs};

/// Runs `steps` (see `user.js`) on the page, and fails if one of its checks does.
fn browse(runs: &[RunFile], address: &str, flags: &[&str], steps: &str) {
    let directory = tempfile::tempdir().unwrap();
    let page = directory.path().join("page.html");
    let user = include_str!("user.js");
    fs::write(
        &page,
        format!(
            "{}<script>{user}\nplay(async () => {{ {steps} }});</script>",
            html(runs)
        ),
    )
    .unwrap();

    let path = env::var_os("PATH").unwrap();
    let mut candidates = env::split_paths(&path).flat_map(|folder| {
        ["chromium", "chromium-browser", "google-chrome"].map(|name| folder.join(name))
    });
    let chromium = candidates
        .find(|file| file.is_file())
        .expect("this test needs chromium on PATH");
    let is_root = fs::metadata(&page).unwrap().uid() == 0;
    let output = Command::new("timeout")
        .arg("120")
        .arg(chromium)
        .args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ])
        .args([
            "--disable-background-networking",
            "--disable-component-update",
        ])
        .args([
            "--window-size=1280,800",
            "--virtual-time-budget=5000",
            "--dump-dom",
        ])
        .args(is_root.then_some("--no-sandbox"))
        .args(flags)
        .arg(format!(
            "--user-data-dir={}",
            directory.path().join("profile").display()
        ))
        .arg(format!("file://{}{address}", page.display()))
        .output()
        .unwrap();
    let document = String::from_utf8_lossy(&output.stdout);
    let outcome = document
        .split_once("<output>")
        .and_then(|(_, rest)| rest.split_once("</output>"));
    let (outcome, _) = outcome.unwrap_or_else(|| {
        panic!(
            "the script did not end: {}",
            String::from_utf8_lossy(&output.stderr)
        )
    });
    assert_eq!(outcome, "every check held");
}

fn three_libraries() -> RunFile {
    let run = run(
        "c/Gather/all=fail c/Gather/first=fail c/Gather/two=crash io/Read/alone=fail io/Read/fine=pass io/Read/proposal=fail",
    );
    let run = with(
        run,
        library("openmpi", "4.1.4"),
        "c/Gather/all=hang c/Gather/first=pass c/Gather/two=fail io/Read/alone=unsupported io/Read/fine=pass io/Read/proposal=fail",
    );
    with(
        run,
        library("mvapich", "4.1"),
        "c/Gather/all=fail c/Gather/first=pass c/Gather/two=pass io/Read/fine=pass",
    )
}

#[test]
fn filters_search_keys_and_details() {
    let steps = r##"
        same(scenarios(), "c/Gather/first c/Gather/two");
        set("filter", "all"); same(scenarios(), "c/Gather/all");
        set("filter", "any"); same(scenarios(), "c/Gather/all c/Gather/first c/Gather/two io/Read/alone");
        set("filter", "only"); same(scenarios(), "c/Gather/first");
        set("only", "1"); same(scenarios(), "");
        same(location.hash, "#filter=only&only=1");
        set("filter", "");
        same(texts(".level0 [role=gridcell]").join(), "1/5,2/4,3/4");

        press("/"); same(document.activeElement.id, "search");
        set("search", "mpi_gather FIRST"); same(scenarios(), "c/Gather/first");
        press("Enter", "End", "ArrowRight", "Enter");
        same(one("dialog").open, true);
        same(texts("dd[data-fact=allowed], dd[data-fact=actual]").join(), "20,-77");
        same(one("dialog a").href, "https://www.mpi-forum.org/docs/");
        has(one("pre[aria-label=Scenario]").textContent, "# About c/Gather/first");
        has(one("pre[aria-label='C reproducer']").textContent, "#include <mpi.h>");
        one("dialog button").click();
        same(document.activeElement.id, "grid");
        press("ArrowUp", "Enter"); same(scenarios(), "");
        press("Home", "ArrowUp", "ArrowRight", "Enter");
        has(one("dialog").textContent, "openmpi version 4.1.4");
        same(getComputedStyle(document.body).backgroundColor, "rgb(255, 255, 255)");
    "##;
    browse(&[three_libraries()], "#filter=differ", &[], steps);
}

#[test]
fn text_stays_text_and_the_page_goes_dark() {
    let steps = r#"
        one("[id=expand]").click();
        one(".level3 .bad").click();
        for (const text of texts("dialog h2, dialog .title, dialog pre")) has(text, "<img src=x onerror=");
        same(texts("dialog pre").length, 3);
        same(texts("a").length, 0);
        same(texts("img").length, 1);
        await one("img").decode();
        same(one("img").naturalWidth, 40);
        same(document.title, "MPI conformance");
        same(performance.getEntriesByType("resource").length, 0);
        same(getComputedStyle(document.body).backgroundColor, "rgb(18, 22, 28)");
    "#;
    let mut run = awkward();
    for scenario in run.scenarios.values_mut() {
        scenario.procedures.clear();
    }
    browse(
        &[run],
        "",
        &["--blink-settings=preferredColorScheme=0"],
        steps,
    );
}

#[test]
fn twenty_libraries_by_ten_thousand_scenarios_draw_only_what_is_in_view() {
    let run = (0..20).fold(empty(Kind::Run), |run, column| {
        let verdict = |n| if n % 100 == column { "fail" } else { "pass" };
        let results =
            (0..10_000).map(|n| format!("c{}/P{}/s{n}={} ", n / 2500, n / 50, verdict(n)));
        with(
            run,
            library(&format!("mpi{column}"), "1.0"),
            &results.collect::<String>(),
        )
    });
    let steps = r#"
        same(texts(".level0 [role=gridcell]")[19], "9900/10000");
        one("[id=expand]").click();
        one("[id=grid]").focus();
        press("End", ...Array(20).fill("ArrowRight"));
        has(scenarios(), "c3/P199/s9999");
        same(texts(".row").length < 100, true);
        const { x, y, width, height } = one(".active").getBoundingClientRect();
        same(document.elementFromPoint(x + width / 2, y + height / 2).id, "cell_10204_19");
        set("filter", "only"); set("only", "19");
        same(one("[id=status]").textContent, "100 of 10000 scenarios");
    "#;
    browse(&[run], "", &[], steps);
}

#[test]
fn fuzz_runs_line_up_by_cause() {
    let steps = r#"
        same(scenarios(), "cause gone");
        same(texts(".level3 [role=gridcell]").join(), "fail,not met");
        set("filter", "");
        same(texts(".level0 [role=gridcell]").join(), "2 found,1 found");
    "#;
    browse(
        &[fuzz(1, &["both", "gone"]), fuzz(2, &["both"])],
        "#filter=differ",
        &[],
        steps,
    );
}
