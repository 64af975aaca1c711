//! The subroutines that a program hands to MPI.

use super::Writer;
use super::data::{Cell, integer};
use super::text::{Lines, block, indented};
use crate::printer::only_layout;
use anyhow::{Context, Result, bail, ensure};
use mpiref_shim::{c, fortran};
use mpiref_spec_model::constants::Callback;
use mpiref_spec_model::program::{Call, Displacement, PlacedLayout};

/// `b = a op b`, for two vectors of one type. It may use the integers `j`, `x`, `y` and `z`.
fn combine(operation: Callback, cell: Cell) -> Lines {
    let half = 4 * cell.width;
    let low = integer((1 << half) - 1);
    let steps = match operation {
        Callback::First => return vec!["b = a".into()],
        Callback::Digits if !cell.is_real => {
            let shift = vec!["x = 10 * x".into(), "z = z / 10".into()];
            let shifts = block("do while (z > 0)", shift, "end do");
            [vec!["z = y".into()], shifts, vec!["y = x + y".into()]].concat()
        }
        Callback::Compose if !cell.is_real => vec![
            format!("z = {low}"),
            format!(
                "y = ior(shiftl(shiftr(x, {half}) * shiftr(y, {half}), {half}), \
                 iand(iand(x, z) * shiftr(y, {half}) + iand(y, z), z))"
            ),
        ],
        _ => return vec!["b = a + b".into()],
    };
    let unsigned = |to, from| format!("{to} = ibits(int({from}(j), c_int64_t), 0, {})", 2 * half);
    let mut body = vec![unsigned("x", "a"), unsigned("y", "b")];
    body.extend(steps);
    body.push("b(j) = transfer(y, b(j))".into());
    block("do j = 1, size(b)", body, "end do")
}

impl Writer<'_> {
    /// The name of a callback, which is defined on first use.
    pub(super) fn subroutine(&mut self, callback: Callback, call: &Call) -> Result<String> {
        let (name, lines) = match fortran::callback(self.binding, callback) {
            Some(plain) => plain,
            None => self.operation(callback, call.procedure().large)?,
        };
        self.subroutines.insert(name.clone(), lines);
        Ok(name)
    }

    fn operation(&self, operation: Callback, large: bool) -> Result<(String, Lines)> {
        let (name, _) = c::callback(operation, large);
        let (mut lines, vectors) = fortran::user_function(self.binding, &name, large);
        let mut instruments = self.analysis.instrumentation.ranks.iter().flatten();
        if operation != Callback::Last && instruments.any(|it| it.layout.is_some()) {
            let layout = only_layout(self.analysis);
            let layout = layout.context("a user's operation gets several datatypes")?;
            let runs = self.runs(operation, layout, vectors)?;
            lines.push("  integer(c_intptr_t) :: k".into());
            if matches!(operation, Callback::Digits | Callback::Compose) {
                lines.push("  integer(c_int64_t) :: j, x, y, z".into());
            }
            lines.extend(indented(block("do k = 0, len - 1", runs, "end do")));
        }
        lines.push("end subroutine".into());
        Ok((name, lines))
    }

    /// The statements for copy `k` of a datatype.
    fn runs(
        &self,
        operation: Callback,
        layout: &PlacedLayout,
        vectors: [&str; 2],
    ) -> Result<Lines> {
        let mut lines = Lines::new();
        for run in &layout.runs {
            let Displacement::Bytes(start) = run.start else {
                bail!("a user's operation gets absolute addresses");
            };
            let cell = Cell::of(run.basic, self.platform);
            let size = self.platform.size(run.basic);
            ensure!(
                operation == Callback::First || cell != Cell::BYTE || size == 1,
                "a user's operation computes in {}",
                run.basic.name()
            );
            let count = run.count * size / cell.width as u64;
            let offset = format!("k * ({}) + ({})", integer(layout.extent), integer(start));
            let point = |(vector, pointer)| {
                let address = format!("transfer(transfer({vector}, k) + {offset}, c_null_ptr)");
                format!("call c_f_pointer({address}, {pointer}, [{count}])")
            };
            let mut body = vec![format!("{}, pointer :: a(:), b(:)", cell.type_name())];
            body.extend(vectors.into_iter().zip(["a", "b"]).map(point));
            body.extend(combine(operation, cell));
            lines.extend(block("block", body, "end block"));
        }
        Ok(lines)
    }
}
