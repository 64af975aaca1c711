//! Writes down calls on views as a scenario.

use super::{Datatype, Element, View};
use mpiref_spec_model::platform::{Basic, Class, Platform};
use std::fmt;

/// Collective calls on `MPI_COMM_WORLD`, made by every rank. It prints as a scenario.
///
/// A view that holds a block for each rank is divided evenly. Whether the views fit each other
/// is for the model to say, when it is asked.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) ranks: u32,
    lines: Vec<String>,
    /// Each derived datatype, as the call that makes it.
    datatypes: Vec<String>,
    buffers: usize,
    calls: usize,
    /// The first thing that cannot be written as a scenario.
    pub(super) fault: Option<String>,
}

/// One call of a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call(pub(super) usize);

/// The predefined operations. They take numbers that follow each other, not strides or records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Op {
    Max,
    Min,
    Sum,
    Prod,
    Land,
    Lor,
    Lxor,
    Band,
    Bor,
    Bxor,
}

pub(super) fn size_of_basic(basic: Basic) -> usize {
    Platform::default().size(basic) as usize
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!(
        "[{}]",
        items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// A number as the scenario language spells it.
fn literal(basic: Basic, bytes: &[u8]) -> String {
    let size = size_of_basic(basic);
    let float = match basic {
        Basic::Float => f32::read(bytes).into(),
        Basic::Double => f64::read(bytes),
        _ => {
            let fill = if basic.class() == Class::Signed && bytes[size - 1] >= 0x80 {
                0xff
            } else {
                0
            };
            return i128::from_le_bytes(std::array::from_fn(|index| {
                if index < size { bytes[index] } else { fill }
            }))
            .to_string();
        }
    };
    match float {
        _ if float.is_nan() => "0.0 / 0.0".into(),
        _ if float.is_infinite() => format!("{:?} / 0.0", float.signum()),
        _ => format!("{float:?}"),
    }
}

impl Program {
    pub fn new(ranks: u32) -> Program {
        Program {
            ranks,
            lines: Vec::new(),
            datatypes: Vec::new(),
            buffers: 0,
            calls: 0,
            fault: None,
        }
    }

    /// The name of a derived datatype, which is made and committed when it is first needed.
    fn derived(&mut self, constructor: String) -> String {
        let index = self
            .datatypes
            .iter()
            .position(|known| *known == constructor)
            .unwrap_or_else(|| {
                let index = self.datatypes.len();
                self.lines.push(format!(
                    "t{index} = {constructor}\nMPI_Type_commit(t{index})"
                ));
                self.datatypes.push(constructor);
                index
            });
        format!("t{index}")
    }

    fn element(&mut self, datatype: &Datatype) -> String {
        datatype
            .basic()
            .map(|basic| basic.name().into())
            .unwrap_or_else(|| {
                let runs = &datatype.runs;
                let [counts, offsets] = [
                    list(runs.iter().map(|run| run.2)),
                    list(runs.iter().map(|run| run.0)),
                ];
                let fields = self.derived(format!(
                    "MPI_Type_create_struct({}, {counts}, {offsets}, {})",
                    runs.len(),
                    list(runs.iter().map(|run| run.1.name()))
                ));
                self.derived(format!(
                    "MPI_Type_create_resized({fields}, 0, {})",
                    datatype.extent
                ))
            })
    }

    /// A buffer with what each rank has in it at the start. All have to give the same length.
    pub fn buffer<T: Element, S: AsRef<[T]>>(&mut self, contents: impl Fn(u32) -> S) -> View<T> {
        let datatype = T::datatype();
        let mut bytes = vec![0; size_of::<T>()];
        let mut spell = |item: &T| {
            item.write(&mut bytes);
            let numbers = datatype.runs.iter().flat_map(|&(offset, basic, count)| {
                (0..count).map(move |index| (offset + index * size_of_basic(basic), basic))
            });
            let numbers: Vec<_> = numbers
                .map(|(at, basic)| literal(basic, &bytes[at..]))
                .collect();
            if datatype.basic().is_some() {
                numbers.concat()
            } else {
                list(numbers)
            }
        };
        let all: Vec<Vec<String>> = (0..self.ranks.min(mpiref_spec_model::limits::RANKS))
            .map(|rank| contents(rank).as_ref().iter().map(&mut spell).collect())
            .collect();
        let index = self.buffers;
        let len = all.first().map_or(0, Vec::len);
        if all.iter().any(|own| own.len() != len) {
            self.fault.get_or_insert(format!(
                "buffer b{index} has different lengths at different ranks"
            ));
        }
        let element = self.element(&datatype);
        let values = if all.iter().all(|own| *own == all[0]) {
            list(all.first().into_iter().flatten())
        } else {
            list(all.iter().map(list)) + "[rank]"
        };
        self.lines
            .push(format!("{element} b{index}[{len}] = {values}"));
        self.buffers += 1;
        View::whole(index, len)
    }

    /// The address, and the count and datatype of one of `blocks` equal parts.
    fn describe<T: Element>(&mut self, view: View<T>, blocks: u32) -> [String; 2] {
        let element = self.element(&T::datatype());
        let blocks = blocks.max(1) as usize;
        let len = view.len / blocks;
        let stride = view.stride;
        if len * blocks != view.len {
            self.fault.get_or_insert(format!(
                "a view of {} elements cannot be divided among {blocks} ranks",
                view.len
            ));
        }
        let address = if view.start == 0 {
            format!("b{}", view.buffer)
        } else {
            format!("&b{}[{}]", view.buffer, view.start)
        };
        if stride == 1 || view.len <= 1 {
            return [address, format!("{len}, {element}")];
        }
        let mut block = self.derived(format!("MPI_Type_vector({len}, 1, {stride}, {element})"));
        if blocks > 1 {
            block = self.derived(format!(
                "MPI_Type_create_resized({block}, 0, {})",
                len as isize * stride * size_of::<T>() as isize
            ));
        }
        [address, format!("1, {block}")]
    }

    fn call(&mut self, procedure: &str, mut args: Vec<String>) -> Call {
        args.push("MPI_COMM_WORLD".into());
        self.lines.push(format!(
            "c{}: MPI_{procedure}({})",
            self.calls,
            args.join(", ")
        ));
        self.calls += 1;
        Call(self.calls - 1)
    }

    /// `blocks` says into how many parts the two views are divided.
    fn exchange<S: Element, R: Element>(
        &mut self,
        procedure: &str,
        send: View<S>,
        recv: View<R>,
        blocks: [u32; 2],
        root: Option<u32>,
    ) -> Call {
        let args = [
            self.describe(send, blocks[0]),
            self.describe(recv, blocks[1]),
        ]
        .concat();
        self.call(
            procedure,
            args.into_iter()
                .chain(root.map(|root| root.to_string()))
                .collect(),
        )
    }

    fn reduction<T: Element>(
        &mut self,
        procedure: &str,
        send: View<T>,
        recv: View<T>,
        op: Op,
        blocks: u32,
        root: Option<u32>,
    ) -> Call {
        let [from, shape] = self.describe(send, blocks);
        let [into, other] = self.describe(recv, 1);
        if shape != other {
            self.fault.get_or_insert(format!("MPI_{procedure} takes one count and datatype for both buffers, and the views need `{shape}` and `{other}`"));
        }
        let op = format!("MPI_{op:?}").to_uppercase();
        self.call(
            procedure,
            [from, into, shape, op]
                .into_iter()
                .chain(root.map(|root| root.to_string()))
                .collect(),
        )
    }

    pub fn barrier(&mut self) -> Call {
        self.call("Barrier", Vec::new())
    }

    pub fn bcast<T: Element>(&mut self, data: View<T>, root: u32) -> Call {
        let [address, shape] = self.describe(data, 1);
        self.call("Bcast", vec![address, shape, root.to_string()])
    }

    pub fn gather<S: Element, R: Element>(
        &mut self,
        send: View<S>,
        recv: View<R>,
        root: u32,
    ) -> Call {
        self.exchange("Gather", send, recv, [1, self.ranks], Some(root))
    }

    pub fn scatter<S: Element, R: Element>(
        &mut self,
        send: View<S>,
        recv: View<R>,
        root: u32,
    ) -> Call {
        self.exchange("Scatter", send, recv, [self.ranks, 1], Some(root))
    }

    pub fn allgather<S: Element, R: Element>(&mut self, send: View<S>, recv: View<R>) -> Call {
        self.exchange("Allgather", send, recv, [1, self.ranks], None)
    }

    pub fn alltoall<S: Element, R: Element>(&mut self, send: View<S>, recv: View<R>) -> Call {
        self.exchange("Alltoall", send, recv, [self.ranks; 2], None)
    }

    pub fn reduce<T: Element>(&mut self, send: View<T>, recv: View<T>, op: Op, root: u32) -> Call {
        self.reduction("Reduce", send, recv, op, 1, Some(root))
    }

    pub fn allreduce<T: Element>(&mut self, send: View<T>, recv: View<T>, op: Op) -> Call {
        self.reduction("Allreduce", send, recv, op, 1, None)
    }

    pub fn reduce_scatter<T: Element>(&mut self, send: View<T>, recv: View<T>, op: Op) -> Call {
        self.reduction("Reduce_scatter_block", send, recv, op, self.ranks, None)
    }

    pub fn scan<T: Element>(&mut self, send: View<T>, recv: View<T>, op: Op) -> Call {
        self.reduction("Scan", send, recv, op, 1, None)
    }

    pub fn exscan<T: Element>(&mut self, send: View<T>, recv: View<T>, op: Op) -> Call {
        self.reduction("Exscan", send, recv, op, 1, None)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "# A program made from typed buffers\nranks {}\n\n{}",
            self.ranks,
            self.lines.join("\n")
        )
    }
}
