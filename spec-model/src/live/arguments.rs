//! From the words of a C call to the model's call, by the procedure's row.

use super::frames::{Frame, ZERO_PAGE, integers, width};
use super::handles::Made;
use super::host::Live;
use super::statuses;
use crate::machine::{DEAD_SLOT, Machine, Object, Result, Stop};
use crate::procedures::{Direction, Names, Param, ProcedureId, Type};
use crate::program::{Address, Arg, Call, Handle};
use crate::standard::abi;
use crate::standard::constants::{Callback, Kind, Prototype};
use std::rc::Rc;
use std::sync::LazyLock;

/// The most handles or statuses that a call can put out.
const OUTPUTS: i64 = 1 << 21;

static IN_PLACE: LazyLock<i64> = LazyLock::new(|| abi::value("MPI_IN_PLACE"));
static AUTOMATIC: LazyLock<i64> = LazyLock::new(|| abi::value("MPI_BUFFER_AUTOMATIC"));
pub(super) static UNWEIGHTED: LazyLock<i64> = LazyLock::new(|| abi::value("MPI_UNWEIGHTED"));
static WEIGHTS_EMPTY: LazyLock<i64> = LazyLock::new(|| abi::value("MPI_WEIGHTS_EMPTY"));

fn integer(param: &Param, value: i64) -> i64 {
    match param.names {
        Names::Codes(codes) => abi::code(value, codes),
        Names::Mode => abi::mode(value),
        Names::Flag => value,
    }
}

/// `NULL` and `MPI_BOTTOM` are one pointer.
fn buffer(word: i64) -> Arg {
    match word {
        0 => Arg::Bottom,
        _ if word == *IN_PLACE => Arg::InPlace,
        _ if word == *AUTOMATIC => Arg::Int(crate::standard::constants::BUFFER_AUTOMATIC),
        _ => Arg::Address(Address::real(word)),
    }
}

/// The predefined functions of attributes are the numbers 0 and 1 (A.1.1).
fn function(ty: Type, word: i64) -> Callback {
    match (ty, word) {
        (Type::Function(Prototype::Copy(family)), 0) => Callback::NullCopy(family),
        (Type::Function(Prototype::Copy(family)), 1) => Callback::DupCopy(family),
        (Type::Function(Prototype::Delete(family)), 0) => Callback::NullDelete(family),
        _ => Callback::Foreign(word),
    }
}

/// Reads the arguments of one call.
struct Reader<'a, 'l, 'm> {
    live: &'a Live<'l>,
    m: &'a mut Machine<'m>,
    procedure: ProcedureId,
    words: &'a [i64],
    site: u32,
    objection: Option<(&'static str, String)>,
}

