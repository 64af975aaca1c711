//! Expressions into values.

use super::ast::{Constant, Expr, Field, Function, Name, Range, Term};
use super::interpreter::Scope;
use super::names;
use super::operators::{self, Truth};
use super::value::{List, Value, too_long};
use crate::machine::{Object, Result, Stop};
use crate::program::{Arg, Handle};
use crate::settings::limits;
use crate::standard::constants::{Kind, Named};
use crate::standard::platform::Basic;
use crate::standard::rules;

use crate::values::data::Contents;
use crate::values::number::Number;
use std::rc::Rc;

impl Scope<'_, '_> {
    /// Blames `expr` for an error, unless a part of it has been blamed.
    pub(super) fn at<T>(&mut self, expr: &Expr, result: Result<T>) -> Result<T> {
        result.inspect_err(|_| _ = self.blamed.get_or_insert(expr.span))
    }

    pub(super) fn work(&mut self, steps: u64) -> Result<()> {
        self.m.steps += steps;
        self.rank.steps += steps;
        let most = limits::steps(self.m.processes.len());
        if self.m.steps > most {
            too_much_work(most)
        } else {
            Ok(())
        }
    }

    pub(super) fn eval(&mut self, expr: &Expr) -> Result<Value> {
        let value = self.work(1).and_then(|()| self.term(&expr.term));
        self.at(expr, value)
    }

    /// The same, with a buffer as the list of its elements.
    pub(super) fn contents(&mut self, expr: &Expr) -> Result<Value> {
        let value = self.eval(expr).and_then(|value| self.unfold(value));
        self.at(expr, value)
    }

    pub(super) fn integer(&mut self, expr: &Expr) -> Result<i128> {
        let integer = match self.eval(expr)? {
            Value::Number(Number::Int(value)) => Ok(value),
            other => other.is_not("an integer"),
        };
        self.at(expr, integer)
    }

    pub(super) fn text(&mut self, expr: &Expr) -> Result<std::sync::Arc<str>> {
        let text = match self.eval(expr)? {
            Value::Text(text) if !text.contains('\0') => Ok(text),
            other => other.is_not("a string without NUL"),
        };
        self.at(expr, text)
    }

