//! The HTML page in Chromium.

use crate::chromium::visit;
use crate::sample::*;
use mpiref_reports::{Baseline, Command as Kind, RunFile, html};

fn browse(runs: &[RunFile], address: &str, flags: &[&str], steps: &str) {
    visit(&html(runs, None), address, 1200, flags, steps);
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
        set("only", "openmpi 4.1.4"); same(scenarios(), "");
        same(location.hash, "#view=matrix&filter=only&only=openmpi+4.1.4");
        await go("#filter=only&only=2"); same(one("[id=only]").value, "mvapich 4.1");
        set("filter", "any"); set("kind", "hang"); same(scenarios(), "c/Gather/all");
        set("kind", ""); set("family", "openmpi"); same(scenarios(), "c/Gather/all c/Gather/two");
        same(texts("[role=columnheader]").slice(1).join(), "openmpi 4.1.4");
        set("family", "");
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
        await leave(() => one("dialog button").click());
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
        has(one(".cause").textContent, "<img src=x onerror=");
        one("[id=show-matrix]").click();
        one("[id=expand]").click();
        one(".level3 .bad").click();
        for (const text of texts("dialog h2, dialog .title, dialog pre")) has(text, "<img src=x onerror=");
        same(texts("dialog pre").length, 4);
        same(texts("a:not(.opens, [download])").length, 0);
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
        set("filter", "only"); set("only", "mpi19 1.0");
        same(one("[id=status]").textContent, "100 of 10000 scenarios");
    "#;
    browse(&[run], "#view=matrix", &[], steps);
}

#[test]
fn fuzz_runs_line_up_by_cause() {
    let steps = r#"
        same(scenarios(), "cause gone");
        same(texts(".level3 [role=gridcell]").join(), "fail new,not met");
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

#[test]
fn it_opens_on_the_causes_and_the_address_keeps_the_open_result() {
    let mut baseline = Baseline::default();
    baseline.update(&run(
        "c/Gather/listed=fail c/Gather/lucky=flaky c/Gather/lost=pass",
    ));
    let mut now = run(
        "c/Gather/a-crash=crash c/Gather/b-data=fail c/Gather/listed=fail c/Gather/lucky=pass c/Gather/lost=unsupported",
    );
    set_cause(&mut now, "c/Gather/a-crash", "MPI_Gather/crash");
    set_cause(&mut now, "c/Gather/listed", "old/wrong-value");
    record(&mut now, "c/Gather/b-data", "stale", None);
    failure_mut(&mut now, "c/Gather/a-crash").stacks = vec![stack(&[1], "copy gather")];
    failure_mut(&mut now, "c/Gather/a-crash").output = "a warning\n".into();
    let now = with(now, library("openmpi", "4.1.4"), "c/Gather/b-data=hang");
    let steps = r##"
        const causes = () => texts(".cause .headline").join();
        same(one("[id=grid]").checkVisibility(), false);
        same(causes(), "Title of stale,MPI_Gather/crash,old/wrong-value,gather/wrong-element");
        same(texts(".cause .status").slice(0, 3).join("|"),
             "not in the baseline; recorded finding stale|new, not in the baseline|in the baseline");
        has(one(".lost").textContent, "now unsupported");
        set("kind", "crash"); same(causes(), "MPI_Gather/crash");
        set("kind", ""); set("known", "baseline"); same(causes(), "old/wrong-value");
        set("known", ""); set("family", "openmpi"); same(texts(".library h2").join(), "openmpi 4.1.4");
        set("family", "mpich");

        one(".cause a").click();
        same(location.hash, "#view=causes&family=mpich&result=c%2FGather%2Fb-data&library=mpich+4.0.2");
        for (const part of ["Text of stale.", "mpich 3.3.2, 4.0.2"]) has(one("dialog").textContent, part);
        same(one("dialog [data-fact=thread] a").href, "https://example.org/stale");
        await leave(() => history.back());
        same(one("dialog").open, false);
        same(location.hash, "#view=causes&family=mpich");

        await go("#result=c/Gather/a-crash&library=mpich 4.0.2");
        const listings = Array.from(document.querySelectorAll("dialog pre"), (it) => it.ariaLabel);
        same(listings.join(), "Where the library stood,Run it again,Scenario,Library output,C reproducer");
        has(one("dialog pre").textContent, "#1 gather");
        has(one(".marked").textContent, "MPI_Gather(");
        same(getComputedStyle(one(".line"), "::before").content, "counter(line)");
        const program = one("pre[aria-label='C reproducer']").textContent;
        same(program, "#include <mpi.h>\nint main(void) { return 1; }\n");
        same(downloaded("repro.c"), program);
        let copied;
        navigator.clipboard.writeText = async (text) => (copied = text);
        one("[download] + .copy").click();
        await null;
        same(`${one("[download] + .copy").textContent} ${copied}`, `Copied ${program}`);
        one("[id=close]").click();
        same(location.hash, "#view=causes");

        await go("#view=matrix&search=lucky");
        one(".level3 .lucky").click();
        has(one("dialog .status").textContent, "fails at times");
        for (const color of ["good", "lucky", "few", "some", "bad", "disputed", "none"]) {
          same(one(`.legend.for-matrix .${color}`).checkVisibility(), true);
        }
    "##;
    visit(&html(&[now], Some(&baseline)), "", 1200, &[], steps);
}

#[test]
fn names_are_whole_on_a_phone() {
    let start =
        "c/Gather/persistent/comm+inter-shuffled+layout+vector+inner+resized+counts+sparse+ranks";
    let run = run(&format!(
        "{start}@3=fail {start}@5=fail c/Gather/short=pass"
    ));
    let run = (1..6).fold(run, |run, n| {
        with(run, library(&format!("mpi{n}"), "1.0"), "")
    });
    let steps = r#"
        same(innerWidth, 390);
        const areWhole = (selector, count) => {
          const nodes = document.querySelectorAll(selector);
          same(nodes.length, count);
          for (const node of nodes) {
            const { left, right } = node.getBoundingClientRect();
            const isCut = node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight;
            same(left < 0 || right > innerWidth || isCut ? node.textContent : "whole", "whole");
          }
        };
        areWhole(".cause", 1);
        one("[id=show-matrix]").click();
        one("[id=expand]").click();
        areWhole(".level3 .name", 3);
        one("[id=scroller]").scrollLeft = 200;
        areWhole(".level3 .name", 3);
        one(".level3 .bad").click();
        areWhole("dialog h2", 1);
        same(one("dialog").scrollWidth, one("dialog").clientWidth);
    "#;
    visit(&html(&[run], None), "", 390, &[], steps);
}
