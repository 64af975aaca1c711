//! The record of findings against itself, and against what the documents say of it.

use mpiref_scenarios::{Finding, Harm, Likelihood, MainResult, Status, findings, suite};
use std::collections::BTreeSet;

#[test]
fn a_finding_accuses_only_as_far_as_its_status_says() {
    for finding in findings() {
        let name = &finding.name;
        let is_withdrawn = finding.status == Status::Withdrawn;
        assert_eq!(
            finding.title.starts_with("Withdrawn: "),
            is_withdrawn,
            "{name}"
        );
        assert_eq!(
            finding.title.starts_with("Disputed: "),
            finding.status == Status::Disputed,
            "{name}"
        );
        assert_eq!(finding.affected.is_empty(), is_withdrawn, "{name}");
        assert_eq!(finding.symptoms.is_empty(), is_withdrawn, "{name}");
        assert!(finding.fuzz.is_empty() || !is_withdrawn, "{name}");
        let reading = finding
            .reading
            .as_deref()
            .and_then(mpiref_spec_model::readings::named);
        assert_eq!(
            reading.is_some(),
            finding.status == Status::Disputed,
            "{name}"
        );
        assert_eq!(
            finding.reproducer().is_some(),
            finding.status == Status::Fault,
            "{name}"
        );
        assert_eq!(
            finding.scenario().lines().next(),
            Some(&*format!("# {}", finding.title))
        );
    }
}

#[test]
fn releases_are_compared_by_number() {
    let text = "title = ''\nrule = ''\ntext = ''\nharm = 'hang'\nlikelihood = 'exotic'\n\
        [affected]\nopenmpi = ['4.0.1', '5.0.2..5.0.11']";
    let finding: Finding = toml::from_str(text).unwrap();
    let affected = ["4.0.1", "4.0.2", "5.0.1", "5.0.9", "5.0.11", "5.0.12"]
        .map(|release| finding.is_met_on("openmpi", release));
    assert_eq!(affected, [true, false, false, true, true, false]);
    assert!(!finding.is_met_on("mpich", "4.0.1"));
}

#[test]
fn a_main_branch_counts_under_the_release_that_it_calls_itself() {
    let text = "title = ''\nrule = ''\ntext = ''\nharm = 'hang'\nlikelihood = 'exotic'\n[main]\n\
        mpich = { commit = 'a', release = '5.1.0a1', result = 'affected' }\n\
        openmpi = { commit = 'b', release = '6.1.0a1', result = 'passes' }";
    let finding: Finding = toml::from_str(text).unwrap();
    assert!(finding.is_affected("mpich", "5.1.0a1"));
    assert!(!finding.fails_otherwise_on("mpich", "5.1.0a1"));
    assert!(!finding.is_met_on("mpich", "5.1.0"));
    assert!(!finding.is_met_on("openmpi", "6.1.0a1"));
}

#[test]
fn a_mistake_is_a_function_in_a_file_of_an_affected_library() {
    let all = findings();
    assert!(all.iter().any(|finding| !finding.mistakes.is_empty()));
    for finding in &all {
        let name = &finding.name;
        for mistake in &finding.mistakes {
            let (path, function) = mistake.source.split_once(": ").expect(name);
            assert!(path.contains('/') && !path.starts_with('/'), "{name}");
            let is_name = function.chars().all(|c| c.is_alphanumeric() || c == '_');
            assert!(is_name && !function.is_empty(), "{name}");
            assert!(finding.affected.contains_key(&mistake.library), "{name}");
            // A proof starts from a failure.
            let commit = mistake.revision.strip_prefix("main ");
            let tried = finding.main.get(&mistake.library);
            if let Some(tried) = tried.filter(|it| mistake.proved && commit == Some(&it.commit)) {
                assert_eq!(tried.result, MainResult::Affected, "{name}");
            }
        }
    }
}

