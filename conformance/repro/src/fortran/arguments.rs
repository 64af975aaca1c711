//! One call of one rank, with the statements that prepare its arguments.

use super::Writer;
use super::data;
use super::text::{Lines, Parts, block, string};
use anyhow::{Context, Result, bail};
use mpiref_shim::fortran::{is_kept, status_shape, type_name};
use mpiref_spec_model::constants::{self, Kind, Named};
use mpiref_spec_model::procedures::{Direction, Form, FortranType, Param};
use mpiref_spec_model::program::{Address, Arg, CallRef, Displacement, Earlier, Handle};

/// The numbers of a step's parts. Each argument has one after the stores, and one after the call.
const STORES: usize = 0;
const CALL: usize = 100;
pub(super) const CHECKS: usize = 200;

/// The most values of an array that one statement has.
const LONGEST_LIST: usize = 64;

/// An integer of a program, which may be a named constant. Modes are added up in Fortran.
pub(super) fn integer(value: i64) -> String {
    if constants::is_named(value) {
        constants::spell(value).replace(" | ", " + ")
    } else {
        data::integer(value)
    }
}

/// An integer expression as a value of a type.
fn converted(value: String, ty: FortranType) -> String {
    let kind = match ty {
        FortranType::Address => "MPI_ADDRESS_KIND",
        FortranType::Count => "MPI_COUNT_KIND",
        FortranType::Offset => "MPI_OFFSET_KIND",
        FortranType::Integer if value.ends_with("_c_int64_t") => return format!("int({value})"),
        _ => return value,
    };
    match value.trim_end_matches("_c_int64_t").parse::<i64>() {
        Ok(number) => format!("{number}_{kind}"),
        Err(_) => format!("int({value}, {kind})"),
    }
}

fn literal(value: i64, ty: FortranType) -> String {
    match ty {
        FortranType::Logical => format!(".{}.", value != 0),
        _ => integer(value),
    }
}

/// One argument that is being written.
struct Argument<'a> {
    at: CallRef,
    /// The first call of its step. The ranks of a step share their variables.
    step: CallRef,
    position: usize,
    param: &'a Param,
    ty: FortranType,
    before: Lines,
    after: Lines,
}

