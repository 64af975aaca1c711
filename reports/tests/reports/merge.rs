use crate::sample::*;
use mpiref_reports::*;

fn shard(part: u32, results: &str) -> RunFile {
    RunFile {
        shards: Some(Shards::one(part, 3)),
        ..run(results)
    }
}

#[test]
fn all_shards_make_the_whole_run() {
    let two = shard(3, "c=hang").merge(shard(1, "a=pass")).unwrap();
    assert_eq!(two.shards.as_ref().unwrap().parts, [1, 3].into());
    assert_eq!(
        two.clone().merge(shard(2, "b=fail")).unwrap(),
        run("a=pass b=fail c=hang")
    );
    assert!(
        !two.merge(RunFile {
            complete: false,
            ..shard(2, "")
        })
        .unwrap()
        .complete
    );
}

#[test]
fn files_that_do_not_belong_together_are_refused() {
    let changed = |change: fn(&mut RunFile)| {
        let mut other = shard(2, "b=pass");
        change(&mut other);
        other
    };
    for (other, expected) in [
        (shard(1, "b=pass"), "shard 1 of 3 is given twice"),
        (shard(2, "a=fail"), "both have a result"),
        (run("b=pass"), "a whole run"),
        (fuzz(1, &[]), "command"),
        (
            changed(|run| run.shards = Some(Shards::one(2, 4))),
            "number of shards",
        ),
        (changed(|run| run.suite += "b"), "version of mpiref"),
        (changed(|run| run.seeds.push(4)), "seeds"),
        (changed(|run| run.selection.push("io".into())), "selection"),
        (
            changed(|run| run.libraries[0].library.version += "b"),
            "library version",
        ),
        (
            changed(|run| run.libraries[0].library.name += "b"),
            "libraries",
        ),
        (
            changed(|run| {
                run.libraries[0].library.settings.environment = [("A".into(), "1".into())].into()
            }),
            "environment",
        ),
    ] {
        let message = shard(1, "a=pass").merge(other).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn fuzz_runs_add_up_to_one_entry_for_each_cause() {
    let merged = fuzz(1, &["x", "y"]).merge(fuzz(2, &["y", "z"])).unwrap();
    let library = &merged.libraries[0];
    let causes: Vec<_> = library
        .results
        .values()
        .map(|r| (r.cause(), r.occurrences.unwrap()))
        .collect();
    assert_eq!(causes, [("x".into(), 5), ("y".into(), 10), ("z".into(), 5)]);
    assert_eq!(merged.counts(library).to_string(), "2000 pass, 20 fail");
    assert_eq!(
        library.fuzz.as_ref().unwrap().coverage.procedures["MPI_Gather"],
        800
    );
    assert!(merged.merge(fuzz(2, &[])).is_err());
}
