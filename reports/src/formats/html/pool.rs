//! Values that many cells share are stored once, and named by their index.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::formats::web_address;
use crate::recorded::RecordedFinding;
use crate::result::RuleRef;
use crate::text::{one_line, printable};

#[derive(Default)]
pub(super) struct Pool {
    pub(super) values: Vec<Value>,
    indexes: HashMap<String, usize>,
}

impl Pool {
    pub(super) fn add(&mut self, value: Value) -> usize {
        *self.indexes.entry(value.to_string()).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }

    pub(super) fn text(&mut self, text: Option<&String>) -> Option<usize> {
        text.filter(|text| !text.is_empty())
            .map(|text| self.add(printable(text).into()))
    }

    pub(super) fn rule(&mut self, rule: &RuleRef) -> usize {
        self.add(json!({
            "id": one_line(&rule.id),
            "section": one_line(&rule.section),
            "sentence": one_line(&rule.sentence),
            "link": rule.link.as_deref().and_then(web_address),
        }))
    }

    pub(super) fn finding(&mut self, name: &str, finding: &RecordedFinding) -> usize {
        let threads = finding.upstream.iter().filter_map(|it| web_address(it));
        self.add(json!({
            "name": one_line(name),
            "title": one_line(&finding.title),
            "text": one_line(&finding.text),
            "harm": finding.harm.name(),
            "facts": finding.facts(),
            "threads": threads.collect::<Vec<_>>(),
        }))
    }
}
