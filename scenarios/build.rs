//! Rebuilds the crate when a scenario is added or removed, which `include_dir!` cannot notice.

fn main() {
    println!("cargo::rerun-if-changed=suite");
    println!("cargo::rerun-if-changed=questions");
    println!("cargo::rerun-if-changed=findings");
}
