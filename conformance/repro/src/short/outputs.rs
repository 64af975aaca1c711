//! The check of one output of a call, or of its return code.

use super::Writer;
use super::check::{Check, Conversion, Wanted};
use crate::binding::integer;
use crate::syntax::{Code, Expr, Statement, c, invoke};
use mpiref_spec_model::Allowed;
use mpiref_spec_model::observation::Object;
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::procedures::{Names, Type};
use mpiref_spec_model::program::{Arg, CallRef, Earlier};

/// The integer of an output in which the library was wrong.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    Entry(usize),
    Source,
    Tag,
    /// Of the caller in a communicator.
    Rank,
    /// The world rank of a member of a group, or else the group's size.
    Group {
        is_remote: bool,
        member: Option<usize>,
    },
}

/// The entries of each list in a report's text.
fn lists(text: &str) -> Vec<Vec<&str>> {
    let insides = text
        .split('[')
        .skip(1)
        .filter_map(|it| it.split(']').next());
    insides
        .map(|it| it.split_terminator(", ").collect())
        .collect()
}

impl Part {
    /// Where two texts of a report differ that describe something like `output`, and what `actual`
    /// has there.
    fn differing<'t>(output: &Allowed, allowed: &str, actual: &'t str) -> Option<(Part, &'t str)> {
        let (wanted, seen) = (lists(allowed), lists(actual));
        let first_wrong = |list: usize| {
            let mut pairs = wanted.get(list)?.iter().zip(seen.get(list)?);
            pairs.position(|(wanted, seen)| wanted != seen && *wanted != "any")
        };
        // The second word is the source of a status, or the rank in a communicator.
        let second = |text: &'t str| text.split([' ', ',']).nth(1);
        let second_differs = allowed.split([' ', ',']).nth(1) != second(actual);
        match output {
            Allowed::Int(_) | Allowed::OneOf(_) => Some((Part::Whole, actual)),
            Allowed::List(_) => first_wrong(0).map(|i| (Part::Entry(i), seen[0][i])),
            Allowed::Status {
                source: Some(_), ..
            } if second_differs => Some((Part::Source, second(actual)?)),
            Allowed::Status { .. } => Some((Part::Tag, actual.rsplit([' ', ')']).nth(1)?)),
            Allowed::Object(Object::Comm(_)) if second_differs => {
                Some((Part::Rank, second(actual)?))
            }
            Allowed::Object(Object::Comm(_) | Object::Group(_)) => {
                let list = (0..2).find(|&list| wanted.get(list) != seen.get(list))?;
                let is_as_long = wanted.get(list)?.len() == seen.get(list)?.len();
                let member = first_wrong(list).filter(|_| is_as_long);
                let is_remote = list == 1;
                let value = member.map_or("", |i| seen[list][i]);
                Some((Part::Group { is_remote, member }, value))
            }
            _ => None,
        }
    }

    /// The values that it may have in an output.
    fn of(self, output: &Allowed) -> Option<Vec<i64>> {
        let of_group = |members: &[u32], member: Option<usize>| match member {
            Some(i) => members.get(i).map(|&rank| i64::from(rank)),
            None => Some(members.len() as i64).filter(|&size| size > 0),
        };
        let value = match (self, output) {
            (Part::Whole, Allowed::OneOf(values)) => return Some(values.clone()),
            (Part::Entry(i), Allowed::List(entries)) => return Part::Whole.of(entries.get(i)?),
            (Part::Whole, Allowed::Int(value)) => *value,
            (Part::Source, Allowed::Status { source, .. }) => (*source)?,
            (Part::Tag, Allowed::Status { tag, .. }) => (*tag)?,
            (Part::Rank, Allowed::Object(Object::Comm(comm))) => comm.rank,
            (Part::Group { is_remote, member }, Allowed::Object(object)) => match object {
                Object::Comm(comm) if is_remote => of_group(&comm.remote, member)?,
                Object::Comm(comm) => of_group(&comm.group, member)?,
                Object::Group(members) => of_group(members, member)?,
                _ => return None,
            },
            _ => return None,
        };
        Some(vec![value])
    }
}

