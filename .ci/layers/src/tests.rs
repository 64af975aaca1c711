use super::{Path, Sources, circles};
use std::fs;
use std::path::PathBuf;

fn entries(folder: &std::path::Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

fn read(folder: &std::path::Path, module: &Path, sources: &mut Sources) {
    for path in entries(folder) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = [&module[..], &[name.into()]].concat();
        if path.is_dir() {
            read(&path, &own, sources);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let is_the_folders = name == "mod" || name == "lib" && module.is_empty();
            let module = if is_the_folders { module.clone() } else { own };
            sources.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
}

/// The `src` of each crate in a folder, and of the crates inside those.
fn crates_in(folder: &std::path::Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in entries(folder).filter(|path| path.join("Cargo.toml").exists()) {
        found.push(path.join("src"));
        found.extend(crates_in(&path));
    }
    found
}

#[test]
fn no_circle_of_imports_takes_in_a_folder() {
    let top = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..");
    let crates = crates_in(&top);
    assert!(crates.iter().any(|src| src.ends_with("spec-model/src")));
    let mut complaints = String::new();
    for src in crates {
        let name = src.strip_prefix(&top).unwrap().to_str().unwrap();
        let mut sources = Sources::new();
        read(&src, &Path::new(), &mut sources);
        for circle in circles(&sources) {
            complaints += &format!("{name}: {circle}\n");
        }
    }
    assert!(complaints.is_empty(), "\n{complaints}");
}

/// The circles of a crate with the folders `a` and `b`, where `a::one` has `text`.
fn circles_with(text: &str) -> Vec<String> {
    let files = [
        ("", "pub use b::Thing; pub struct Own;"),
        ("a", "mod one; mod other;"),
        ("a/one", text),
        ("a/other", "use super::one;"),
        ("b", "mod two;"),
        ("b/two", "use crate::a::one;"),
        ("loose", "use crate::b;"),
    ];
    let module = |name: &str| name.split_terminator('/').map(String::from).collect();
    circles(
        &files
            .iter()
            .map(|(name, text)| (module(name), text.to_string()))
            .collect(),
    )
}

#[test]
fn each_way_to_name_a_module_counts() {
    for text in [
        "use crate::b::Thing;",
        "use crate::{a::{self}, b::{two, Thing}};",
        "use super::super::b::*;",
        "use crate::Thing;",
        "fn f() { println!(\"{}\", crate::b::two::VALUE); }",
        "mod tests { use super::super::super::b; }",
    ] {
        assert_eq!(
            circles_with(text)[0],
            "a::one uses b, b::two uses a",
            "{text}"
        );
    }
    assert_eq!(
        circles_with("use crate::loose;")[0],
        "a::one uses loose, loose uses b, b::two uses a"
    );
}

#[test]
fn comments_strings_and_files_of_one_folder_do_not() {
    for text in [
        "// use crate::b;",
        "const TEXT: &str = \"crate::b\";",
        "use super::other;",
        "use crate::Own; use std::b;",
    ] {
        assert_eq!(circles_with(text), [""; 0], "{text}");
    }
}
