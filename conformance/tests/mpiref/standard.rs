//! `standard`, on a small text of our own.

use crate::bench::{Bench, finish};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

const RULE: &str = "Nobody goes home before everybody is there.";
const PAGE: &str = r#"<html><body><hr><h2><span id="Node7">6.3. Meeting</span></h2><p>
This part is about meeting. Nobody goes home
before everybody is there.
<p><em>Rationale.</em> It is polite. (<em>End of rationale.</em>)
<p><pre>MPI_Bcast(&amp;root, 1, MPI_INT, size, comm);</pre>
<hr>(Unofficial) MPI-5.0 of some day</body></html>"#;

fn json(bench: &Bench, arguments: &str, status: i32) -> Value {
    let mut command = bench.command(&format!("{arguments} --json"));
    command.env("MPIREF_LEDGER", "ledger.txt");
    command.env("MPIREF_COMPLETIONS", "completions.toml");
    serde_json::from_str(&finish(&mut command, status).out).unwrap()
}

/// With the text, and a ledger that accounts for its two sentences.
fn bench() -> Bench {
    let bench = Bench::new();
    bench.write("text/node7.htm", PAGE);
    bench.write("ledger.txt", "");
    let unlabelled = json(&bench, "standard check text", 1);
    let sentences = unlabelled["sentences"].as_array().unwrap();
    assert_eq!(sentences.len(), 2, "a rationale is not counted");
    assert!(sentences.iter().all(|it| it["standing"] == "left-over"));
    let [first, second] = [0, 1].map(|it| sentences[it]["hash"].as_str().unwrap());
    let ledger = format!("6.3 {first} (describes)\n6.3 {second} barrier.sync*\n");
    bench.write("ledger.txt", &ledger);
    bench
}

#[test]
fn an_answer_quotes_the_copy_and_marks_our_words_without_one() {
    let bench = bench();
    let ask = || {
        let mut command = bench.command("ask only-barrier --format markdown");
        finish(command.env("MPIREF_LEDGER", "ledger.txt"), 0).out
    };
    assert!(ask().contains("in mpiref's words"));
    assert!(!ask().contains(RULE));
    assert_eq!(json(&bench, "standard add text", 0)["quoted_rules"], 1);
    assert!(ask().contains(RULE), "{}", ask());
    assert!(ask().contains("node7.htm#Node7"));
}

#[test]
fn a_sentence_is_held_by_a_rule_and_a_draft_changes_that_rule() {
    let bench = bench();
    let held = &json(&bench, "standard check text", 0)["sentences"][1];
    assert_eq!(held["text"], RULE);
    assert_eq!(held["rules"][0]["rule"], "barrier.sync");
    assert!(held["rules"][0]["scenario"].is_string());
    bench.write("draft/node7.htm", &PAGE.replace("everybody", "somebody"));
    let draft = json(&bench, "standard check draft", 1);
    assert_eq!(draft["changed"][0]["rule"], "barrier.sync");
    bench.write("saved/node7.htm", &PAGE.replace('\n', "\r\n\t"));
    json(&bench, "standard check saved", 0);
}

#[test]
fn an_example_that_does_not_do_what_its_text_says_is_listed() {
    let bench = bench();
    let example = |name, root| {
        let body = format!("MPI_Bcast(&root, 1, MPI_INT, {root}, comm);");
        format!("[[example]]\nname = '{name}'\nranks = 2\nsays = 'correct'\nbody = '{body}'\n")
    };
    bench.write(
        "completions.toml",
        &(example("good", 1) + &example("bad", 2)),
    );
    let tried = &json(&bench, "standard examples text", 1)["examples"];
    assert_eq!([&tried[0]["agrees"], &tried[1]["agrees"]], [true, false]);
    assert_eq!(tried[1]["verdict"], "erroneous");
}

#[test]
fn an_edition_is_downloaded_by_the_links_of_its_first_page() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: String = lines.take_while(|it| !it.is_empty()).collect();
            let body = match request.contains("/report/node7.htm") {
                true => PAGE,
                false => r#"<a href="node7.htm#Node7">Meeting</a>"#,
            };
            let length = body.len();
            write!(
                stream,
                "HTTP/1.0 200 OK\r\nContent-Length: {length}\r\n\r\n{body}"
            )
            .unwrap();
        }
    });
    let bench = Bench::new();
    let mut command = bench.command(&format!("standard add http://{address}/report"));
    let said = finish(command.env("no_proxy", "127.0.0.1"), 0);
    assert!(
        said.out.contains("Read 3 sentences of MPI 5.0"),
        "{}",
        said.out
    );
}

#[test]
fn what_is_no_edition_is_refused_and_the_copy_is_kept() {
    let bench = bench();
    bench.mpiref("standard add text", 0);
    bench.write("mpi.pdf", "%PDF");
    assert!(
        bench
            .mpiref("standard add mpi.pdf", 2)
            .err
            .contains("no HTML edition")
    );
    json(&bench, "standard check", 0);
}