impl Writer<'_> {
    pub(super) fn check_code(&self, at: CallRef) -> Option<Check> {
        let mut classes = Vec::new();
        let outcomes = &self.expected.calls[at.rank as usize][at.index as usize];
        for (outcome, _) in outcomes {
            match outcome.error.as_deref() {
                Some([]) if outcomes.len() == 1 => {
                    return Some(Check::of_int("the code", "code".into(), Wanted::Nonzero));
                }
                Some([]) => return None,
                Some(some) => classes.extend(some.iter().copied().map(Expr::from)),
                None => classes.push("MPI_SUCCESS".into()),
            }
        }
        Some(Check {
            before: vec![invoke("MPI_Error_class", ["code".into(), "&code".into()])],
            ..Check::of_int(
                "the error class",
                "code".into(),
                Wanted::one_of(classes, "")?,
            )
        })
    }

    pub(super) fn check_output(&mut self, at: CallRef, position: usize) -> Option<Check> {
        let param = &self.program.call(at).procedure().params[position];
        let output = Earlier {
            call: at.index,
            param: position as u32,
        };
        let place = match self.arg(at, position) {
            Arg::Handle(handle) => self.handles.expr(at.rank, *handle),
            _ => self.outputs.get(&(at.rank, output))?.clone(),
        };
        let all: Vec<_> = self
            .allowed(at, position)
            .into_iter()
            .collect::<Option<_>>()?;
        let of = |subject: Expr, wanted| Check::of_int(&subject.text(), subject, wanted);
        match all[..] {
            [Allowed::Text(text)] => {
                let conversion = Conversion::plain("'%s'");
                let check = of(place, Wanted::Text(text.clone()));
                return Some(Check {
                    conversion,
                    ..check
                });
            }
            [Allowed::Object(Object::Named(named))] => {
                return Some(of(place, Wanted::Handle(named.name())));
            }
            _ if param.ty == Type::Pointer => return None,
            _ => {}
        }
        let (part, seen) = Part::differing(all.first()?, &self.focus.allowed, &self.focus.actual)?;
        let values: Vec<_> = all.iter().map(|it| part.of(it)).collect::<Option<_>>()?;
        let wanted = Wanted::one_of(values.concat().into_iter().map(integer), seen)?;
        let mut check = match part {
            Part::Whole => of(place, wanted),
            Part::Entry(i) => of(c![place, format!("[{i}]")], wanted),
            Part::Source => of(c![place, ".MPI_SOURCE"], wanted),
            Part::Tag => of(c![place, ".MPI_TAG"], wanted),
            Part::Rank | Part::Group { .. } => {
                let is_comm = matches!(all[0], Allowed::Object(Object::Comm(_)));
                return Some(self.asking(part, place, is_comm, wanted));
            }
        };
        if param.names == Names::Flag {
            check.subject = c!["!!", check.subject];
        } else if matches!(param.ty, Type::Aint | Type::Count | Type::Offset) {
            check.conversion = Conversion::of(Basic::LongLong, self.platform);
        }
        Some(check)
    }

    /// The check of what a communicator or a group has to be asked for.
    fn asking(&mut self, part: Part, handle: Expr, is_comm: bool, wanted: Wanted) -> Check {
        let mut variable = |name: &str| self.shared(format!("asked {name}"), name).0;
        let answer = variable("answer");
        let mut before = vec![Statement::Simple(c!["int ", &answer])];
        let name = handle.text();
        let Part::Group { is_remote, member } = part else {
            before.push(invoke("MPI_Comm_rank", [handle, c!["&", &answer]]));
            let check = Check::of_int(&format!("the rank in {name}"), answer.into(), wanted);
            return Check { before, ..check };
        };
        let mut frees = Code::new();
        let mut group_of = |name: String, procedure: &str, comm: Expr| {
            before.push(Statement::Simple(c!["MPI_Group ", &name]));
            before.push(invoke(procedure, [comm, c!["&", &name]]));
            frees.push(invoke("MPI_Group_free", [c!["&", &name]]));
            Expr::from(name)
        };
        let (group, name) = match (is_comm, is_remote) {
            (false, _) => (handle, name),
            (true, false) => (
                group_of(variable("members"), "MPI_Comm_group", handle),
                format!("the group of {name}"),
            ),
            (true, true) => (
                group_of(variable("members"), "MPI_Comm_remote_group", handle),
                format!("the remote group of {name}"),
            ),
        };
        let (question, label) = match member {
            Some(i) => {
                let world = group_of(variable("world"), "MPI_Comm_group", "MPI_COMM_WORLD".into());
                let member = format!("(int[]){{{i}}}").into();
                let args = [group, "1".into(), member, world, c!["&", &answer]];
                let label = format!("member {i} of {name}");
                (invoke("MPI_Group_translate_ranks", args), label)
            }
            None => (
                invoke("MPI_Group_size", [group, c!["&", &answer]]),
                format!("the size of {name}"),
            ),
        };
        before.push(question);
        before.extend(frees);
        let check = Check::of_int(&label, answer.into(), wanted);
        Check { before, ..check }
    }
}
