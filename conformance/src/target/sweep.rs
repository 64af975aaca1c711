//! The settings that make a library use each of its algorithms and components in turn, found
//! among its control variables.

use super::Target;
use super::launcher::Environment;
use crate::library::Family;
use anyhow::{Result, ensure};
use mpiref_spec_model::procedures::{Fact, Form, Positioning, Procedure};
use mpiref_spec_model::program::{Arg, Call, Program};
use mpiref_worker::protocol::Variable;

/// One setting of a sweep.
#[derive(Clone, Debug)]
pub(crate) struct Forced {
    /// Such as `coll_tuned_bcast_algorithm=pipeline`.
    pub name: String,
    /// The procedures whose code it changes.
    pub procedures: Vec<&'static Procedure>,
    environment: Environment,
    needs: Needs,
}

/// What a program has to be like for a setting to apply to it.
#[derive(Clone, Copy, Debug, Default)]
struct Needs {
    two_ranks: bool,
    commutative: bool,
    equal_counts: bool,
    inter_communicator: bool,
}

impl Forced {
    fn new(
        name: String,
        environment: &[(&str, &str)],
        affects: impl Fn(&Procedure) -> bool,
    ) -> Self {
        Forced {
            name,
            procedures: Procedure::all()
                .iter()
                .filter(|procedure| !procedure.is_proposal() && affects(procedure))
                .collect(),
            environment: environment
                .iter()
                .map(|&(name, value)| (name.into(), value.into()))
                .collect(),
            needs: Needs::default(),
        }
    }

    /// Whether the setting matters to a program, and the program keeps to its preconditions.
    pub(crate) fn affects(&self, program: &Program) -> bool {
        let calls = || program.ranks.iter().flat_map(|rank| &rank.calls);
        let is_affected = |id| {
            self.procedures
                .binary_search_by_key(&id, |procedure| procedure.id)
                .is_ok()
        };
        let is_io = self
            .procedures
            .first()
            .is_some_and(|procedure| procedure.is_io());
        let is_ordered = |call: &Call| {
            call.procedure().is(Fact::CreatesOperation) && call.args[1] == Arg::Int(0)
        };
        let is_ragged = |call: &Call| {
            let counts = call.procedure().position("recvcounts");
            matches!(counts.map(|i| &call.args[i]), Some(Arg::Ints(counts)) if counts.iter().any(|count| *count != counts[0]))
        };
        (program.ranks.len() > 1 || is_io)
            && !(self.needs.equal_counts && calls().any(is_ragged))
            && (program.ranks.len() == 2 || !self.needs.two_ranks)
            && calls().any(|call| is_affected(call.procedure))
            && !(self.needs.commutative && calls().any(is_ordered))
            && (!self.needs.inter_communicator
                || calls().any(|call| call.procedure().is(Fact::ConnectsGroups)))
    }
}

fn is_collective(procedure: &Procedure) -> bool {
    procedure.pattern().is_some()
}

/// The forms that `bcast` or `ibcast` stands for. Both libraries build the persistent form
/// from the nonblocking one.
fn forms_of(name: &str) -> impl Fn(&Procedure) -> bool + use<> {
    let named = Procedure::named(&format!("MPI_{name}")).filter(|named| is_collective(named));
    move |procedure| {
        named.is_some_and(|named| {
            named.base == procedure.base
                && (named.form == Form::Blocking) == (procedure.form == Form::Blocking)
        })
    }
}

