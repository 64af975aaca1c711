//! Getting the pages of an HTML edition, from a folder or from the web.

use anyhow::{Context, Result, bail, ensure};
use mpiref_standard::Text;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// MPI 5.0 has 550 pages and 8 MiB.
const MOST_PAGES: usize = 10_000;
const MOST_BYTES: u64 = 1 << 28;

/// The number of a page with a name such as `node12.htm`.
fn number(name: &str) -> Option<u32> {
    let name = name.to_ascii_lowercase();
    let digits = name.strip_prefix("node")?.trim_end_matches('l');
    digits.strip_suffix(".htm")?.parse().ok()
}

fn pages_in(folder: &Path) -> Vec<(u32, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let numbered = entries.filter_map(|it| Some((number(it.file_name().to_str()?)?, it.path())));
    let mut pages: Vec<_> = numbered.collect();
    pages.sort();
    pages
}

/// It takes the folder of the pages, one of them, or a folder above, such as a copy of the Forum's site.
fn of_folder(path: &Path) -> Result<Text> {
    let found = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
    let is_page = path
        .extension()
        .is_some_and(|it| it == "htm" || it == "html");
    if found.is_file() && !is_page {
        bail!(
            "{} is no HTML edition; give the folder that has node1.htm and the other pages",
            path.display()
        );
    }
    let path = std::path::absolute(path)?;
    let top = path.parent().filter(|_| found.is_file()).unwrap_or(&path);
    let folders = ["", "mpi50-report", "docs/mpi-5.0/mpi50-report"];
    let mut candidates = folders.iter().map(|it| pages_in(&top.join(it)));
    let pages = candidates.find(|pages| !pages.is_empty());
    let pages =
        pages.with_context(|| format!("{} has no page such as node1.htm", top.display()))?;
    let sizes = pages.iter().filter_map(|(_, page)| page.metadata().ok());
    ensure!(
        pages.len() <= MOST_PAGES && sizes.map(|it| it.len()).sum::<u64>() <= MOST_BYTES,
        "an edition can have at most {MOST_PAGES} pages and 256 MiB"
    );
    let read = |(_, page): &(u32, PathBuf)| {
        let bytes = fs::read(page).with_context(|| format!("cannot read {}", page.display()))?;
        let name = page.file_name().unwrap_or_default().to_string_lossy();
        Ok((name.into(), String::from_utf8_lossy(&bytes).into()))
    };
    let text = Text::of_pages(&pages.iter().map(read).collect::<Result<Vec<_>>>()?);
    ensure!(
        text.sentences().next().is_some(),
        "the pages in {} have no sections as the Forum's HTML edition does",
        top.display()
    );
    Ok(text)
}

fn download(folder: &str, names: &[&str], into: &Path) -> Result<()> {
    let status = Command::new("curl")
        .current_dir(into)
        .args(["--silent", "--show-error", "--fail", "--fail-early"])
        .args(["--location", "--globoff", "--remote-name-all"])
        .args(["--connect-timeout", "30", "--max-time", "120"])
        .args(["--max-filesize", &MOST_BYTES.to_string()])
        .args(names.iter().map(|name| format!("{folder}/{name}")))
        .stdin(Stdio::null())
        .status()
        .context("downloading needs `curl`; or give the path of a copy")?;
    ensure!(
        status.success(),
        "cannot download {folder}; get a copy some other way, and give its path"
    );
    Ok(())
}

/// The first page has the name of the folder, and links to all the others.
fn of_address(address: &str) -> Result<Text> {
    let address = address.trim_end_matches('/');
    let (above, last) = address.rsplit_once('/').unwrap_or_default();
    let (folder, first) = match last.ends_with(".htm") {
        true => (above, last.to_owned()),
        false => (address, format!("{last}.htm")),
    };
    let scratch = tempfile::tempdir()?;
    download(folder, &[&first], scratch.path())?;
    let contents = fs::read(scratch.path().join(&first))?;
    let contents = String::from_utf8_lossy(&contents);
    let words = contents.split(['"', '#']);
    let names: BTreeSet<_> = words.filter(|word| number(word).is_some()).collect();
    ensure!(
        (1..=MOST_PAGES).contains(&names.len()),
        "{folder}/{first} is not the first page of an HTML edition"
    );
    download(folder, &Vec::from_iter(names), scratch.path())?;
    of_folder(scratch.path())
}

pub(crate) fn read(source: &Path) -> Result<Text> {
    match source.to_str() {
        Some(it) if it.starts_with("https://") || it.starts_with("http://") => of_address(it),
        _ => of_folder(source),
    }
}
