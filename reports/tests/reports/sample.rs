//! Runs to test with.

use mpiref_reports::*;

/// Text that would act in a terminal, HTML, XML, Markdown or a shell if it were not escaped.
pub const AWKWARD: &str = "</script><img src=x onerror=\"document.title='ran'\"> ]]> &amp; <!-- ``` | **b** [l](x) \u{1b}[31m\0\u{ffff} é";

pub fn library(family: &str, release: &str) -> Library {
    Library {
        name: family.into(),
        family: family.into(),
        release: release.into(),
        version: format!("{family} version {release}\nbuilt for tests"),
        edition: "4.0".into(),
        settings: Settings::default(),
    }
}

pub fn scenario(id: &str) -> Scenario {
    let mut steps = id.split(['/', '@']);
    Scenario {
        title: format!("About {id}"),
        chapter: steps.next().unwrap().into(),
        procedures: vec![format!("MPI_{}", steps.next().unwrap_or("Gather"))],
        rules: vec!["gather.placement".into()],
        source: format!(
            "# About {id}\nranks 3\nMPI_Gather(send, 1, MPI_INT, recv, 1, MPI_INT, 0, MPI_COMM_WORLD)\n"
        ),
        proposal: id.contains("proposal"),
        may_race: id.contains("race"),
    }
}

pub fn failure(verdict: Verdict, cause: &str) -> ScenarioResult {
    let failure = Failure {
        message: "a received element is wrong".into(),
        cause: cause.into(),
        procedure: Some("MPI_Gather".into()),
        call: Some("MPI_Gather(send, 1, MPI_INT, recv, 1, MPI_INT, 0, MPI_COMM_WORLD)".into()),
        line: Some(3),
        rank: Some(0),
        element: Some("recv[2]".into()),
        allowed: Some("20".into()),
        actual: Some("-77".into()),
        rules: vec![RuleRef {
            id: "gather.placement".into(),
            section: "MPI 5.0 §6.5".into(),
            sentence: "The root stores the contributions in rank order.".into(),
            link: Some("https://www.mpi-forum.org/docs/".into()),
        }],
        ..Failure::default()
    };
    ScenarioResult {
        reproducer: Some("#include <mpi.h>\nint main(void) { return 1; }\n".into()),
        ..ScenarioResult::with_failure(verdict, failure)
    }
}

/// A verdict by name, or `flaky`: a failure in one try of three.
fn result(word: &str, cause: &str) -> ScenarioResult {
    if word == "flaky" {
        let tries = [Verdict::Pass, Verdict::Fail, Verdict::Pass]
            .into_iter()
            .collect();
        return ScenarioResult {
            tries,
            ..failure(Verdict::Fail, cause)
        };
    }
    match Verdict::ALL
        .into_iter()
        .find(|verdict| verdict.name() == word)
        .unwrap()
    {
        verdict if verdict.is_finding() => failure(verdict, cause),
        verdict => ScenarioResult::new(verdict),
    }
}

pub fn empty(command: Command) -> RunFile {
    let host = Host {
        name: "node1".into(),
        os: "linux".into(),
        arch: "x86_64".into(),
        cpus: 2,
    };
    RunFile {
        complete: true,
        ..RunFile::new(command, "1.0.0", host)
    }
}

/// Adds a library with `results`, which reads `id=pass id=fail`.
pub fn with(mut run: RunFile, library: Library, results: &str) -> RunFile {
    let mut entry = LibraryRun::new(library);
    for (id, word) in results
        .split_whitespace()
        .map(|pair| pair.split_once('=').unwrap())
    {
        run.scenarios.insert(id.into(), scenario(id));
        entry
            .results
            .insert(id.into(), result(word, "gather/wrong-element"));
    }
    run.libraries.push(entry);
    run
}

pub fn run(results: &str) -> RunFile {
    with(empty(Command::Run), library("mpich", "4.0.2"), results)
}

/// A run of `fuzz` with 1,000 passes and 5 failures of each cause.
pub fn fuzz(seed: u64, causes: &[&str]) -> RunFile {
    let mut run = with(empty(Command::Fuzz), library("mpich", "4.0.2"), "");
    run.seeds = vec![seed];
    let mut totals = FuzzTotals::default();
    totals.programs.add(Verdict::Pass, 1000);
    totals.coverage.procedures.insert("MPI_Gather".into(), 400);
    for (index, cause) in causes.iter().enumerate() {
        let id = format!("generated/{seed}-{index}");
        totals.programs.add(Verdict::Fail, 5);
        run.scenarios.insert(id.clone(), scenario(&id));
        let result = ScenarioResult {
            occurrences: Some(5),
            ..failure(Verdict::Fail, cause)
        };
        run.libraries[0].results.insert(id, result);
    }
    run.libraries[0].fuzz = Some(totals);
    run
}

