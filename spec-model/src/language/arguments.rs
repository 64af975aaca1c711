//! Values into the arguments of a call, each in the shape that its parameter asks for.

use super::ast::{CallStatement, Expr, Term};
use super::interpreter::Scope;
use super::value::{Value, too_long};
use crate::machine::{Result, Stop};
use crate::procedures::{Names, Param, Type};
use crate::program::{Arg, ArrayHome, Earlier, Handle, Slot, address};
use crate::settings::{growth, limits};
use crate::standard::constants::{self, CALLBACKS, Callback, Kind};
use crate::values::number::Number;

impl Scope<'_, '_> {
    /// Fills `args` with one for each parameter, and gives the buffers that stand as arrays among them.
    pub(super) fn arguments(
        &mut self,
        call: &CallStatement,
        args: &mut Vec<Arg>,
    ) -> Result<Vec<ArrayHome>> {
        let params = &call.procedure.params;
        args.clear();
        let mut arrays = Vec::new();
        let mut given = call.args.iter();
        let mut targets = call.targets.iter();
        for param in params {
            let name = param
                .is_result()
                .then(|| targets.next())
                .flatten()
                .map(|target| target.name);
            let arg = match param.is_input().then(|| given.next()).flatten() {
                Some(expr) => {
                    let mut home = None;
                    let arg = self.input(param, expr, &mut home).map_err(|mut stop| {
                        if let (Stop::Input(message), None) = (&mut *stop, &self.blamed) {
                            *message = format!("{}: {message}", param.name);
                        }
                        stop
                    });
                    arrays.extend(home.map(|buffer| ArrayHome {
                        param: args.len() as u32,
                        buffer,
                    }));
                    self.at(expr, arg)?
                }
                None => {
                    let length = param
                        .length
                        .and_then(|length| args.get(call.procedure.position(length)?));
                    self.output(
                        param,
                        name,
                        if let Some(Arg::Int(len)) = length {
                            (*len).max(0) as usize
                        } else {
                            0
                        },
                    )?
                }
            };
            args.push(arg);
        }
        Ok(arrays)
    }

    fn output(&mut self, param: &Param, name: Option<u32>, len: usize) -> Result<Arg> {
        if len > limits::LIST {
            return too_long();
        }
        self.m.spend(64 * len as u64)?;
        let Type::Handle(kind) = param.ty else {
            return Ok(if param.array {
                Arg::OutInts(len as u32)
            } else {
                Arg::Out
            });
        };
        let (slots, ranks) = (&mut self.rank.program.slots, self.m.processes.len());
        let mut slot = || {
            growth::push(slots, Slot { kind, name }, ranks);
            Handle::Slot(slots.len() as u32 - 1)
        };
        Ok(if param.array {
            Arg::Handles((0..len).map(|_| slot()).collect())
        } else {
            Arg::Handle(slot())
        })
    }

    fn input(&mut self, param: &Param, expr: &Expr, home: &mut Option<u32>) -> Result<Arg> {
        match param.ty {
            Type::UserFunction
            | Type::ConversionFunction
            | Type::ExtentFunction
            | Type::Function(_) => {
                return self.callback(param, expr);
            }
            Type::Text => return Ok(Arg::Text(self.text(expr)?.to_string())),
            _ => {}
        }
        let value = self.eval(expr)?;
        if let Value::Special(arg) = &value {
            let fits = match **arg {
                Arg::Null => {
                    param.array
                        || matches!(param.ty, Type::Buffer | Type::Pointer | Type::Unread(_))
                }
                Arg::InPlace | Arg::Bottom => param.ty == Type::Buffer,
                Arg::Unweighted | Arg::WeightsEmpty => param.is_weights(),
                _ => param.is_hints() && matches!(**arg, Arg::Info(_)),
            };
            if fits {
                return Ok((**arg).clone());
            }
        }
        match param.ty {
            Type::Buffer => self
                .pointer(&value)
                .map(Arg::from_code)
                .map_or_else(|| value.is_not("a buffer"), Ok),
            _ if param.is_hints() && !matches!(value, Value::Handle(_, Kind::Info)) => {
                value.is_not("MPI_INFO_NULL or hints such as {\"key\": \"value\"}")
            }
            Type::Unread(_) => value.is_not("NULL"),
            Type::Handle(kind) if !param.array => handle(&value, kind).map(Arg::Handle),
            _ if !param.array => match value {
                Value::Chosen(earlier, _) => self.passed_on(param, earlier),
                _ => self.scalar(param, &value).map(Arg::from_code),
            },
            _ => {
                if let Value::Buffer(buffer) = value {
                    *home = Some(buffer);
                }
                let list = self.unfold(value)?;
                let Value::List(entries) = &list else {
                    return list.is_not("a list");
                };
                self.m.steps += entries.items.len() as u64 / 4;
                match param.ty {
                    Type::Handle(kind) => entries
                        .items
                        .iter()
                        .map(|item| handle(item, kind))
                        .collect::<Result<_>>()
                        .map(Arg::Handles),
                    Type::Ranges => self
                        .leaves(&list, false)?
                        .iter()
                        .map(|item| self.scalar(param, item))
                        .collect::<Result<_>>()
                        .map(Arg::Ints),
                    _ => entries
                        .items
                        .iter()
                        .map(|item| self.scalar(param, item))
                        .collect::<Result<_>>()
                        .map(Arg::from_codes),
                }
            }
        }
    }

