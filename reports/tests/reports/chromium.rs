//! A page in Chromium. A script that is added to the page plays the user.

use std::os::unix::fs::MetadataExt;
use std::process::Command;
use std::{env, fs};

/// Runs `steps` (see `user.js`) on a page of this width, and fails if one of their checks does.
/// Gives the text that they return.
pub fn visit(html: &str, address: &str, width: u32, flags: &[&str], steps: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let page = directory.path().join("page.html");
    let user = include_str!("user.js");
    let script = format!("<script>{user}\nplay(async () => {{ {steps} }});</script>");
    fs::write(&page, format!("{html}{script}")).unwrap();
    // A window cannot be as narrow as a phone, but a frame can.
    let frame = directory.path().join("frame.html");
    let around = format!(
        "<output></output>
        <script>onmessage = ({{ data }}) => document.querySelector('output').append(data);</script>
        <iframe src='page.html{address}' width={width} height=700></iframe>"
    );
    fs::write(&frame, around).unwrap();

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
        .arg(format!("file://{}", frame.display()))
        .output()
        .unwrap();
    let document = String::from_utf8_lossy(&output.stdout);
    let outcome = document
        .split_once("<output>")
        .and_then(|(_, rest)| rest.split_once("</output>"));
    let errors = String::from_utf8_lossy(&output.stderr);
    let (outcome, _) = outcome.unwrap_or_else(|| panic!("the script did not end: {errors}"));
    let (ending, value) = outcome.split_once(':').expect(outcome);
    assert_eq!(ending, "every check held", "{outcome}");
    let byte = |digits: &str| digits.parse().unwrap();
    String::from_utf8(value.split_terminator(',').map(byte).collect()).unwrap()
}