pub fn result_mut<'a>(run: &'a mut RunFile, id: &str) -> &'a mut ScenarioResult {
    run.libraries[0].results.get_mut(id).unwrap()
}

pub fn set_cause(run: &mut RunFile, id: &str, cause: &str) {
    failure_mut(run, id).cause = cause.into();
}

pub fn set_tries(run: &mut RunFile, id: &str, passes: u64, failures: u64) {
    let mut tries = Counts::default();
    tries.add(Verdict::Pass, passes);
    tries.add(Verdict::Fail, failures);
    result_mut(run, id).tries = tries;
}

/// Ties the failure `id` to a finding, which is made up from its name.
pub fn record<'a>(
    run: &'a mut RunFile,
    id: &str,
    name: &str,
    doubt: Option<&str>,
) -> &'a mut RecordedFinding {
    let result = result_mut(run, id);
    result.recorded = Some(Match {
        finding: name.into(),
        evidence: doubt.map_or(Evidence::Scenario, |_| Evidence::SymptomAlone),
        doubts: doubt.into_iter().map(String::from).collect(),
    });
    let finding = RecordedFinding {
        title: format!("Title of {name}"),
        text: format!("Text of {name}."),
        harm: Harm::WrongData,
        likelihood: Likelihood::Ordinary,
        rule: RuleRef::default(),
        joined: None,
        setting: None,
        bindings: Vec::new(),
        threads: None,
        releases: [("mpich".into(), vec!["3.3.2".into(), "4.0.2".into()])].into(),
        upstream: vec![format!("https://example.org/{name}")],
        mistakes: Vec::new(),
        main: Default::default(),
    };
    run.recorded_findings.entry(name.into()).or_insert(finding)
}

/// Frames from the innermost, each a function of the library, `libc:NAME`, or a bare offset.
pub fn stack(ranks: &[u32], frames: &str) -> Stack {
    let frame = |word: &str| {
        let (object, name) = word.split_once(':').unwrap_or(("libmpi", word));
        Frame {
            function: name.parse::<u64>().is_err().then(|| name.into()),
            object: format!("{object}.so.6"),
            offset: name.parse().unwrap_or(16),
            ..Frame::default()
        }
    };
    Stack {
        ranks: ranks.into(),
        call: Some("MPI_Gather(send)".into()),
        frames: frames.split(' ').map(frame).collect(),
    }
}

pub fn failure_mut<'a>(run: &'a mut RunFile, id: &str) -> &'a mut Failure {
    result_mut(run, id).failure.as_mut().unwrap()
}

/// One failure with `AWKWARD` in every field that holds text.
pub fn awkward() -> RunFile {
    const WORDS: [&str; 5] = ["run", "fail", "symptom-alone", "wrong-data", "ordinary"];
    fn replace(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::String(text) if !WORDS.contains(&text.as_str()) => {
                *text = AWKWARD.into()
            }
            serde_json::Value::Array(items) => items.iter_mut().for_each(replace),
            serde_json::Value::Object(fields) => fields.values_mut().for_each(replace),
            _ => {}
        }
    }
    let mut plain = run("a=fail");
    record(&mut plain, "a", "finding", Some("a doubt")).joined = Some("another".into());
    failure_mut(&mut plain, "a").stacks = vec![stack(&[0], "copy")];
    failure_mut(&mut plain, "a").algorithm = Some("ring".into());
    let mut json = serde_json::to_value(plain).unwrap();
    replace(&mut json);
    let mut run: RunFile = serde_json::from_value(json).unwrap();
    let (_, scenario) = run.scenarios.pop_first().unwrap();
    let (_, mut result) = run.libraries[0].results.pop_first().unwrap();
    let failure = result.failure.as_mut().unwrap();
    failure.output = format!("{AWKWARD}\r\n```\n# {AWKWARD}");
    failure.rules[0].link = Some("javascript:document.title='ran'".into());
    result.witness_svg =
        Some("<svg xmlns='http://www.w3.org/2000/svg' width='40' height='9'/>".into());
    let (_, finding) = run.recorded_findings.pop_first().unwrap();
    run.recorded_findings.insert(AWKWARD.into(), finding);
    run.scenarios.insert(AWKWARD.into(), scenario);
    run.libraries[0].results.insert(AWKWARD.into(), result);
    run
}
