//! The model as the oracle in a binding's tests: `cargo run --example binding_oracle`.

use mpiref::typed::{Error, Op, Program};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Particle {
    id: i32,
    position: [f64; 2],
}
mpiref::record!(Particle {
    id: i32,
    position: [f64; 2]
});

const RANKS: u32 = 3;

fn particle(rank: u32) -> Particle {
    Particle {
        id: rank as i32,
        position: [0.5, f64::from(rank)],
    }
}

fn mass(rank: u32) -> f64 {
    [0.1, 0.2, 0.3][rank as usize]
}

fn main() -> Result<(), Error> {
    let mut program = Program::new(RANKS);
    let mine = program.buffer(|rank| [particle(rank)]);
    let all = program.buffer(|_| [particle(9); RANKS as usize]);
    let masses = program.buffer(|rank| [mass(rank)]);
    let total = program.buffer(|_| [0.0]);
    program.allgather(mine, all.reversed());
    program.allreduce(masses, total, Op::Sum);
    println!("{program}");

    // A real test would take these from the binding, on each rank.
    let gathered = [2, 1, 0].map(particle);
    let summed = (0..RANKS).map(mass).sum::<f64>();

    let answer = program.ask()?;
    assert_eq!(answer.values(all, 0), Some(gathered.to_vec()));
    // The sum depends on its order, so there is no one value to compare with.
    assert_eq!(answer.values(total, 0), None);
    assert!(answer.allows(total, 0, &[summed]));
    assert!(!answer.allows(total, 0, &[0.6 + 1e-12]));
    Ok(())
}

#[test]
fn the_oracle_agrees() {
    main().unwrap();
}