fn open_mpi(variables: &[Variable], on_one_host: bool) -> Vec<Forced> {
    // Forcing an algorithm skips the test for a commutative operation. These keep rank order.
    const ORDERLY: [&str; 6] = [
        "linear",
        "in-order",
        "recursive_doubling",
        "nonoverlapping",
        "non-overlapping",
        "butterfly",
    ];
    let mut all = Vec::new();
    for Variable { name, choices, .. } in variables {
        let key = format!("OMPI_MCA_{name}");
        let algorithm = |start: &str| name.strip_prefix(start)?.strip_suffix("_algorithm");
        let families = [
            (
                "coll_tuned_",
                Some(("OMPI_MCA_coll_tuned_use_dynamic_rules", "1")),
            ),
            ("coll_libnbc_", None),
            ("coll_han_use_", Some(("OMPI_MCA_coll_han_priority", "100"))),
        ];
        for (start, switch) in families {
            // The hierarchical component stands aside on one host.
            let Some(collective) =
                algorithm(start).filter(|_| !(on_one_host && start.contains("han")))
            else {
                continue;
            };
            for (value, choice) in choices.iter().filter(|(value, _)| *value != 0) {
                let value = value.to_string();
                let environment: Vec<_> = [(&*key, &*value)].into_iter().chain(switch).collect();
                let mut forced = Forced::new(
                    format!("{name}={choice}"),
                    &environment,
                    forms_of(collective),
                );
                let reduces = forced
                    .procedures
                    .iter()
                    .any(|procedure| procedure.position("op").is_some());
                forced.needs.commutative =
                    reduces && !ORDERLY.iter().any(|word| choice.contains(word));
                forced.needs.two_ranks = choice == "two_proc";
                all.push(forced);
            }
        }
        let Some((framework, component)) = name
            .strip_suffix("_priority")
            .and_then(|name| name.split_once('_'))
        else {
            continue;
        };
        let only = format!("OMPI_MCA_{framework}");
        let only = [(&*only, component), ("OMPI_MCA_io", "ompio")];
        let label = format!("{framework}={component}");
        all.extend(match (framework, component) {
            // The others serve by default, need special hardware, or only watch.
            ("coll", "basic" | "sm" | "adapt" | "xhc" | "acoll") => Some(Forced::new(
                format!("{name}=100"),
                &[(&key, "100")],
                is_collective,
            )),
            ("coll", "han") if !on_one_host => Some(Forced::new(
                format!("{name}=100"),
                &[(&key, "100")],
                is_collective,
            )),
            ("fcoll", _) => Some(Forced::new(label, &only, |it| {
                let access = it.access();
                access.is_some_and(|it| it.collective && it.positioning != Positioning::Ordered)
            })),
            // `individual` documents that it cannot read, and `sm` needs shared memory.
            ("sharedfp", _) if component != "individual" && (on_one_host || component != "sm") => {
                Some(Forced::new(label, &only, |it| {
                    it.is(Fact::UsesSharedPointer)
                }))
            }
            _ => None,
        });
    }
    all
}

/// The values that a description lists as `name - meaning`. Before 4.1 its lines run together.
fn listed_values(description: &str) -> Vec<&str> {
    const LINE_ENDS: [&str; 8] = [
        "\n",
        ")",
        "algorithms",
        "algorithm",
        "Algorithm",
        "Tree",
        "Ring",
        "Allgather",
    ];
    fn last_name(before: &str) -> &str {
        let word = before.trim_end().rsplit(' ').next().unwrap_or_default();
        let starts = ["sched_", "tsp_", "gentran_"]
            .iter()
            .filter_map(|start| word.find(start));
        let ends = LINE_ENDS
            .iter()
            .filter_map(|end| Some(word.rfind(end)? + end.len()));
        &word[starts.min().or(ends.max()).unwrap_or(0)..]
    }
    let mut pieces: Vec<_> = description.split(" - ").collect();
    pieces.pop();
    pieces.into_iter().map(last_name).collect()
}

