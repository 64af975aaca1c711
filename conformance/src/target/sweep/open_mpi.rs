//! The settings of Open MPI, with OMPIO.

use super::{Forced, SEGMENT, Tuning, forms_of, is_aggregated, is_collective};
use mpiref_spec_model::procedures::{Fact, Procedure};
use mpiref_worker::protocol::Variable;

/// Forcing an algorithm skips the test for a commutative operation. These keep rank order.
const ORDERLY: [&str; 6] = [
    "linear",
    "in-order",
    "recursive_doubling",
    "nonoverlapping",
    "non-overlapping",
    "butterfly",
];

/// Without a size of segment, these are other algorithms. This one suits data of any size.
const SEGMENTED: [&str; 3] = ["pipeline", "chain", "segmented_ring"];
const LARGE_SEGMENT: &str = "4096";

/// The trees of `adapt`, numbered from 1.
const ADAPT_TREES: [&str; 6] = [
    "binomial",
    "in_order_binomial",
    "binary",
    "pipeline",
    "chain",
    "linear",
];

const OMPIO: (&str, &str) = ("OMPI_MCA_io", "ompio");

/// The parameters that an algorithm of `tuned` reads, as its `*_intra_do_this` passes them on.
fn tunings(collective: &str, algorithm: &str) -> &'static [Tuning] {
    match (collective, algorithm) {
        ("bcast" | "reduce", "chain") => &[&[("segmentsize", SEGMENT), ("chain_fanout", "2")]],
        ("bcast", "knomial") => &[&[("segmentsize", SEGMENT), ("knomial_radix", "3")]],
        ("bcast", "pipeline" | "split_binary_tree" | "binary_tree" | "binomial")
        | ("reduce", "binomial" | "in-order_binary")
        | ("allreduce", "segmented_ring")
        | ("gather", "linear_sync") => &[&[("segmentsize", SEGMENT)]],
        ("reduce", "pipeline" | "binary") => &[&[("segmentsize", SEGMENT), ("max_requests", "2")]],
        ("reduce", "knomial") => &[&[("segmentsize", SEGMENT), ("chain_fanout", "3")]],
        ("allgather", "bruck-k-fanout") => &[&[("tree_fanout", "3")]],
        ("alltoall", "linear_sync") | ("scatter", "linear_nb") => &[&[("max_requests", "2")]],
        _ => &[],
    }
}

struct Library<'a> {
    variables: &'a [Variable],
    on_one_host: bool,
}

/// Each algorithm that a variable can name, with its setting.
fn algorithms<'a>(
    variable: &'a Variable,
    collective: &'a str,
) -> impl Iterator<Item = (&'a str, Forced)> {
    let choices = variable.choices.iter().filter(|(value, _)| *value != 0);
    choices.map(move |(value, choice)| {
        let mut forced = Forced::new(
            format!("{}={choice}", variable.name),
            &[(&format!("OMPI_MCA_{}", variable.name), &value.to_string())],
            forms_of(collective),
        );
        let mut procedures = forced.procedures.iter();
        let reduces = procedures.any(|procedure| procedure.position("op").is_some());
        forced.needs.commutative = reduces && !ORDERLY.iter().any(|word| choice.contains(word));
        forced.needs.two_ranks = choice == "two_proc";
        (choice.as_str(), forced)
    })
}

/// Puts a component of `coll` above the others.
fn preferred(component: &str) -> Forced {
    let name = format!("coll_{component}_priority");
    let environment = [(&*format!("OMPI_MCA_{name}"), "100")];
    Forced::new(format!("{name}=100"), &environment, is_collective)
}

/// Makes a component of OMPIO the only one of its framework.
fn only(framework: &str, component: &str, affects: fn(&Procedure) -> bool) -> Forced {
    let environment = [(&*format!("OMPI_MCA_{framework}"), component), OMPIO];
    Forced::new(format!("{framework}={component}"), &environment, affects)
}