#[test]
fn a_finding_applies_only_under_all_of_its_variables() {
    let text = "title = ''\nrule = ''\ntext = ''\nharm = 'hang'\nlikelihood = 'exotic'\n\
        setting = 'A=1 B=ring|tree'\n[affected]";
    let finding: Finding = toml::from_str(text).unwrap();
    let is_set = |pairs: &[(&str, &str)]| {
        let environment = pairs
            .iter()
            .map(|&(name, value)| (name.into(), value.into()));
        finding.is_set(&environment.collect())
    };
    assert!(is_set(&[("A", "1"), ("B", "tree"), ("C", "0")]));
    assert!(!is_set(&[("A", "1"), ("B", "rings")]));
    assert!(!is_set(&[("B", "ring")]));
}

#[test]
fn the_harm_is_that_of_the_worst_symptom() {
    let harm = |symptom: &String| match symptom.split(' ').nth(1).unwrap() {
        "wrong-value" | "wrong-output" | "wrong-file" | "stray-write" | "missing-error"
        | "left-early" => Harm::WrongData,
        "hang" => Harm::Hang,
        "crash" => Harm::Crash,
        "error" => Harm::Error,
        other => panic!("{other} is no kind of failure"),
    };
    for finding in findings() {
        if finding.status != Status::Withdrawn {
            let worst = finding.symptoms.iter().map(harm).min();
            assert_eq!(Some(finding.harm), worst, "{}", finding.name);
        }
    }
}

/// The index ranks a cause by the finding that stands for it.
#[test]
fn the_worst_finding_of_a_cause_stands_for_it() {
    let all = findings();
    for finding in &all {
        let Some(joined) = &finding.joined else {
            continue;
        };
        let name = &finding.name;
        let first = all.iter().find(|other| other.name == *joined).expect(name);
        assert_eq!(first.joined, None, "{name}");
        assert_eq!(first.status, finding.status, "{name}");
        assert!(first.harm <= finding.harm, "{name}");
        assert!(first.likelihood <= finding.likelihood, "{name}");
    }
}

/// Commands and stored baselines name findings by these ids.
#[test]
fn a_joined_or_withdrawn_finding_is_still_in_the_suite_with_its_own_scenario() {
    let suite = suite();
    let mut gone = findings();
    gone.retain(|finding| finding.joined.is_some() || finding.status == Status::Withdrawn);
    assert!(!gone.is_empty());
    for finding in gone {
        let id = format!("findings/{}", finding.name);
        let entry = suite.iter().find(|entry| entry.id == id).expect(&id);
        assert!(
            entry.text.starts_with(&format!("# {}\n", finding.title)),
            "{id}"
        );
        assert!(!entry.opt_in, "{id}");
    }
}

#[test]
fn a_finding_names_only_scenarios_that_are_in_the_suite() {
    let suite = [suite(), mpiref_scenarios::systematic()].concat();
    let all = findings();
    assert!(all.iter().any(|it| !it.also_in.is_empty()));
    for finding in all {
        for id in &finding.also_in {
            let alone = Finding {
                also_in: vec![id.clone()],
                ..finding.clone()
            };
            assert!(suite.iter().any(|entry| alone.names(&entry.id)), "{id}");
        }
    }
}

#[test]
fn a_star_stands_for_one_part_of_an_id() {
    let text = "title = ''\nrule = ''\ntext = ''\nharm = 'hang'\nlikelihood = 'exotic'\n\
        also_in = ['a/*/c', 'd/e']";
    let finding: Finding = toml::from_str(text).unwrap();
    let named = ["a/b/c", "d/e", "a/b/b/c", "a/b/cc", "d/e/f"].map(|id| finding.names(id));
    assert_eq!(named, [true, true, false, false, false]);
}

fn document(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn stored_baselines_name_only_findings_that_are_in_the_suite() {
    let suite = suite();
    for path in [
        "reports/baselines/debian-12.baseline",
        "reports/tests/stored/mpi.baseline",
    ] {
        let text = document(path);
        let words = text.split(|c: char| c.is_whitespace() || c == '@');
        let ids: BTreeSet<_> = words.filter(|word| word.starts_with("findings/")).collect();
        assert!(!ids.is_empty(), "{path}");
        for id in ids {
            assert!(suite.iter().any(|entry| entry.id == id), "{path}: {id}");
        }
    }
}

fn cause(finding: &Finding) -> &str {
    finding.joined.as_ref().unwrap_or(&finding.name)
}

/// The latest release of a family that any finding lists.
fn newest<'a>(all: &'a [Finding], family: &str) -> &'a str {
    let listed = all
        .iter()
        .filter_map(|finding| finding.affected.get(family));
    let ends = listed.flatten().flat_map(|range| range.split(".."));
    let numbers = |release: &&str| -> Vec<u32> {
        release
            .split('.')
            .map(|part| part.parse().unwrap())
            .collect()
    };
    ends.max_by_key(numbers).unwrap()
}