impl Writer<'_> {
    pub(super) fn call(&mut self, at: CallRef, step: CallRef, parts: &mut Parts) -> Result<()> {
        let call = self.program.call(at);
        let procedure = call.procedure();
        let mut stores = Lines::new();
        for store in &call.stores {
            let array = &self.arrays[at.rank as usize][store.buffer as usize];
            stores.extend(array.fill(store.at, &store.bytes)?);
        }
        parts.add(STORES, at.rank, stores);
        let mut actuals = Vec::new();
        for (position, (param, arg)) in procedure.params.iter().zip(&call.args).enumerate() {
            let mut argument = Argument {
                at,
                step,
                position,
                param,
                ty: procedure.fortran_type(param),
                before: Lines::new(),
                after: Lines::new(),
            };
            let actual = self.actual(&mut argument, arg)?;
            if param.is_recorded() {
                let output = Earlier {
                    call: at.index,
                    param: position as u32,
                };
                (self.outputs).insert((at.rank, output), (actual.clone(), argument.ty));
            }
            parts.add(STORES + 1 + position, at.rank, argument.before);
            parts.add(CALL + 1 + position, at.rank, argument.after);
            actuals.push(actual);
        }
        let found = call.repeated_until().map(|flag| {
            match procedure.fortran_type(&procedure.params[flag]) {
                FortranType::Logical => actuals[flag].clone(),
                _ => format!("{} /= 0", actuals[flag]),
            }
        });
        actuals.push("ierror".into());
        let mut lines = vec![format!(
            "call {}({})",
            procedure.fortran_name(),
            actuals.join(", ")
        )];
        if let Some(found) = found {
            lines.push(format!("if (ierror /= MPI_SUCCESS .or. {found}) exit"));
            lines = block("do", lines, "end do");
        }
        parts.add(CALL, at.rank, lines);
        Ok(())
    }

    fn actual(&mut self, it: &mut Argument, arg: &Arg) -> Result<String> {
        let is_input = it.param.direction == Direction::In;
        let value = match arg {
            Arg::Int(value) => converted(literal(*value, it.ty), it.ty),
            Arg::Null if it.ty == FortranType::Address && !it.param.array => {
                converted("0".into(), it.ty)
            }
            Arg::Earlier(output) => self.earlier(it, *output)?,
            Arg::Address(address) if it.ty == FortranType::Choice => {
                self.place(it.at.rank, *address)?
            }
            Arg::Address(address) => {
                let name = self.variable(it, None);
                it.before
                    .push(self.get_address(it.at.rank, *address, &name)?);
                return Ok(name);
            }
            Arg::Ints(values) => {
                let literals = values.iter().map(|value| literal(*value, it.ty));
                return Ok(self.array(it, literals.collect()));
            }
            Arg::Displacements(all) => {
                let name = self.variable(it, Some(all.iter().len()));
                for (entry, index) in all.iter().zip(1..) {
                    let element = format!("{name}({index})");
                    it.before.push(match entry {
                        Displacement::Bytes(bytes) => format!("{element} = {}", integer(bytes)),
                        Displacement::Absolute(to) => self.get_address(it.at.rank, to, &element)?,
                    });
                }
                return Ok(name);
            }
            Arg::InPlace => return Ok("MPI_IN_PLACE".into()),
            Arg::Bottom => return Ok("MPI_BOTTOM".into()),
            Arg::Unweighted => return Ok("MPI_UNWEIGHTED".into()),
            Arg::WeightsEmpty => return Ok("MPI_WEIGHTS_EMPTY".into()),
            // Fortran has no null pointer, so what is not significant is a variable without a value.
            Arg::Null => {
                let is_array = it.param.array || it.ty == FortranType::Choice;
                return Ok(self.variable(it, is_array.then_some(1)));
            }
            Arg::Handle(handle @ Handle::Slot(_)) => return Ok(self.handle(it, *handle)),
            Arg::Handle(Handle::Named(named)) => named.name().into(),
            Arg::Handles(handles) => return Ok(self.handles(it, handles)),
            Arg::Info(hints) => return Ok(self.info(it, hints)),
            Arg::Text(text) => string(text),
            Arg::Callback(callback) => self.subroutine(*callback, self.program.call(it.at))?,
            Arg::Out => return Ok(self.variable(it, None)),
            Arg::OutInts(len) => return Ok(self.variable(it, Some(*len as usize))),
        };
        let lasts = is_kept(self.program.call(it.at).procedure(), it.param);
        if is_input && !lasts || it.ty == FortranType::Choice {
            return Ok(value);
        }
        let name = self.variable(it, None);
        it.before.push(format!("{name} = {value}"));
        Ok(name)
    }

    /// The variable that an argument has to itself.
    fn variable(&mut self, it: &Argument, len: Option<usize>) -> String {
        let purpose = format!("{:?} {}", it.step, it.position);
        let rows =
            status_shape(self.binding, it.ty).or((it.ty == FortranType::Ranges).then_some("3"));
        let bounds = len.map(|len| (1, len.max(1) as i64));
        let ty = type_name(self.binding, it.ty);
        self.variables
            .get(&purpose, it.param.name, &ty, rows, bounds)
    }

    fn earlier(&mut self, it: &mut Argument, output: Earlier) -> Result<String> {
        let known = self.outputs.get(&(it.at.rank, output));
        let (name, ty) = known
            .context("an argument names no earlier output")?
            .clone();
        Ok(match (ty, it.ty) {
            _ if ty == it.ty => name,
            (FortranType::Allocated, FortranType::Choice) => {
                let memory =
                    (self.variables).get("memory", "memory", "integer, pointer", None, None);
                let pointer = format!("transfer({name}, c_null_ptr)");
                it.before
                    .push(format!("call c_f_pointer({pointer}, {memory})"));
                memory
            }
            (FortranType::Allocated | FortranType::Detached, _) | (_, FortranType::Choice) => {
                bail!("an address that a call has put out is used again")
            }
            (FortranType::Logical, _) => converted(format!("merge(1, 0, {name})"), it.ty),
            (_, FortranType::Logical) => format!("{name} /= 0"),
            (_, FortranType::Integer) => format!("int({name})"),
            _ => converted(name, it.ty),
        })
    }

    fn place(&self, rank: u32, address: Address) -> Result<String> {
        let array = self.arrays[rank as usize].get(address.buffer as usize);
        Ok(array
            .context("an address lies in no buffer")?
            .from(address.offset))
    }

    fn get_address(&self, rank: u32, address: Address, variable: &str) -> Result<String> {
        let place = self.place(rank, address)?;
        Ok(format!("call MPI_Get_address({place}, {variable}, ierror)"))
    }

    /// An array with these values. A call that is over when it returns takes a short one as it stands.
    fn array(&mut self, it: &mut Argument, values: Vec<String>) -> String {
        let is_plain = matches!(it.ty, FortranType::Logical | FortranType::Handle(_))
            || matches!(it.ty, FortranType::Integer | FortranType::Ranges)
                && values.iter().all(|value| !value.ends_with("_c_int64_t"));
        let ty = type_name(self.binding, it.ty);
        let list = |values: &[String]| match is_plain {
            true => format!("[{}]", values.join(", ")),
            false => format!("[{ty} :: {}]", values.join(", ")),
        };
        if it.ty == FortranType::Ranges {
            let name = self.variable(it, Some(values.len() / 3));
            let ranges = values.chunks(3).zip(1..);
            (it.before)
                .extend(ranges.map(|(range, i)| format!("{name}(:, {i}) = {}", list(range))));
            return name;
        }
        let is_blocking = self.program.call(it.at).procedure().form == Form::Blocking;
        let is_input = it.param.direction == Direction::In;
        if is_blocking && is_input && (1..=LONGEST_LIST).contains(&values.len()) {
            return list(&values);
        }
        let name = self.variable(it, Some(values.len()));
        for (part, first) in values.chunks(LONGEST_LIST).zip((1..).step_by(LONGEST_LIST)) {
            let last = first + part.len() - 1;
            it.before
                .push(format!("{name}({first}:{last}) = {}", list(part)));
        }
        name
    }

    /// A handle's name or variable. One that is read before any call has set it starts out null.
    fn handle(&mut self, it: &mut Argument, handle: Handle) -> String {
        let slot = match handle {
            Handle::Named(named) => return named.name().into(),
            Handle::Slot(slot) => slot,
        };
        if let Some(name) = self.slots.get(&(it.at.rank, slot)) {
            return name.clone();
        }
        let slots = &self.program.ranks[it.at.rank as usize].slots;
        let own = slots[slot as usize];
        let namesakes = slots[..slot as usize]
            .iter()
            .filter(|it| **it == own)
            .count();
        let wanted = own
            .name
            .map_or(it.param.name, |name| &self.program.names[name as usize]);
        let (ty, rows) = (
            type_name(self.binding, it.ty),
            status_shape(self.binding, it.ty),
        );
        let purpose = format!("{own:?} {namesakes}");
        let name = self.variables.get(&purpose, wanted, &ty, rows, None);
        let may_stay_unset = self.analysis.instrumentation.of(it.at).may_fail;
        if (it.param.direction != Direction::Out || may_stay_unset) && own.kind != Kind::Status {
            (it.before).push(format!("{name} = {}", Named::Null(own.kind).name()));
        }
        self.slots.insert((it.at.rank, slot), name.clone());
        name
    }

    /// An array of handles, from which the variables of those that the call changes are set again.
    fn handles(&mut self, it: &mut Argument, handles: &[Handle]) -> String {
        let later = &self.program.ranks[it.at.rank as usize].calls[it.at.index as usize + 1..];
        let is_status = it.ty == FortranType::Handle(Kind::Status);
        let array = if it.param.direction == Direction::Out {
            self.variable(it, Some(handles.len()))
        } else {
            let names = handles
                .iter()
                .map(|handle| self.handle(it, *handle))
                .collect();
            self.array(it, names)
        };
        for (handle, index) in handles.iter().zip(1..) {
            let mut used = later
                .iter()
                .flat_map(|call| &call.args)
                .flat_map(Arg::handles);
            let is_needed =
                it.param.direction == Direction::Out && !is_status || used.any(|it| it == handle);
            if it.param.direction != Direction::In && matches!(handle, Handle::Slot(_)) && is_needed
            {
                let name = self.handle(it, *handle);
                let rows = status_shape(self.binding, it.ty).map_or("", |_| ":, ");
                it.after.push(format!("{name} = {array}({rows}{index})"));
            }
        }
        array
    }

    fn info(&mut self, it: &mut Argument, hints: &[(String, String)]) -> String {
        let name = self.variable(it, None);
        it.before
            .push(format!("call MPI_Info_create({name}, ierror)"));
        for (key, value) in hints {
            let (key, value) = (string(key), string(value));
            (it.before).push(format!("call MPI_Info_set({name}, {key}, {value}, ierror)"));
        }
        // The call's own code may be checked after this.
        it.after.push(format!("call MPI_Info_free({name}, answer)"));
        name
    }
}
