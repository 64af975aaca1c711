//! Built as an example of the release's package of scenarios. Writes the first programs of its
//! `fuzz --seed 1 --only collectives --ranks 4` as a corpus: `DIRECTORY COUNT`.

use mpiref_scenarios::generate::{Family, Generator};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, directory, count] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give a directory and a count".into());
    };
    let generator = Generator {
        seed: 1,
        only: Some(Family::Collectives),
        ranks: Some(4),
        procedures: Vec::new(),
    };
    let recipes = (0..).flat_map(|batch| generator.batch(batch));
    for (index, recipe) in recipes.take(count.parse()?).enumerate() {
        let remark = format!("# Kept as {}\n", recipe.print().id());
        fs::write(format!("{directory}/{index:08}.mpi"), remark)?;
    }
    Ok(())
}
