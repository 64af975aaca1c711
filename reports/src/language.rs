//! The language of a reproducer.

#[derive(Clone, Copy)]
pub struct Language {
    pub name: &'static str,
    /// How the name of a file ends.
    pub ending: &'static str,
    /// What marks a block of it in Markdown.
    pub(crate) tag: &'static str,
}

impl Language {
    /// A reproducer begins with a comment.
    pub fn of(reproducer: &str) -> Language {
        let (name, ending, tag) = if reproducer.starts_with('!') {
            ("Fortran", "f90", "fortran")
        } else {
            ("C", "c", "c")
        };
        Language { name, ending, tag }
    }
}
