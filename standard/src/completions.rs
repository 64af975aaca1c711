//! What makes programs of the standard's examples, as `completions.toml` says.

use crate::text::{Listing, Text};
use serde::Deserialize;

/// What stands around each example that is no whole program.
const FRAME: &str = include_str!("../frame.c");
/// What a line of dots stands for, unless an example says otherwise.
const DOTS: &str = "comm = MPI_COMM_WORLD, root = 0;";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Completions {
    #[serde(rename = "example")]
    pub examples: Vec<Example>,
    #[serde(default, rename = "skip")]
    skips: Vec<Skip>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub name: String,
    pub ranks: u32,
    /// The verdict that its text gives it.
    pub says: String,
    /// C outside any function, and the statements that are run. Without those, `top` is the program.
    #[serde(default)]
    top: String,
    body: Option<String>,
    /// What its lines of dots stand for, in order.
    #[serde(default)]
    dots: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Skip {
    reason: String,
    listings: Vec<String>,
}

impl Example {
    fn template(&self) -> String {
        match &self.body {
            Some(body) => FRAME.replace("TOP", &self.top).replace("BODY", body),
            None => self.top.clone(),
        }
    }

    /// The program, unless the text lacks one of its listings. A line `@HASH` stands for each.
    pub fn program(&self, text: &Text) -> Option<String> {
        let mut dots = self.dots.iter().map(String::as_str);
        let mut program = String::new();
        for line in self.template().lines() {
            let Some(hash) = line.trim().strip_prefix('@') else {
                program += &format!("{line}\n");
                continue;
            };
            let mut listings = text.sections.iter().flat_map(|it| &it.listings);
            for line in listings.find(|it| it.hash == hash)?.code.lines() {
                program += match line.trim() {
                    "..." => dots.next().unwrap_or(DOTS),
                    _ => line,
                };
                program += "\n";
            }
        }
        Some(program)
    }
}

impl Completions {
    pub fn built_in() -> Completions {
        Completions::parse(include_str!("../completions.toml")).expect("it is tested")
    }

    pub fn parse(text: &str) -> Result<Completions, toml::de::Error> {
        toml::from_str(text)
    }

    /// Whether a listing is part of a program that can be made from its text.
    pub fn uses(&self, text: &Text, listing: &Listing) -> bool {
        let name = format!("@{}", listing.hash);
        let mut examples = self.examples.iter();
        examples.any(|it| it.template().contains(&name) && it.program(text).is_some())
    }

    pub fn why_not(&self, listing: &Listing) -> &str {
        let mut skips = self.skips.iter();
        let skip = skips.find(|it| it.listings.contains(&listing.hash));
        skip.map_or("It differs from MPI 5.0", |it| &it.reason)
    }
}