impl Reader<'_, '_, '_> {
    fn object(&mut self, param: &Param, what: &str) {
        let message = format!("{} {what}", param.name);
        self.objection.get_or_insert((param.name, message));
    }

    fn is_pointer(&mut self, param: &Param, word: i64) -> bool {
        let is_null = ZERO_PAGE.contains(&word);
        if is_null {
            self.object(param, "is NULL");
        }
        !is_null
    }

    /// What a parameter points to, or zeros if it is `NULL`.
    fn pointee(&mut self, param: &Param, word: i64, bytes: i64) -> Result<Vec<u8>> {
        if !self.is_pointer(param, word) {
            return Ok(vec![0; bytes as usize]);
        }
        let run = word..word.saturating_add(bytes);
        self.live.fetch(self.m.rank, std::slice::from_ref(&run))
    }

    fn scalar(&mut self, param: &Param, word: i64) -> Result<i64> {
        if param.direction == Direction::In {
            return Ok(word);
        }
        let bytes = self.pointee(param, word, width(param))?;
        Ok(integers(&bytes, width(param)).sum())
    }

    fn fresh(&mut self, kind: Kind) -> Result<Handle> {
        let made = Made {
            kind,
            procedure: self.procedure,
            site: self.site,
        };
        let slot = self.live.own(self.m.rank).handles.take(made)?;
        Ok(Handle::Slot(slot))
    }

    /// Slots for an array of handles or of statuses that the call puts out.
    fn fresh_array(&mut self, param: &Param, kind: Kind, word: i64) -> Result<Arg> {
        let procedure = self.procedure.get();
        let length = param.length.and_then(|name| procedure.position(name));
        let len = length.map_or(0, |position| self.words[position]).max(0);
        if len == 0 || kind == Kind::Status && word == 0 || !self.is_pointer(param, word) {
            return Ok(Arg::Handles(Vec::new()));
        }
        if len > OUTPUTS {
            return Stop::input(format!("{} can have at most {OUTPUTS} entries", param.name));
        }
        let slots = (0..len).map(|_| self.fresh(kind));
        Ok(Arg::Handles(slots.collect::<Result<_>>()?))
    }

    fn handle(&mut self, param: &Param, kind: Kind, word: i64) -> Result<Arg> {
        let is_output = param.direction == Direction::Out;
        Ok(Arg::Handle(match kind {
            _ if param.array && is_output => return self.fresh_array(param, kind, word),
            _ if param.array => return Ok(Arg::Handles(Vec::new())),
            // `MPI_STATUS_IGNORE`.
            Kind::Status if is_output && word == 0 => return Ok(Arg::Null),
            _ if is_output => {
                self.is_pointer(param, word);
                self.fresh(kind)?
            }
            Kind::Status => {
                let status = statuses::decode(&self.pointee(param, word, statuses::BYTES)?);
                let handle = self.fresh(kind)?;
                if let Handle::Slot(slot) = handle {
                    self.m.set(slot, Object::Status(Box::new(status)));
                }
                handle
            }
            _ => {
                let word = self.scalar(param, word)?;
                let handle = self.live.own(self.m.rank).handles.handle(word, kind);
                if is_dead_request(kind, handle) {
                    self.object(param, DEAD_REQUEST);
                }
                handle
            }
        }))
    }

    fn argument(&mut self, param: &Param, word: i64) -> Result<Arg> {
        Ok(match param.ty {
            Type::Buffer => buffer(word),
            Type::Handle(kind) => self.handle(param, kind, word)?,
            Type::Unread(_) => Arg::Null,
            Type::UserFunction
            | Type::ConversionFunction
            | Type::ExtentFunction
            | Type::Function(_) => {
                if param.ty == Type::UserFunction {
                    self.is_pointer(param, word);
                }
                Arg::Callback(function(param.ty, word))
            }
            // Whether there has to be room depends on how much the call puts out.
            _ if param.direction == Direction::Out && (param.array || param.ty == Type::Text) => {
                Arg::Out
            }
            _ if param.direction == Direction::Out => {
                self.is_pointer(param, word);
                Arg::Out
            }
            Type::Text if !self.is_pointer(param, word) => Arg::Text(String::new()),
            Type::Text => Arg::Text(self.live.text(self.m.rank, word)?),
            _ if param.is_weights() && word == *UNWEIGHTED => Arg::Unweighted,
            _ if param.is_weights() && word == *WEIGHTS_EMPTY => Arg::WeightsEmpty,
            _ if param.array => Arg::Ints(Vec::new()),
            _ => Arg::Int(integer(param, self.scalar(param, word)?)),
        })
    }
}

const DEAD_REQUEST: &str = "holds a request that has been completed or freed, or never was one";

/// To the meanings, a slot that holds nothing is a null request, which is legal.
fn is_dead_request(kind: Kind, handle: Handle) -> bool {
    kind == Kind::Request && handle == Handle::Slot(DEAD_SLOT)
}

/// The frame of a call that the current rank has made.
pub(super) fn read(
    live: &Live,
    m: &mut Machine,
    procedure: ProcedureId,
    words: Vec<i64>,
    site: u32,
) -> Result<Frame> {
    let mut reader = Reader {
        live,
        m,
        procedure,
        words: &words,
        site,
        objection: None,
    };
    let params = procedure.get().params.iter().zip(&words);
    let args = params.map(|(param, &word)| reader.argument(param, word));
    let call = Call {
        procedure,
        args: args.collect::<Result<_>>()?,
        array_homes: Box::default(),
        polls_once: true,
        stores: Box::default(),
        site,
        round: 0,
    };
    Ok(Frame {
        call: Rc::new(call),
        objection: reader.objection,
        words,
        replies: Vec::new(),
        taken: Vec::new(),
        running: None,
    })
}

/// Gives the rank's call the first `len` entries of an array, which its meaning has asked for.
pub(super) fn read_array(live: &Live, rank: usize, name: &str, len: usize) -> Result<()> {
    let procedure = live.frame(rank).procedure();
    let position = procedure.position(name).expect("the call has the array");
    let param = &procedure.params[position];
    let run = live
        .frame(rank)
        .array(position, len)
        .expect("it is a pointer");
    let bytes = live.fetch(rank, &[run])?;
    let words = integers(&bytes, width(param));
    let arg = match param.ty {
        Type::Handle(kind) => {
            let own = live.own(rank);
            Arg::Handles(words.map(|word| own.handles.handle(word, kind)).collect())
        }
        _ => Arg::Ints(words.map(|word| integer(param, word)).collect()),
    };
    let mut frame = live.frame(rank);
    if let Type::Handle(kind) = param.ty
        && arg.handles().iter().any(|&it| is_dead_request(kind, it))
    {
        frame.objection = Some((param.name, format!("{name} {DEAD_REQUEST}")));
    }
    Rc::make_mut(&mut frame.call).args[position] = arg;
    Ok(())
}