impl Library<'_> {
    /// The variable of the environment for a parameter, if the library has that.
    fn parameter(&self, name: &str) -> Option<String> {
        let has_it = self.variables.iter().any(|it| it.name == name);
        has_it.then(|| format!("OMPI_MCA_{name}"))
    }

    /// A setting, and further ones in which parameters whose names start so are changed.
    fn varied(&self, forced: Forced, start: &str, tunings: &[Tuning]) -> Vec<Forced> {
        let parameter = |end: &str| self.parameter(&format!("{start}_{end}"));
        let tuned = tunings.iter().filter_map(|it| forced.tuned(it, parameter));
        let mut all: Vec<_> = tuned.collect();
        all.push(forced);
        all
    }

    fn tuned(&self, variable: &Variable, collective: &str) -> Vec<Forced> {
        let mut all = Vec::new();
        for (algorithm, mut forced) in algorithms(variable, collective) {
            forced = forced.and("OMPI_MCA_coll_tuned_use_dynamic_rules", "1");
            if !self.on_one_host {
                // It would outrank `tuned`, which then got only the parts of a communicator.
                forced = forced.and("OMPI_MCA_coll_han_priority", "0");
            }
            if SEGMENTED.contains(&algorithm) {
                let name = format!("OMPI_MCA_{}_segmentsize", variable.name);
                forced = forced.and(&name, LARGE_SEGMENT);
            }
            all.extend(self.varied(forced, &variable.name, tunings(collective, algorithm)));
        }
        all
    }

    fn libnbc(&self, variable: &Variable, collective: &str) -> Vec<Forced> {
        let varied = |(algorithm, forced)| {
            let tunings: &[Tuning] = match algorithm {
                "knomial" => &[&[("knomial_radix", "3")]],
                _ => &[],
            };
            self.varied(forced, &format!("coll_libnbc_{collective}"), tunings)
        };
        algorithms(variable, collective).flat_map(varied).collect()
    }

    /// The hierarchical component stands aside on one host.
    fn han(&self, variable: &Variable, collective: &str) -> Vec<Forced> {
        let varied = |(algorithm, forced): (&str, Forced)| {
            let tunings: &[Tuning] = match algorithm {
                "intra" => &[&[("segsize", SEGMENT)]],
                _ => &[],
            };
            let forced = forced.and("OMPI_MCA_coll_han_priority", "100");
            self.varied(forced, &format!("coll_han_{collective}"), tunings)
        };
        let algorithms = algorithms(variable, collective).filter(|_| !self.on_one_host);
        algorithms.flat_map(varied).collect()
    }

    /// It has a broadcast and a reduction, for commutative operations, in both forms.
    fn adapt(&self, variable: &Variable, collective: &str) -> Vec<Forced> {
        let varied = |(number, tree): (u32, &str)| {
            let (blocking, nonblocking) =
                (forms_of(collective), forms_of(&format!("i{collective}")));
            let forced = Forced::new(
                format!("{}={tree}", variable.name),
                &[
                    (&format!("OMPI_MCA_{}", variable.name), &number.to_string()),
                    ("OMPI_MCA_coll_adapt_priority", "100"),
                ],
                |it| blocking(it) || nonblocking(it),
            );
            let tunings: &[Tuning] = match tree {
                "binomial" | "pipeline" => &[&[("segment_size", SEGMENT)]],
                _ => &[],
            };
            self.varied(forced, &format!("coll_adapt_{collective}"), tunings)
        };
        (1..).zip(ADAPT_TREES).flat_map(varied).collect()
    }

    fn component(&self, framework: &str, component: &str) -> Vec<Forced> {
        match (framework, component) {
            // `cuda` needs a component below itself, and crashes at the start without one.
            ("coll", "basic") if self.parameter("coll_cuda_priority").is_some() => {
                vec![preferred(component).and("OMPI_MCA_coll", "^cuda")]
            }
            // The others serve by default, need special hardware, or only watch.
            ("coll", "basic" | "sm" | "adapt" | "xhc") => vec![preferred(component)],
            ("coll", "han") if !self.on_one_host => vec![preferred(component)],
            // By itself it declines a communicator of under 16 ranks.
            ("coll", "acoll") => {
                vec![preferred(component).and("OMPI_MCA_coll_acoll_comm_size_thresh", "2")]
            }
            ("coll", "ucc") => vec![preferred(component).and("OMPI_MCA_coll_ucc_enable", "1")],
            ("fcoll", "individual") => vec![only(framework, component, is_aggregated)],
            ("fcoll", _) => self.varied(
                only(framework, component, is_aggregated),
                "io_ompio",
                &[
                    &[("num_aggregators", "2")],
                    &[("num_aggregators", "3"), ("bytes_per_agg", SEGMENT)],
                ],
            ),
            // Accesses that are not gathered go in cycles of this size.
            ("io", "ompio") => {
                let forced = only(framework, component, |it| it.access().is_some());
                let parameter = |end: &str| self.parameter(&format!("io_ompio_{end}"));
                Vec::from_iter(forced.tuned(&[("cycle_buffer_size", SEGMENT)], parameter))
            }
            // `individual` documents that it cannot read, and `sm` needs shared memory.
            ("sharedfp", "individual") => Vec::new(),
            ("sharedfp", "sm") if !self.on_one_host => Vec::new(),
            ("sharedfp", _) => vec![only(framework, component, |it| {
                it.is(Fact::UsesSharedPointer)
            })],
            _ => Vec::new(),
        }
    }

    fn settings_of(&self, variable: &Variable) -> Vec<Forced> {
        let name = &variable.name;
        let collective = |start: &str| name.strip_prefix(start)?.strip_suffix("_algorithm");
        if let Some(collective) = collective("coll_tuned_") {
            self.tuned(variable, collective)
        } else if let Some(collective) = collective("coll_libnbc_") {
            self.libnbc(variable, collective)
        } else if let Some(collective) = collective("coll_han_use_") {
            self.han(variable, collective)
        } else if let Some(collective) = collective("coll_adapt_") {
            self.adapt(variable, collective)
        } else if let Some((framework, component)) = name
            .strip_suffix("_priority")
            .and_then(|name| name.split_once('_'))
        {
            self.component(framework, component)
        } else {
            Vec::new()
        }
    }
}

pub(super) fn settings(variables: &[Variable], on_one_host: bool) -> Vec<Forced> {
    let library = Library {
        variables,
        on_one_host,
    };
    let each = variables.iter().map(|it| library.settings_of(it));
    each.flatten().collect()
}
