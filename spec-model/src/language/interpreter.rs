//! Runs a scenario's statements, one rank at a time, and writes down the calls that they make.

use super::ast::{Action, Ast, CallStatement, Expr, Name, RANK, SIZE, Span, Statement, Target};
use super::evaluate::too_much_work;
use super::expectations::Sightings;
use super::value::Value;
use crate::io;
use crate::machine::{Machine, Result, Returned, Source, Stop};
use crate::procedures::Type;
use crate::program::allowed::Allowed;
use crate::program::{Arg, Args, Call, Earlier, RankProgram, Store};
use crate::settings::{growth, limits};
use crate::standard::rules;
use crate::values::bytes::Bytes;
use crate::values::data::Contents;
use smallvec::{SmallVec, smallvec};
use std::rc::Rc;

/// Room for so many calls of a rank may be made before they come.
const FEW_CALLS: usize = 32;

/// One execution of a scenario.
pub(crate) struct Interpreter<'a> {
    ast: &'a Ast,
    text: &'a str,
    ranks: Vec<(SmallVec<[Frame<'a>; 3]>, Rank)>,
    /// The statement of the call that each rank is in.
    current: Vec<Option<&'a CallStatement>>,
    pub files: Vec<(String, Bytes)>,
    pub sightings: Sightings,
    calls: usize,
    /// By site, the arguments of the latest call. The next rank's are often the same.
    latest: Vec<Args>,
    /// Room for the arguments of the next call.
    args: Vec<Arg>,
    blamed: Option<Span>,
}

#[derive(Default)]
pub(super) struct Rank {
    pub variables: Vec<Option<Value>>,
    pub program: RankProgram,
    /// What has been stored since the last call.
    pub stores: Vec<Store>,

    /// How often each site has been reached.
    rounds: SmallVec<[u32; 4]>,
    pub line: u32,
    span: Span,
    pub steps: u64,
}

enum Frame<'a> {
    Block(std::slice::Iter<'a, Statement>),
    Loop(Box<Loop<'a>>),
    While {
        condition: &'a Expr,
        body: &'a [Statement],
    },
}

struct Loop<'a> {
    name: Name,
    left: std::ops::Range<i128>,
    body: &'a [Statement],
    span: Span,
    pace: Pace,
}

/// What the rounds of a loop cost, in steps and in calls.
struct Pace {
    rounds: u64,
    before: [u64; 2],
    cheapest: [u64; 2],
}

/// What an expression is evaluated in.
pub(super) struct Scope<'a, 'm> {
    pub ast: &'a Ast,
    pub text_of: &'a str,
    pub m: &'a mut Machine<'m>,
    pub rank: &'a mut Rank,
    /// The innermost part of the text that an error is about.
    pub blamed: &'a mut Option<Span>,
    /// Looking at a buffer in flight is no use of it.
    pub observing: bool,
    /// Known once the program has ended.
    pub files: Option<&'a [(String, Contents)]>,
}

impl<'a> Interpreter<'a> {
    pub fn new(scenario: &'a super::Scenario, size: u32) -> Interpreter<'a> {
        let ast = &scenario.ast;
        let rank = |_| {
            (
                smallvec![Frame::Block(ast.body.iter())],
                Rank {
                    program: RankProgram {
                        calls: Vec::with_capacity(ast.sites.len().min(FEW_CALLS)),
                        ..RankProgram::default()
                    },

                    ..Rank::default()
                },
            )
        };
        let ranks = (0..size).map(rank).collect();
        let current = vec![None; size as usize];
        Interpreter {
            ast,
            text: &scenario.text,
            ranks,
            current,
            files: Vec::new(),
            sightings: Sightings::default(),
            calls: 0,
            latest: vec![Args::default(); ast.sites.len()],
            args: Vec::new(),
            blamed: None,
        }
    }

    /// Where an input error of a rank lies.
    pub fn blame(&self, rank: usize) -> Span {
        self.blamed.unwrap_or(self.ranks[rank].1.span)
    }

    /// What a rank has declared and called so far.
    pub fn program(&self, rank: usize) -> &RankProgram {
        &self.ranks[rank].1.program
    }

    /// Whether a rank has stored into a buffer since its latest call.
    pub fn has_stores_left(&self) -> bool {
        self.ranks.iter().any(|(_, rank)| !rank.stores.is_empty())
    }

    pub fn take_programs(&mut self) -> Vec<RankProgram> {
        self.ranks
            .iter_mut()
            .map(|(_, rank)| std::mem::take(&mut rank.program))
            .collect()
    }

    /// Looks at the expectations that speak of the whole execution.
    pub fn conclude(&mut self, m: &mut Machine, finished: bool) -> Result<()> {
        let files = m.final_files();
        let size = self.ranks.len() as u32;
        for (index, (_, rank)) in self.ranks.iter_mut().enumerate() {
            m.rank = index;
            if rank.variables.is_empty() {
                rank.start(m, self.ast, size)?;
            }
            let mut context = Scope {
                ast: self.ast,
                text_of: self.text,
                m,
                rank,
                blamed: &mut self.blamed,
                observing: true,
                files: Some(&files),
            };
            self.sightings.conclude(&mut context, finished)?;
        }
        Ok(())
    }
}

impl Rank {
    /// Makes room for the rank's names, before its first statement.
    fn start(&mut self, m: &mut Machine, ast: &Ast, size: u32) -> Result<()> {
        m.keep((ast.names.len() * size_of::<Value>() + ast.sites.len() * size_of::<u32>()) as u64)?;
        self.rounds = smallvec![0; ast.sites.len()];
        self.variables = vec![None; ast.names.len()];
        self.variables[RANK as usize] = Some(Value::int(m.rank as u32));
        self.variables[SIZE as usize] = Some(Value::int(size));
        Ok(())
    }
}

impl Pace {
    /// Refuses a loop as soon as its first rounds show that it will pass a limit.
    fn check(&mut self, now: [u64; 2], left: u64) -> Result<()> {
        const SAMPLE: u64 = 16;
        for (k, now) in now.into_iter().enumerate().filter(|_| self.rounds > 0) {
            self.cheapest[k] = self.cheapest[k].min(now - self.before[k]);
        }
        (self.before, self.rounds) = (now, self.rounds + 1);
        let sure =
            self.rounds > SAMPLE || self.rounds > 2 && self.cheapest[0] > limits::STEPS >> 10;
        match self.cheapest.map(|each| each.saturating_mul(left)) {
            [steps, _] if sure && steps > limits::STEPS => too_much_work(limits::STEPS),
            [_, calls] if sure && calls > limits::CALLS as u64 => too_many_calls(limits::CALLS),
            _ => Ok(()),
        }
    }

    /// After the first round of a short program's loop, makes room for the calls of those `left`.
    fn make_room(&self, calls: &mut Vec<Call>, left: u64) {
        if self.rounds == 2 {
            let more = self.cheapest[1].saturating_mul(left);
            if more <= FEW_CALLS.saturating_sub(calls.len()) as u64 {
                calls.reserve_exact(more as usize);
            }
        }
    }
}

fn too_many_calls<T>(most: usize) -> Result<T> {
    Stop::input(format!("the ranks make more than {most} calls together"))
}

impl Scope<'_, '_> {
    fn assign_expression(&mut self, target: &Target, value: &Expr) -> Result<()> {
        if let (Some(Value::Buffer(buffer)), None) =
            (&self.rank.variables[target.name as usize], &target.index)
            && let Some(stored) = self.refill(*buffer, value)
        {
            return stored;
        }
        self.eval(value)
            .and_then(|value| self.assign(target, value))
    }

    fn assign(&mut self, target: &Target, value: Value) -> Result<()> {
        let name = target.name as usize;
        let result = match (&self.rank.variables[name], &target.index) {
            (&Some(Value::Buffer(buffer)), index) => self.store(buffer, index.as_ref(), &value),
            (_, None) => {
                // The name keeps what a buffer holds now, and stays usable as that buffer.
                self.observing = true;
                self.unfold(value)
                    .map(|value| self.rank.variables[name] = Some(value))
            }
            (Some(Value::List(list)), Some(index)) => {
                let position = self.position(index, list.items.len() as u64)? as usize;
                let Some(Value::List(list)) = &mut self.rank.variables[name] else {
                    return Ok(());
                };
                let mut copied = 0;
                if Rc::strong_count(list) > 1 {
                    *list = Rc::new(list.copy(self.m)?);
                    copied = list.items.len() as u64;
                }
                let list = Rc::get_mut(list).expect("the list is not shared");
                list.set(position, value).and_then(|()| self.work(copied))
            }
            _ => self
                .variable(target.name)
                .and_then(|other| other.is_not("a list or a buffer")),
        };
        result.inspect_err(|_| _ = self.blamed.get_or_insert(target.span))
    }

    fn call(
        &mut self,
        statement: &CallStatement,
        latest: &mut Args,
        args: &mut Vec<Arg>,
    ) -> Result<()> {
        let array_homes = self.arguments(statement, args)?;
        let mut bytes = size_of::<Call>() as u64;
        if **latest != **args {
            bytes += args.iter().map(Arg::bytes).sum::<u64>();
            *latest = args.drain(..).collect();
        }
        self.m.keep(bytes)?;
        let Rank {
            program,
            rounds,
            stores,
            ..
        } = &mut *self.rank;
        let site = statement.site;
        let round = rounds[statement.site as usize];
        rounds[site as usize] += 1;
        let stores = std::mem::take(stores);
        let call = Call {
            procedure: statement.procedure.id,
            args: latest.clone(),
            array_homes: array_homes.into(),
            polls_once: statement.polls_once,
            stores: stores.into(),
            site,
            round,
        };
        growth::push(&mut program.calls, call, self.m.processes.len());
        Ok(())
    }

    fn preset(
        &mut self,
        name: &super::ast::Expr,
        value: &super::ast::Expr,
    ) -> Result<(String, Bytes)> {
        let file = self.text(name)?;
        self.at(name, io::check_name(&file))?;
        let bytes = match self.eval(value)? {
            Value::Buffer(buffer) => {
                let data = &self.m.processes[self.m.rank].memory.buffers[buffer as usize].data;
                if data.is_exact() {
                    Ok(data.bytes.clone())
                } else {
                    Value::open(rules::FILE_OPEN).is_not("a buffer")
                }
            }
            other => other.is_not("a buffer"),
        };
        let bytes = self.at(value, bytes)?;
        self.m.keep(2 * bytes.weight())?;
        self.m
            .files_mut()
            .preset(&file, bytes.clone())
            .map(|()| (file.to_string(), bytes))
    }
}

impl Source for Interpreter<'_> {
    fn next(&mut self, m: &mut Machine) -> Result<Option<(&Call, u32)>> {
        let index = m.rank;
        let size = self.ranks.len() as u32;
        let (frames, rank) = &mut self.ranks[index];
        if rank.variables.is_empty() {
            rank.start(m, self.ast, size)?;
        }
        let mut cx = Scope {
            ast: self.ast,
            text_of: self.text,
            m,
            rank,
            blamed: &mut self.blamed,
            observing: false,
            files: None,
        };
        loop {
            let statement = match frames.last_mut() {
                None => return Ok(None),
                Some(Frame::Block(statements)) => statements.next(),
                Some(&mut Frame::While { condition, body }) => {
                    (cx.rank.span, cx.observing) = (condition.span, false);
                    if cx.condition(condition)? {
                        frames.push(Frame::Block(body.iter()));
                        continue;
                    }
                    None
                }
                Some(Frame::Loop(it)) => match it.left.next() {
                    None => None,
                    Some(value) => {
                        cx.rank.span = it.span;
                        cx.work(1)?;
                        it.pace.check(
                            [cx.rank.steps, cx.rank.program.calls.len() as u64],
                            (it.left.end - value) as u64,
                        )?;
                        it.pace
                            .make_room(&mut cx.rank.program.calls, (it.left.end - value) as u64);
                        cx.rank.variables[it.name as usize] = Some(Value::int(value));
                        let body = it.body.iter();
                        frames.push(Frame::Block(body));
                        continue;
                    }
                },
            };
            let Some(statement) = statement else {
                frames.pop();
                continue;
            };
            (cx.rank.span, cx.rank.line, cx.observing) = (statement.span, statement.line, false);
            match &statement.action {
                Action::Declare {
                    element,
                    name,
                    len,
                    value,
                } => cx.declare(element, *name, len.as_ref(), value.as_ref())?,
                Action::Assign(target, value) => cx.assign_expression(target, value)?,
                Action::File { name, value } if index == 0 => {
                    self.files.push(cx.preset(name, value)?)
                }
                Action::File { .. } => {}
                Action::If(arms) => {
                    frames.extend(cx.arm(arms)?.map(|body| Frame::Block(body.iter())))
                }
                Action::For(range, body) => {
                    let pace = Pace {
                        rounds: 0,
                        before: [0; 2],
                        cheapest: [u64::MAX; 2],
                    };
                    frames.push(Frame::Loop(Box::new(Loop {
                        name: range.name,
                        left: cx.bounds(range)?,
                        body,
                        span: range.from.span.to(range.to.span),
                        pace,
                    })));
                }
                Action::While(condition, body) => frames.push(Frame::While { condition, body }),
                Action::Expect(expectation) => self.sightings.reach(&mut cx, *expectation)?,
                Action::Call(_) if self.calls == limits::calls(size as usize) => {
                    return too_many_calls(self.calls);
                }
                Action::Call(call) => {
                    cx.call(call, &mut self.latest[call.site as usize], &mut self.args)?;
                    (self.calls, self.current[index]) = (self.calls + 1, Some(call));
                    return Ok(self.ranks[index]
                        .1
                        .program
                        .calls
                        .last()
                        .map(|call| (call, statement.line)));
                }
            }
        }
    }

    fn returned(&mut self, m: &mut Machine, returned: Returned) -> Result<()> {
        let here = m.here();
        let rank = &mut self.ranks[m.rank].1;
        let (Some(statement), Some(call)) = (self.current[m.rank], rank.program.calls.last())
        else {
            return Ok(());
        };
        let outputs = if statement.targets.is_empty() {
            Vec::new()
        } else {
            m.outputs(call, &returned)
        };
        self.sightings
            .errors
            .extend(returned.error.map(|classes| (here, classes)));
        if statement.targets.is_empty() {
            return Ok(());
        }
        let rule = returned
            .rules
            .last()
            .copied()
            .unwrap_or(rules::CALL_ARGUMENT);
        let params = (0..).zip(&statement.procedure.params);
        let recorded = params.filter(|(_, param)| param.is_recorded());
        let results = recorded
            .zip(outputs)
            .filter(|((_, param), _)| param.is_result());
        let mut values = SmallVec::<[_; 2]>::new();
        for ((position, param), allowed) in results.take(statement.targets.len()) {
            values.push(match (param.ty, &call.args[position as usize], allowed) {
                (Type::Handle(kind), Arg::Handle(handle), _) => Value::Handle(*handle, kind),
                (Type::Handle(kind), Arg::Handles(handles), _) => {
                    let handles = handles.iter().map(|&handle| Value::Handle(handle, kind));
                    Value::list(m, handles.collect(), None)?
                }
                (_, _, Allowed::Chosen(_)) => Value::Chosen(
                    Earlier {
                        call: here.index,
                        param: position,
                    },
                    rule,
                ),
                (_, _, allowed) => Value::of(m, &allowed, rule)?,
            });
        }
        let mut cx = Scope {
            ast: self.ast,
            text_of: self.text,
            m,
            rank,
            blamed: &mut self.blamed,
            observing: false,
            files: None,
        };
        statement
            .targets
            .iter()
            .zip(values)
            .try_for_each(|(target, value)| cx.assign(target, value))
    }
}

impl Scope<'_, '_> {
    /// The first arm whose condition holds.
    pub(super) fn arm<'s>(
        &mut self,
        arms: &'s [(Option<super::ast::Expr>, Vec<Statement>)],
    ) -> Result<Option<&'s [Statement]>> {
        for (condition, body) in arms {
            if condition
                .as_ref()
                .map_or(Ok(true), |condition| self.condition(condition))?
            {
                return Ok(Some(body));
            }
        }
        Ok(None)
    }
}
