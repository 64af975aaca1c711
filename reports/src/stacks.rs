//! Where a library stood, as text and as a key for crashes that are alike.

use crate::result::{Failure, Frame, Stack};
use crate::text::{count, one_line, printable};

/// Two crashes are alike if so many of their innermost named frames are.
const FRAMES_COMPARED: usize = 3;
/// How the names start of objects that are not the library's. The runner preloads the first.
const SYSTEM_OBJECTS: [&str; 8] = [
    "poison.so",
    "libc.so",
    "libc-",
    "libm.so",
    "libpthread",
    "libgcc_s",
    "ld-linux",
    "linux-vdso",
];
/// Parts of the names of functions that only report a crash, whatever its cause.
const REPORTERS: [&str; 6] = [
    "abort",
    "assert",
    "backtrace",
    "stackframe",
    "errhandler_invoke",
    "errors_are_fatal",
];
/// A crash in one of these meets damage to the heap that was done earlier, and elsewhere.
const ALLOCATORS: [&str; 4] = ["malloc", "calloc", "realloc", "posix_memalign"];
/// Parts of the lines with which libraries begin to tell of a crash.
const ALARMS: [&str; 8] = [
    "error: addresssanitizer",
    "runtime error",
    "received signal",
    "caught signal",
    "assertion",
    "backtrace",
    "fatal error",
    "an error occurred",
];

impl Frame {
    fn is_of_the_system(&self) -> bool {
        let name = self.object.rsplit('/').next().unwrap_or_default();
        SYSTEM_OBJECTS.iter().any(|start| name.starts_with(start))
    }

    /// Whether it could tell one fault of a library from another.
    fn is_telling(&self) -> bool {
        let name = self.function.as_deref().unwrap_or_default().to_lowercase();
        let is_entry = name.starts_with("mpi_") || name.starts_with("pmpi_");
        !self.is_of_the_system() && !is_entry && !REPORTERS.iter().any(|it| name.contains(it))
    }

    fn address(&self) -> String {
        format!("{}+{:#x}", self.object, self.offset)
    }

    fn place(&self) -> String {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}:{line}"),
            (Some(file), None) => file.clone(),
            (None, _) => self.address(),
        }
    }

    fn text(&self) -> String {
        let place = self.place();
        one_line(&match &self.function {
            Some(function) => format!("{function} ({place})"),
            None => place,
        })
    }
}

impl Stack {
    /// What the stacks of one crash share within one build: the innermost named frames of the
    /// library. If it has hardly any names, all its frames have to be the same. A stack that only
    /// shows where earlier damage came to light has none.
    fn signature(&self) -> Option<String> {
        let mut functions = self.frames.iter().filter_map(|it| it.function.as_deref());
        if self.call.is_none() || functions.any(|name| ALLOCATORS.contains(&name)) {
            return None;
        }
        let frames = || self.frames.iter().filter(|frame| frame.is_telling());
        let names = frames().filter_map(|frame| frame.function.clone());
        let mut parts: Vec<_> = names.take(FRAMES_COMPARED).collect();
        if parts.len() < 2 {
            parts = frames().map(Frame::address).collect();
        }
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    /// `ranks 0-2, 5 in MPI_Wait(request)`.
    fn heading(&self) -> String {
        let spans = self.ranks.chunk_by(|a, b| a.checked_add(1) == Some(*b));
        let spans: Vec<_> = spans
            .map(|span| match span {
                [first, .., last] => format!("{first}-{last}"),
                _ => span[0].to_string(),
            })
            .collect();
        let who = match self.ranks.len() {
            0 => "some rank".into(),
            1 => format!("rank {}", spans[0]),
            _ => format!("ranks {}", spans.join(", ")),
        };
        match &self.call {
            Some(call) => format!("{who} in {}", one_line(call)),
            None => format!("{who}, outside the scenario's calls"),
        }
    }
}

impl Failure {
    /// The frames of the library in the stack of a crash.
    fn own_frames(&self) -> impl Iterator<Item = &Frame> {
        let frames = self.stacks.iter().take(1).flat_map(|stack| &stack.frames);
        frames.filter(|frame| !frame.is_of_the_system())
    }

    /// The part of a cause's key that tells one report of a tool from another in the same procedure:
    /// its kind, and the innermost named function.
    #[doc(hidden)]
    pub fn sanitizer_key(&self) -> Option<String> {
        let kind = &self.sanitizer.as_ref()?.kind;
        Some(
            match self.own_frames().find_map(|it| it.function.as_ref()) {
                Some(function) => format!("{kind}@{function}"),
                None => kind.clone(),
            },
        )
    }

    /// What the crashes of one fault share within one build. A tool's report is made where the error
    /// is, so its frames count even in `malloc` and after the calls. Undefined behavior is that of
    /// one line, but a bad access may be in a routine that copies for many callers.
    pub(crate) fn signature(&self) -> Option<String> {
        let Some(report) = &self.sanitizer else {
            return self.stacks.first()?.signature();
        };
        let innermost = self.own_frames().next().map(Frame::place);
        let callers = self.own_frames().skip(1).filter(|it| it.is_telling());
        let callers = callers.map(|it| it.function.clone().unwrap_or_else(|| it.address()));
        let mut parts = vec![report.kind.clone(), report.place.clone().or(innermost)?];
        if report.place.is_none() {
            parts.extend(callers.take(FRAMES_COMPARED - 1));
        }
        Some(parts.join(" "))
    }

    /// Each stack's ranks and call, and then its frames, up to `most` past the innermost of libc.
    pub(crate) fn stack_lines(&self, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for stack in &self.stacks {
            lines.push(stack.heading());
            let of_libc = stack.frames.iter().take_while(|it| it.is_of_the_system());
            let shown = most.saturating_add(of_libc.count());
            let frames = stack.frames.iter().take(shown).enumerate();
            lines.extend(frames.map(|(depth, frame)| format!("  #{depth} {}", frame.text())));
            if let more @ 1.. = stack.frames.len().saturating_sub(shown) {
                lines.push(format!("  ({})", count(more, "more frame")));
            }
        }
        lines
    }

    pub(crate) fn stack_text(&self) -> String {
        self.stack_lines(usize::MAX).join("\n")
    }

    /// Up to `most` lines of what the library printed, and the number of those that are left out.
    /// Warnings that come before the news of a crash are the first to go.
    pub(crate) fn output_excerpt(&self, most: usize) -> (Vec<String>, usize) {
        let output = printable(&self.output);
        let lines: Vec<_> = output.lines().filter(|it| !it.trim().is_empty()).collect();
        let is_alarm = |line: &&str| ALARMS.iter().any(|it| line.to_lowercase().contains(it));
        let start = lines.iter().position(is_alarm).unwrap_or(0);
        let start = start.min(lines.len().saturating_sub(most));
        let shown = lines[start..].iter().take(most);
        let shown: Vec<_> = shown.map(|line| line.to_string()).collect();
        let left_out = lines.len() - shown.len();
        (shown, left_out)
    }

    /// The same as one text.
    pub(crate) fn output_text(&self, most: usize) -> String {
        let (mut lines, left_out) = self.output_excerpt(most);
        if left_out > 0 {
            lines.push(format!("({} left out)", count(left_out, "line")));
        }
        lines.join("\n")
    }
}
