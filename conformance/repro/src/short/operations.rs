//! The functions that a short program hands to MPI.

use super::Writer;
use crate::binding::user_function;
use crate::printer::{Definition, definition, only_layout};
use crate::syntax::{Code, Expr, Statement, Sum, c};
use mpiref_spec_model::constants::Callback;
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::program::{Displacement, PlacedLayout};

/// The body of a sum or a copy, if its data can be seen as an array of one type.
fn elementwise(operation: Callback, layout: &PlacedLayout, platform: &Platform) -> Option<Code> {
    let operator = match operation {
        Callback::Add => " += ",
        Callback::First => " = ",
        _ => return None,
    };
    let basic = layout.runs.first()?.basic;
    let size = platform.size(basic) as i64;
    let entries = |bytes: i64| (bytes % size == 0).then_some(bytes / size);
    let mut body = Code::new();
    for run in &layout.runs {
        let Displacement::Bytes(start) = run.start else {
            return None;
        };
        (run.basic == basic && basic.is_c()).then_some(())?;
        let index = Sum::new(entries(start)?)
            .plus(i64::from(run.count > 1), "j")
            .plus(entries(layout.extent)?, "i");
        let index = Expr::from(index);
        let combine = Statement::Simple(c!["b[", &index, "]", operator, "a[", &index, "]"]);
        body.push(match run.count {
            1 => combine,
            count => Statement::Block {
                head: format!("for (long j = 0; j < {count}; j++)").into(),
                body: vec![combine],
            },
        });
    }
    Some(vec![
        Statement::Simple(c![basic.c_type(), " *a = in, *b = inout"]),
        Statement::Block {
            head: "for (long i = 0; i < *len; i++)".into(),
            body,
        },
    ])
}

impl Writer<'_> {
    /// The name of a callback, which is defined on first use. `None` if it has to tell datatypes apart.
    pub(super) fn function(&mut self, callback: Callback, large: bool) -> Option<Expr> {
        let layout = only_layout(self.analysis);
        let (name, mut defined) = definition(callback, large, layout, self.platform);
        if matches!(defined, Some(Definition::General { .. })) {
            return None;
        }
        if let Some(body) = layout.and_then(|it| elementwise(callback, it, self.platform)) {
            let head = user_function(&name, large);
            defined = Some(Definition::Plain(Statement::Function { head, body }));
        }
        let new = defined.filter(|it| !self.functions.contains(it));
        self.functions.extend(new);
        Some(name.into())
    }
}