#[test]
fn the_documents_count_what_is_on_record() {
    let all = findings();
    let with = |status| all.iter().filter(move |finding| finding.status == status);
    let causes = |wanted: &dyn Fn(&Finding) -> bool| {
        let faults = with(Status::Fault).filter(|finding| wanted(finding));
        faults.map(cause).collect::<BTreeSet<_>>().len()
    };
    let (openmpi, mpich) = (newest(&all, "openmpi"), newest(&all, "mpich"));
    let by_default = |finding: &Finding| {
        finding.is_affected("openmpi", openmpi) || finding.is_affected("mpich", mpich)
    };
    let faults = with(Status::Fault).count();
    let distinct = causes(&|_| true);
    let current =
        causes(&|finding| by_default(finding) || finding.is_affected("openmpi+romio", openmpi));
    let ordinary = causes(&|finding| {
        by_default(finding)
            && finding.setting.is_none()
            && finding.likelihood == Likelihood::Ordinary
    });
    let accusing = || with(Status::Fault).chain(with(Status::Disputed));

    let readme = document("README.md").replace('\n', " ");
    for claim in [
        format!("[{faults} faults]"),
        format!("{distinct} distinct causes"),
        format!("{current} of those are in the newest Open MPI or MPICH"),
        format!("an ordinary program can meet {ordinary} "),
    ] {
        assert!(readme.contains(&claim), "README.md does not say: {claim}");
    }
    let index = document("reports/findings/README.md");
    for claim in [
        format!("| Faults | {faults} |"),
        format!("| Their distinct causes | {distinct} |"),
        format!("Open MPI {openmpi} or MPICH {mpich} | {current} |"),
        format!("with default settings | {ordinary} |"),
        format!(
            "| Causes traced to the source | {} |",
            causes(&|it| !it.mistakes.is_empty())
        ),
        format!(
            "proved by a change | {} |",
            causes(&|it| it.mistakes.iter().any(|it| it.proved))
        ),
        format!("| Disputed findings | {} |", with(Status::Disputed).count()),
        format!(
            "| Withdrawn findings | {} |",
            with(Status::Withdrawn).count()
        ),
        format!(
            "no thread was found | {} |",
            accusing()
                .filter(|finding| finding.upstream.is_empty())
                .count()
        ),
    ] {
        assert!(
            index.contains(&claim),
            "run scripts/index-findings for: {claim}"
        );
    }
}

#[test]
fn the_index_has_each_cause_once_and_the_worst_first() {
    let index = document("reports/findings/README.md");
    let (_, faults) = index.split_once("### Faults").unwrap();
    let (faults, _) = faults.split_once("### Disputed").unwrap();
    let mut all = findings();
    all.retain(|finding| finding.status == Status::Fault);
    all.sort_by_key(|finding| {
        (
            finding.harm,
            finding.likelihood,
            finding.setting.is_some(),
            finding.name.clone(),
        )
    });
    let rows: Vec<_> = faults
        .lines()
        .filter(|line| line.starts_with("| ["))
        .collect();
    let causes: Vec<_> = all
        .iter()
        .filter(|finding| finding.joined.is_none())
        .collect();
    assert_eq!(rows.len(), causes.len());
    for (row, first) in rows.iter().zip(causes) {
        for finding in all.iter().filter(|finding| cause(finding) == first.name) {
            for mistake in &finding.mistakes {
                let (_, function) = mistake.source.split_once(": ").unwrap();
                assert!(row.contains(function), "{function} is not in: {row}");
            }
            for link in finding.upstream.iter().chain([&finding.name]) {
                assert!(
                    row.contains(&format!("]({link})")),
                    "{link} is not in: {row}"
                );
            }
        }
    }
}