    /// A number that the library has picked. The model has another for it, so it can only go where
    /// it means the same.
    fn passed_on(&self, param: &Param, earlier: Earlier) -> Result<Arg> {
        let giver = self.rank.program.calls[earlier.call as usize].procedure();
        let output = &giver.params[earlier.param as usize];
        let are_amounts = !output.is_token() && !param.is_token() && param.ty != Type::Pointer;
        if are_amounts || output.word == param.word {
            return Ok(Arg::Earlier(earlier));
        }
        Stop::input(format!(
            "the {} of {} cannot stand here",
            output.name, giver.name
        ))
    }

    fn scalar(&self, param: &Param, value: &Value) -> Result<i64> {
        let narrow = matches!(param.ty, Type::Int | Type::Ranges);

        match *value {
            // As a pointer, it would come back as the library's value and not as the constant.
            Value::Code(_)
                if param.ty == Type::Pointer
                    && param.names != Names::Codes(&[constants::BUFFER_AUTOMATIC]) =>
            {
                value.is_not("an integer, an address or NULL")
            }
            Value::Code(code) if constants::is_mode(code) == (param.names == Names::Mode) => {
                Ok(code)
            }
            Value::Number(Number::Int(0)) if param.names == Names::Mode => Ok(constants::MODE_NONE),
            _ if param.names == Names::Mode => value.is_not("MPI_MODE_ constants"),
            Value::Number(Number::Int(int)) if narrow => i32::try_from(int)
                .map(i64::from)
                .or_else(|_| value.is_not("a value that fits in int")),
            Value::Number(Number::Int(int)) if int.abs() < address::REACH.into() => Ok(int as i64),
            Value::Number(Number::Int(_)) => {
                value.is_not(&format!("a magnitude below 2^{}", address::REACH.ilog2()))
            }
            _ => self
                .pointer(value)
                .filter(|_| param.takes_address())
                .map_or_else(|| value.is_not("an integer"), Ok),
        }
    }

    fn callback(&mut self, param: &Param, expr: &Expr) -> Result<Arg> {
        use Callback::*;
        let fitting = match param.ty {
            Type::UserFunction => vec![Add, First, Last, Digits, Compose],
            Type::ConversionFunction => vec![WideRead, WideWrite, NoConversion],
            Type::Function(prototype) => {
                let all = CALLBACKS.iter().map(|&(_, callback)| callback);
                all.filter(|callback| callback.prototype() == Some(prototype))
                    .collect()
            }
            _ => vec![WideExtent, NativeExtent],
        };
        let named = match &expr.term {
            Term::Name(name) => fitting
                .iter()
                .copied()
                .find(|known| known.name() == self.ast.names[*name as usize]),
            Term::Constant(super::ast::Constant::Special(Arg::Callback(callback))) => {
                Some(*callback)
            }
            Term::Conditional(parts) => {
                let holds = self.condition(&parts[0])?;
                return self.callback(param, &parts[if holds { 1 } else { 2 }]);
            }
            _ => None,
        };
        let names = || {
            fitting
                .iter()
                .map(|callback| callback.name())
                .collect::<Vec<_>>()
                .join(", ")
        };
        named
            .filter(|named| fitting.contains(named))
            .map(Arg::Callback)
            .map_or_else(|| Stop::input(format!("expected one of {}", names())), Ok)
    }
}

fn handle(value: &Value, kind: Kind) -> Result<Handle> {
    match *value {
        Value::Handle(handle, own) if own == kind => Ok(handle),
        _ => value.is_not(&format!("an {}", kind.c_type())),
    }
}