fn mpich(variables: &[Variable]) -> Vec<Forced> {
    const TWO_NODES: (&str, &str) = ("MPIR_CVAR_ODD_EVEN_CLIQUES", "1");
    let has = |name: &str| variables.iter().any(|variable| variable.name == name);
    let nodes: [&[_]; 4] = [
        &[TWO_NODES],
        &[("MPIR_CVAR_NUM_CLIQUES", "3")],
        &[
            ("MPIR_CVAR_CLIQUES_BY_BLOCK", "1"),
            ("MPIR_CVAR_NUM_CLIQUES", "2"),
        ],
        &[("MPIR_CVAR_NOLOCAL", "1")],
    ];
    let label =
        |name: &str, value: &str| format!("{}={value}", name.trim_start_matches("MPIR_CVAR_"));
    let mut all = Vec::new();
    for set in nodes
        .into_iter()
        .filter(|set| set.iter().all(|(name, _)| has(name)))
    {
        all.push(Forced::new(label(set[0].0, set[0].1), set, is_collective));
    }
    // With this, the library itself sees to each algorithm's preconditions.
    const FALLBACK: (&str, &str) = ("MPIR_CVAR_COLLECTIVE_FALLBACK", "silent");
    for Variable {
        name, description, ..
    } in variables.iter().filter(|_| has(FALLBACK.0))
    {
        let Some(middle) = name
            .strip_prefix("MPIR_CVAR_")
            .and_then(|rest| rest.strip_suffix("_ALGORITHM"))
        else {
            continue;
        };
        let Some((collective, kind)) = middle.rsplit_once('_') else {
            continue;
        };
        let in_device = collective.strip_suffix("_POSIX");
        // The rest choose nothing, or need a GPU.
        let is_algorithm =
            |value: &&str| !["auto", "sched_auto", "mpir", "ccl", "ipc_read"].contains(value);
        for value in listed_values(description).into_iter().filter(is_algorithm) {
            let mut environment = vec![(&**name, value), FALLBACK];
            environment.extend(
                in_device
                    .is_none()
                    .then_some(("MPIR_CVAR_DEVICE_COLLECTIVES", "none")),
            );
            environment.extend(value.contains("smp").then_some(TWO_NODES));
            let mut forced = Forced::new(
                label(name, value),
                &environment,
                forms_of(in_device.unwrap_or(collective)),
            );
            forced.needs.inter_communicator = kind == "INTER";
            // Its source asks for blocks of one size, which the fallback does not see to.
            forced.needs.equal_counts = value.ends_with("noncommutative");
            all.push(forced);
        }
    }
    all
}

impl Target {
    /// The settings to force, but for those that would undo one of the user's.
    pub(crate) fn sweep(&self) -> Result<Vec<Forced>> {
        if self.only_io {
            return Ok(Vec::new());
        }
        let variables = self.setup.variables()?;
        let mut all = match self.setup.identity.family {
            Family::OpenMpi => open_mpi(&variables, self.setup.launcher.is_ours),
            _ => mpich(&variables),
        };
        ensure!(
            !all.is_empty(),
            "{} shows no control variables that mpiref knows how to sweep",
            self.library.label()
        );
        let set = &self.library.settings.environment;
        let agrees =
            |(name, value): (&String, &String)| set.get(name).is_none_or(|theirs| theirs == value);
        all.retain(|forced| {
            forced.procedures.iter().any(|it| self.supports(it))
                && forced.environment.iter().all(agrees)
        });
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all.dedup_by(|a, b| a.name == b.name);
        Ok(all)
    }

    /// The same library under one more setting.
    pub(crate) fn with(&self, forced: &Forced) -> Target {
        let mut target = self.twin();
        let settings = &mut target.library.settings;
        settings.forced = Some(forced.name.clone());
        settings.environment.extend(forced.environment.clone());
        target.environment.extend(forced.environment.clone());
        target
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_values_with_or_without_line_ends() {
        let lines = [
            "Pick an algorithm",
            "auto - Ours (or a file's)",
            "nb   - The other algorithm",
            "tsp_ring - A Ring",
            "smp - Two levels",
        ];
        for separator in ["\n", ""] {
            assert_eq!(
                listed_values(&lines.join(separator)),
                ["auto", "nb", "tsp_ring", "smp"]
            );
        }
    }
}
