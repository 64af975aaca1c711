//! Turns statements into lines of text.

use super::expr::{Expr, Token};
use super::statement::Statement;

const WIDTH: usize = 100;
const INDENT: usize = 4;

pub(crate) fn text_of(code: &[Statement]) -> String {
    text_at(0, code)
}

/// The same, inside `depth` blocks.
pub(crate) fn text_at(depth: usize, code: &[Statement]) -> String {
    let mut page = Page::default();
    page.statements(depth, code);
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
}

impl Page {
    fn statements(&mut self, depth: usize, code: &[Statement]) {
        let mut wants_gap = false;
        let mut is_first = true;
        for statement in code {
            if *statement == Statement::Gap {
                wants_gap = !is_first;
                continue;
            }
            if wants_gap {
                self.text.push('\n');
            }
            self.statement(depth, statement);
            wants_gap = false;
            is_first = false;
        }
    }

    fn statement(&mut self, depth: usize, statement: &Statement) {
        match statement {
            Statement::Simple(expr) => self.line(depth, "", expr, ";"),
            Statement::Block { head, body } if matches!(body[..], [Statement::Simple(_)]) => {
                self.line(depth, "", head, "");
                self.statements(depth + 1, body);
            }
            Statement::Block { head, body } => {
                self.line(depth, "", head, " {");
                self.statements(depth + 1, body);
                self.plain_line(depth, "}");
            }
            Statement::DoWhile { body, condition } => {
                self.plain_line(depth, "do");
                self.line(depth + 1, "", body, ";");
                self.line(depth, "while (", condition, ");");
            }
            Statement::Function { head, body } => {
                self.line(depth, "", head, "");
                self.plain_line(depth, "{");
                self.statements(depth + 1, body);
                self.plain_line(depth, "}");
            }
            Statement::Note(note) => self.plain_line(depth, &format!("/* {note} */")),
            Statement::Gap => {}
        }
    }

    fn plain_line(&mut self, depth: usize, text: &str) {
        self.line(depth, text, &Expr::default(), "");
    }

    /// One line, or several if it is long and has commas.
    fn line(&mut self, depth: usize, opening: &str, expr: &Expr, closing: &str) {
        let mut pieces = Vec::new();
        let mut piece = opening.to_string();
        for token in &expr.0 {
            if *token == Token::Comma {
                pieces.push(std::mem::take(&mut piece) + ",");
            } else {
                piece += &token.text();
            }
        }
        pieces.push(piece + closing);

        let mut line = " ".repeat(INDENT * depth) + &pieces[0];
        for piece in &pieces[1..] {
            if line.len() + 1 + piece.len() > WIDTH {
                self.text += &(line + "\n");
                line = " ".repeat(INDENT * (depth + 1));
            } else {
                line.push(' ');
            }
            line += piece;
        }
        self.text += &(line + "\n");
    }
}

/// A line comment that stays one, whatever the text.
pub(crate) fn comment(text: &str) -> String {
    let is_special =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(is_special, " ").replace("??/", "?? /");
    let line = format!("// {}", text.trim_end_matches(['\\', ' ']));
    format!("{}\n", line.trim_end())
}

/// The same, in as many lines as the words need.
pub(crate) fn paragraph(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if "// ".len() + line.len() + 1 + word.len() <= WIDTH => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| comment(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{invoke, string};

    #[test]
    fn text_stays_text() {
        let literal = text_of(&[Statement::Simple(string("a\"b\\??/\n"))]);
        assert_eq!(literal.trim_end(), r#""a\042b\134\077\077/\012";"#);
        assert_eq!(comment("a\nint x; ??/ \\ "), "// a int x; ?? /\n");
        let long = "a".repeat(90);
        let wrapped = paragraph(&format!("{long} \\\n#include <b>"));
        assert_eq!(wrapped, format!("// {long}\n// #include <b>\n"));
    }

    #[test]
    fn a_line_breaks_between_arguments_and_never_in_a_string() {
        let long = "a, ".repeat(40);
        let text = text_of(&[invoke("f", [Expr::int(1), string(&long), Expr::int(2)])]);
        assert_eq!(text, format!("f(1,\n    \"{long}\",\n    2);\n"));
    }

    #[test]
    fn only_a_single_simple_statement_goes_without_braces() {
        let inner = Statement::when("b".into(), vec![invoke("f", [])]);
        let text = text_of(&[Statement::when("a".into(), vec![inner])]);
        assert_eq!(text, "if (a) {\n    if (b)\n        f();\n}\n");
    }
}
