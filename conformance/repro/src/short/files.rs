//! The statements with which rank 0 makes the files before the first call, and reads one after the last.

use super::Writer;
use super::cells::Cells;
use super::check::{Check, Conversion, Numbers, Wanted};
use super::fills::{self, Fill};
use super::focus::Wrong;
use super::loops::Piece;
use super::simplify::file_name;
use crate::binding::calls;
use crate::syntax::{Code, Expr, Statement, c, call, invoke, string};
use mpiref_spec_model::Contents;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::program::Arg;
use std::collections::BTreeSet;

/// The contents of a file are an array. A larger one is static, and a still larger is not made.
const LARGEST_ON_THE_STACK: u64 = 16 << 10;
const LARGEST: u64 = 64 << 20;

pub(super) fn barrier() -> Statement {
    invoke("MPI_Barrier", ["MPI_COMM_WORLD".into()])
}

fn at_rank_0(statement: Statement) -> Piece {
    Piece::new(vec![0], statement)
}

fn open(variable: &str, name: &str, mode: &str) -> Statement {
    let opened = call("fopen", [string(name), string(mode)]);
    Statement::Simple(c!["FILE *", variable, " = ", opened])
}

impl Writer<'_> {
    /// Writes the files that have to be there, and removes what an earlier run left of the others.
    pub(super) fn prepare_files(&mut self) -> Option<()> {
        let mut absent = BTreeSet::new();
        for call in calls(self.program) {
            if let Some(Arg::Text(name)) =
                (call.procedure().position("filename")).map(|i| &call.args[i])
            {
                absent.insert(name);
            }
        }
        let mut pieces = Vec::new();
        for (name, bytes) in &self.program.files {
            if absent.remove(name) {
                pieces.extend(self.write_file(name, bytes)?);
            }
        }
        let remove = |name: &String| at_rank_0(invoke("remove", [string(name)]));
        pieces.extend(absent.into_iter().map(remove));
        if !pieces.is_empty() && self.size > 1 {
            pieces.push(self.everywhere(barrier()));
        }
        self.preparations.extend(pieces);
        Some(())
    }

    fn write_file(&mut self, name: &str, bytes: &Bytes) -> Option<Vec<Piece>> {
        let len = bytes.len();
        let seen_as = |basic| {
            let cells = Cells::plain(basic, self.platform);
            let fills = fills::of_bytes(&cells, 0, bytes, self.platform)?;
            let cost = (fills.iter().any(Fill::is_list), fills.len());
            Some((cost, cells, fills))
        };
        let ways = [Basic::UnsignedChar, Basic::Int, Basic::Double].into_iter();
        let (_, cells, fills) = ways.filter_map(seen_as).min_by_key(|way| way.0)?;
        (len <= LARGEST).then_some(())?;
        let [array, file] = ["stored", "file"].map(|name| self.names.fresh(name));
        let storage = if len > LARGEST_ON_THE_STACK {
            "static "
        } else {
            ""
        };
        let (ty, count) = (cells.c_type(), (len / cells.extent).max(1));
        let declaration = format!("{storage}{ty} {array}[{count}]");
        let mut pieces = vec![at_rank_0(Statement::Simple(declaration.into()))];
        pieces.extend(fills::pieces(&array, &ty, &[(0, fills)], self.size));
        let write = invoke(
            "fwrite",
            [array.into(), "1".into(), Expr::int(len), c![&file]],
        );
        let rest = [
            open(&file, name, "wb"),
            write,
            invoke("fclose", [c![&file]]),
        ];
        pieces.extend(rest.map(at_rank_0));
        Some(pieces)
    }

    /// Nothing, unless the failure is in a file.
    pub(super) fn check_file(&mut self) -> Option<Code> {
        let Wrong::File { name, byte } = &self.focus.wrong else {
            return Some(Code::new());
        };
        let name = file_name(name);
        let (_, endings) = self.expected.files.iter().find(|(it, _)| *it == name)?;
        let known = |(contents, _): &'_ (Contents, u64)| match contents {
            Contents::Known(data) => Some(data.clone()),
            _ => None,
        };
        let all: Vec<_> = endings.iter().map(known).collect::<Option<_>>()?;
        let all: Vec<_> = all.iter().map(|data| &**data).collect();
        let (label, variable, from, read, wanted) = match *byte {
            Some(byte) => {
                all.iter().all(|it| byte < it.bytes.len()).then_some(())?;
                let wanted = self.wanted(&all, Basic::UnsignedChar, byte)?;
                let label = format!("byte {byte} of the file");
                (label, "byte", "SEEK_SET", "fgetc", wanted)
            }
            None => {
                let seen = self.focus.actual.strip_suffix(" bytes")?;
                let wanted = Wanted::one_of(all.iter().map(|it| Expr::int(it.bytes.len())), seen)?;
                let label = "the size of the file".into();
                (label, "length", "SEEK_END", "ftell", wanted)
            }
        };
        let [file, variable] = ["file", variable].map(|name| self.names.fresh(name));
        let offset = Expr::int(byte.unwrap_or(0));
        let check = Check {
            before: vec![
                open(&file, &name, "rb"),
                invoke("fseek", [c![&file], offset, from.into()]),
                Statement::Simple(format!("long {variable} = {read}({file})").into()),
                invoke("fclose", [c![&file]]),
            ],
            label,
            subject: variable.into(),
            conversion: Conversion::plain("%ld"),
            wanted,
        };
        let mut code = Vec::from_iter((self.size > 1).then(barrier));
        code.extend(self.laid_out(self.checking(&check, &[0], Numbers::InText)));
        Some(code)
    }
}
