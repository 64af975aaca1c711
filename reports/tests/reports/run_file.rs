use crate::sample::*;
use mpiref_reports::*;
use std::fs;
use std::path::Path;

fn error(text: &str) -> String {
    RunFile::parse(text, Path::new("run.json"))
        .unwrap_err()
        .to_string()
}

#[test]
fn the_committed_schema_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("run.schema.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(&path, RunFile::schema()).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(
        committed == RunFile::schema(),
        "run this test with UPDATE_SCHEMA=1"
    );
}

#[test]
fn what_is_written_is_read_back_and_replaces_the_file() {
    let directory = tempfile::tempdir().unwrap();
    let out = directory.path().join("not/yet");
    for run in [
        run("a=pass b=flaky c=hang"),
        fuzz(u64::MAX, &["x"]),
        awkward(),
    ] {
        run.write(&out.join("run.json")).unwrap();
        assert_eq!(RunFile::read(&out).unwrap(), run);
    }
    assert_eq!(fs::read_dir(out).unwrap().count(), 1);
}

#[test]
fn writing_follows_a_symbolic_link() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("file");
    let link = directory.path().join("link");
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), "new");
}

#[test]
fn bom_crlf_and_fields_from_a_later_release_change_nothing() {
    let run = run("a=pass b=fail");
    let text = run
        .to_json()
        .replace('\n', "\r\n")
        .replacen('{', "\u{feff}{\"later\": [1],", 1);
    assert_eq!(RunFile::parse(&text, Path::new("run.json")).unwrap(), run);
}

#[test]
fn a_damaged_file_is_refused_with_the_place() {
    let good = run("a=pass").to_json();
    assert!(error("").starts_with("run.json:1:1: the run file ends too early"));
    assert!(error(&good[..200]).contains("cut short"));
    assert!(error("{\n  oops").starts_with("run.json:2:3: not valid JSON"));
    assert!(error("{}").contains("not a run file"));
    assert!(error(&"[".repeat(100_000)).starts_with("run.json:1:"));

    let line = 1 + good
        .lines()
        .position(|line| line.contains("\"pass\""))
        .unwrap();
    let message = error(&good.replace("\"pass\"", "\"fine\""));
    assert!(
        message.starts_with(&format!("run.json:{line}:")),
        "{message}"
    );
    assert!(message.contains("unknown variant `fine`"), "{message}");
    assert!(error(&good.replacen("\"a\"", "\"b\"", 1)).contains("not among the scenarios"));
}

#[test]
fn a_newer_file_is_called_newer_whatever_its_shape() {
    assert!(error(r#"{"libraries": 7, "mpiref_run": 2}"#).contains("written by a newer mpiref"));
}

#[test]
fn proposals_count_neither_way() {
    let run = run("proposal-a=fail proposal-b=pass c=unsupported");
    assert!(!run.has_findings());
    assert!(!run.judged_anything());
}