    pub(super) fn truth(&mut self, expr: &Expr) -> Result<Truth> {
        let truth = self.eval(expr).and_then(|value| operators::truth(&value));
        self.at(expr, truth)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Result<bool> {
        let holds = self
            .truth(expr)?
            .or_else(|rule| Value::open(rule).is_not("a condition"));
        self.at(expr, holds)
    }

    pub(super) fn variable(&self, name: Name) -> Result<Value> {
        self.rank.variables[name as usize].clone().map_or_else(
            || {
                let known = self
                    .ast
                    .names
                    .iter()
                    .zip(&self.rank.variables)
                    .filter(|(_, value)| value.is_some());
                let name = &self.ast.names[name as usize];
                let help = names::nearest(name, known.map(|(name, _)| &**name))
                    .map_or(String::new(), |help| format!("; {help}"));
                Stop::input(format!(
                    "`{name}` has no value at rank {}{help}",
                    self.m.rank
                ))
            },
            Ok,
        )
    }

    /// The bounds of a loop, which is refused at once if it is too long.
    pub(super) fn bounds(&mut self, range: &Range) -> Result<std::ops::Range<i128>> {
        let from = self.integer(&range.from)?;
        let to = self.integer(&range.to)?;
        if to - from > limits::STEPS.into() {
            self.at(&range.to, too_much_work(limits::STEPS))
        } else {
            Ok(from..to)
        }
    }

    fn term(&mut self, term: &Term) -> Result<Value> {
        Ok(match term {
            Term::Int(value) => Value::int(*value),
            Term::Float(value) => Value::Number(Number::Float(*value)),
            Term::Text(text) => Value::Text(text.clone()),
            Term::Constant(Constant::Code(code)) => Value::Code(*code),
            Term::Constant(Constant::Success) => Value::int(0),
            Term::Constant(Constant::Handle(named)) => {
                Value::Handle(Handle::Named(*named), named.kind())
            }
            Term::Constant(Constant::Special(arg)) => Value::Special(Rc::new(arg.clone())),
            Term::Name(name) => self.variable(*name)?,
            Term::List(items) => self.list(items)?,
            Term::Comprehension(item, range) => self.comprehension(item, range)?,
            Term::Info(hints) => self.info(hints)?,
            Term::Unary("&", operand) => self.address(operand)?,
            Term::Unary(sign, operand) => operators::unary(sign, &self.eval(operand)?)?,
            Term::Chain(first, rest) => self.chain(first, rest)?,
            Term::Conditional(parts) => match self.truth(&parts[0])? {
                Ok(holds) => self.eval(&parts[if holds { 1 } else { 2 }])?,
                Err(rule) => Value::open(rule),
            },
            Term::Index(parts) => self.index(&parts[0], &parts[1])?,
            Term::Field(status, field) => self.field(status, *field)?,
            Term::Function(function, args) => self.function(*function, args)?,
        })
    }

    fn list(&mut self, items: &[Expr]) -> Result<Value> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.eval(item)?);
        }
        Value::list(self.m, values, None)
    }

    fn comprehension(&mut self, item: &Expr, range: &Range) -> Result<Value> {
        let bounds = self.bounds(range)?;
        let outer = self.rank.variables[range.name as usize].take();
        let len = (bounds.end - bounds.start).max(0) as usize;
        if len > limits::LIST {
            return too_long();
        }
        let memory = List::lease(self.m, len)?;
        let mut items = Vec::with_capacity(len);
        let mut weight = len;
        for value in bounds {
            self.rank.variables[range.name as usize] = Some(Value::int(value));
            items.push(self.eval(item)?);
            weight += if let Some(Value::List(inner)) = items.last() {
                inner.weight()
            } else {
                0
            };
            if weight > limits::LIST {
                return too_long();
            }
        }
        self.rank.variables[range.name as usize] = outer;
        drop(memory);
        Value::list(self.m, items, None)
    }

    fn info(&mut self, hints: &[(Expr, Expr)]) -> Result<Value> {
        const HINT_BYTES: usize = 255;
        let mut pairs = Vec::new();
        for (key, value) in hints {
            let name = self.text(key)?;
            let value = self.text(value)?;
            if [&name, &value]
                .iter()
                .any(|text| !(1..=HINT_BYTES).contains(&text.len()))
            {
                return self.at(
                    key,
                    Stop::input(format!(
                        "the key and the value of a hint have 1 to {HINT_BYTES} bytes each"
                    )),
                );
            }
            self.m
                .keep((2 * size_of::<String>() + name.len() + value.len()) as u64)?;
            pairs.push((name.to_string(), value.to_string()));
        }
        Ok(Value::Special(Rc::new(Arg::Info(pairs))))
    }

    fn chain(&mut self, first: &Expr, rest: &[(&str, Expr)]) -> Result<Value> {
        if let Some(&(sign @ ("&&" | "||"), _)) = rest.first() {
            let decisive = sign == "||";
            let mut result = Ok(sign == "&&");
            for operand in std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand)) {
                match self.truth(operand)? {
                    Ok(holds) if holds == decisive => return Ok(Value::int(holds)),
                    Ok(_) => {}
                    open => result = open,
                }
            }
            return Ok(result.into());
        }
        let mut left = self.eval(first)?;
        for (sign, operand) in rest {
            let right = self.eval(operand)?;
            left = match (*sign, &left, &right) {
                ("==" | "!=", ..) => self
                    .equal(&left, &right)?
                    .map(|equal| equal == (*sign == "=="))
                    .into(),
                ("+", Value::List(_) | Value::Buffer(_), Value::List(_) | Value::Buffer(_)) => {
                    let mut items = Vec::new();
                    for part in [self.unfold(left)?, self.unfold(right)?] {
                        if let Value::List(list) = part {
                            items.reserve_exact(list.items.len());
                            items.extend_from_slice(&list.items);
                        }
                    }
                    self.work(items.len() as u64)?;
                    Value::list(self.m, items, None)?
                }
                _ => operators::binary(sign, &left, &right)?,
            };
        }
        Ok(left)
    }

    /// A handle as the constant or the other handle that it equals, if there is one.
    fn constant_for(&self, value: &Value) -> Value {
        let &Value::Handle(Handle::Slot(slot), kind) = value else {
            return value.clone();
        };
        let handle = match self.m.object(slot) {
            Object::Null => Handle::Named(Named::Null(kind)),
            Object::Handler(own, _) => Handle::Slot(own.home.get()),
            _ => self.m.existing(slot).unwrap_or(Handle::Slot(slot)),
        };
        Value::Handle(handle, kind)
    }

    /// The entries of a value at any depth, with buffers and files read.
    pub(super) fn leaves(&mut self, value: &Value, spell_out: bool) -> Result<Vec<Value>> {
        let mut leaves = Vec::new();
        let mut flat = Vec::new();
        value.for_each_leaf(&mut |leaf| flat.push(leaf.clone()));
        for leaf in flat {
            match leaf {
                Value::Buffer(_) | Value::File(_) => self
                    .unfold(leaf)?
                    .for_each_leaf(&mut |leaf| leaves.push(leaf.clone())),
                Value::Text(text) if spell_out => leaves.extend(text.bytes().map(Value::int)),
                Value::Handle(handle, _) => {
                    self.m.require_unpooled(handle)?;
                    leaves.push(self.constant_for(&leaf));
                }
                _ => leaves.push(leaf),
            }
            if leaves.len() > limits::LIST {
                return too_long();
            }
        }
        self.work(leaves.len() as u64).map(|()| leaves)
    }

    /// Lists are equal if their entries are, however they are nested.
    pub(super) fn equal(&mut self, a: &Value, b: &Value) -> Result<Truth> {
        if let (Value::Number(_), Value::Number(_) | Value::Code(_))
        | (Value::Text(_), Value::Text(_))
        | (Value::Code(_), Value::Number(_) | Value::Code(_)) = (a, b)
        {
            return Ok(operators::equal_leaves(a, b));
        }
        if let (Value::Number(Number::Unspecified(rule)), _)
        | (_, Value::Number(Number::Unspecified(rule))) = (a, b)
        {
            return Ok(Err(rule));
        }
        let a = self.leaves(a, true)?;
        let b = self.leaves(b, true)?;
        let mut result = Ok(a.len() == b.len());
        for (a, b) in a.iter().zip(&b) {
            match operators::equal_leaves(a, b) {
                Ok(false) => return Ok(Ok(false)),
                open => {
                    result = result.and_then(|same_len| if same_len { open } else { Ok(false) })
                }
            }
        }
        Ok(result)
    }

    pub(super) fn position(&mut self, index: &Expr, len: u64) -> Result<u64> {
        let position = self.integer(index)?;
        let outside = || {
            Stop::input(format!(
                "index {position} lies outside 0..{len}, at rank {}",
                self.m.rank
            ))
        };
        let position = u64::try_from(position)
            .ok()
            .filter(|&position| position < len)
            .map_or_else(outside, Ok);
        self.at(index, position)
    }

    fn index(&mut self, of: &Expr, index: &Expr) -> Result<Value> {
        if let Term::List(table) = &of.term
            && table.iter().all(is_literal)
        {
            let position = self.position(index, table.len() as u64)?;
            return self.eval(&table[position as usize]);
        }
        let whole = self.eval(of)?;
        if let Value::Number(Number::Unspecified(_)) = whole {
            return Ok(whole);
        }
        let len = self.len(&whole);
        let position = self.at(of, len).and_then(|len| self.position(index, len))?;
        match whole {
            Value::List(list) => Ok(list.items[position as usize].clone()),
            Value::Buffer(buffer) => self.element(buffer, position),
            Value::File(data) => Ok(Value::Number(self.m.platform().read(
                Basic::Byte,
                &data,
                position,
            ))),
            Value::Text(text) => Ok(Value::int(text.as_bytes()[position as usize])),
            other => other.is_not("a list"),
        }
    }

    fn len(&self, value: &Value) -> Result<u64> {
        match value {
            Value::List(list) => Ok(list.items.len() as u64),
            Value::Buffer(buffer) => Ok(self.rank.program.buffers[*buffer as usize].count),
            Value::Text(text) => Ok(text.len() as u64),
            Value::File(data) => Ok(data.len()),
            other => other.is_not("a list or a buffer"),
        }
    }

    fn field(&mut self, status: &Expr, field: Field) -> Result<Value> {
        let slot = match self.eval(status)? {
            Value::Handle(Handle::Slot(slot), Kind::Status) => slot,
            other => return other.is_not("a status"),
        };
        let value = match self.m.object(slot) {
            Object::Status(status) if field == Field::Source => status.source,
            Object::Status(status) => status.tag,
            _ => None,
        };
        Ok(value.map_or(Value::open(rules::NONBLOCKING), Value::coded))
    }

    fn function(&mut self, function: Function, args: &[Expr]) -> Result<Value> {
        if function == Function::File {
            let name = self.text(&args[0])?;
            let Some(files) = self.files else {
                return Stop::input("only `expect` can read a file this way");
            };
            return match files.iter().find(|(known, _)| **known == *name) {
                Some((_, Contents::Known(data))) => Ok(Value::File(data.clone())),
                Some((_, Contents::Unspecified(rule))) => Ok(Value::open(rule)),
                _ => Ok(Value::Special(Rc::new(Arg::Null))),
            };
        }
        let all = self.list(args)?;
        if let (Function::Len, Value::List(only)) = (function, &all) {
            let open = matches!(only.items[0], Value::Number(Number::Unspecified(_)));
            return if open {
                Ok(only.items[0].clone())
            } else {
                self.len(&only.items[0]).map(Value::int)
            };
        }
        let mut leaves = self.leaves(&all, false)?.into_iter();
        let start = if function == Function::Sum {
            Some(Value::int(0))
        } else {
            leaves.next()
        };
        leaves.try_fold(
            start.map_or_else(|| Stop::input("an empty list has no extreme"), Ok)?,
            |so_far, leaf| match function {
                Function::Sum => operators::binary("+", &so_far, &leaf),
                _ => Ok(
                    match operators::truth(&operators::binary("<", &leaf, &so_far)?)? {
                        Ok(less) if less == (function == Function::Min) => leaf,
                        Ok(_) => so_far,
                        Err(rule) => Value::open(rule),
                    },
                ),
            },
        )
    }
}

/// Whether an expression cannot fail, so that a table of such needs only one entry evaluated.
fn is_literal(expr: &Expr) -> bool {
    match &expr.term {
        Term::Int(_) | Term::Float(_) | Term::Constant(_) => true,
        Term::Unary("-", operand) => matches!(operand.term, Term::Int(_) | Term::Float(_)),
        Term::List(items) => items.iter().all(is_literal),
        _ => false,
    }
}

pub(super) fn too_much_work<T>(most: u64) -> Result<T> {
    Stop::input(format!(
        "the scenario takes more than {most} steps to evaluate"
    ))
}
