//! The calls of a short program in several threads at once, each with its own communicators and files.

use super::Writer;
use super::frame::words;
use super::simplify::file_name;
use crate::request::Request;
use crate::syntax::{Code, string, text_at};

pub(super) const RESERVED: &str = "thread threads worlds selves program provided paths snprintf";

/// C with some of its identifiers and string literals replaced.
fn replaced(text: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut new = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        // A quotation mark within a literal is written in octal.
        let len = match first {
            '"' => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(len);
        new += &replacement(token).unwrap_or_else(|| token.into());
    }
    new
}

impl Writer<'_> {
    /// The function that each thread runs, and `main`.
    pub(super) fn in_threads(&self, body: &Code, request: &Request) -> String {
        let files = request.files.iter();
        let files: Vec<_> = files.map(|name| string(&file_name(name)).text()).collect();
        let body = replaced(&text_at(1, body), |token| match token {
            "MPI_COMM_WORLD" => Some("worlds[thread]".into()),
            "MPI_COMM_SELF" => Some("selves[thread]".into()),
            "static" => Some("static _Thread_local".into()),
            _ => (files.iter().position(|it| it == token)).map(|index| format!("paths[{index}]")),
        });
        let mut paths = String::new();
        if !files.is_empty() {
            paths = format!("    char paths[{}][128];\n", files.len());
        }
        for (index, name) in files.iter().enumerate() {
            paths += &format!("    snprintf(paths[{index}], 128, \"%s-%d\", {name}, thread);\n");
        }
        let mut handlers = String::new();
        for statement in self.handlers() {
            handlers += &format!("    {statement};\n");
        }
        let mut duplicates = String::new();
        let mut declarations = String::new();
        let used = words(&body);
        for (array, comm) in [("worlds", "MPI_COMM_WORLD"), ("selves", "MPI_COMM_SELF")] {
            if used.contains(array) {
                declarations += &format!("static MPI_Comm {array}[THREADS];\n");
                duplicates += &format!(
                    "    for (int i = 0; i < THREADS; i++)\n        MPI_Comm_dup({comm}, &{array}[i]);\n"
                );
            }
        }
        let threads = request.threads;
        format!(
            r#"enum {{ THREADS = {threads} }};
{declarations}static int rank;
static _Atomic int wrong;

static void *program(void *number)
{{
    int thread = (int)(intptr_t)number;
{paths}{body}    return NULL;
}}

int main(void)
{{
    int provided;
    pthread_t threads[THREADS];
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
    if (provided != MPI_THREAD_MULTIPLE)
        MPI_Abort(MPI_COMM_WORLD, 125);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
{handlers}{duplicates}    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, program, (void *)(intptr_t)i);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    MPI_Finalize();
    return wrong;
}}
"#
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_tokens_are_replaced() {
        let new = replaced(r#"f(a, "a", ab, "x a");"#, |it| {
            (it == "a").then(|| "b".into())
        });
        assert_eq!(new, r#"f(b, "a", ab, "x a");"#);
    }
}
