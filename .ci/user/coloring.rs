//! Colourings of the Petersen graph: counting under limits, on threads, in shards and from a file.

use backtrack::{Checker, Checkpoint, CheckpointError, Limits, Search, Shard, Solver, Stopped};

use crate::Outcome;

/// Colours the vertices in order, so that no edge joins two of one colour.
#[derive(Clone, PartialEq)]
struct Coloring {
    neighbours: Vec<Vec<usize>>,
    palette: u8,
    colors: Vec<u8>,
}

impl Search for Coloring {
    type Choice = u8;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = u8> {
        (0..self.palette).filter(|color| {
            self.neighbours[self.colors.len()]
                .iter()
                .all(|&other| self.colors.get(other) != Some(color))
        })
    }

    fn apply(&mut self, &color: &u8) {
        self.colors.push(color);
    }

    fn undo(&mut self, _: &u8, (): ()) {
        self.colors.pop();
    }

    fn is_goal(&self) -> bool {
        self.colors.len() == self.neighbours.len()
    }
}

/// A pentagon, a five-pointed star, and five spokes between them.
fn petersen(palette: u8) -> Coloring {
    let mut neighbours = vec![Vec::new(); 10];
    for i in 0..5 {
        for (a, b) in [(i, (i + 1) % 5), (5 + i, 5 + (i + 2) % 5), (i, 5 + i)] {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    Coloring {
        neighbours,
        palette,
        colors: Vec::new(),
    }
}

pub fn run() -> Outcome {
    // A full colouring has no next vertex, so it must not be asked for choices.
    let checker = Checker::new(petersen(3)).allow_goals_below_goals();
    assert_eq!(checker.run()?.solutions, 120);

    // Values of the graph's chromatic polynomial.
    for (palette, count) in [(2, 0), (3, 120), (4, 12_960)] {
        assert_eq!(petersen(palette).solutions().count() as u64, count);
        assert_eq!(Solver::new(petersen(palette)).par_count()?, count);
    }

    let mut total = 0;
    for index in 0..3 {
        total += Solver::for_shard(petersen(4), Shard::new(index, 3)?).try_count()?;
    }
    assert_eq!(total, 12_960);

    let name = "Petersen, 4 colours";
    let file = std::env::temp_dir().join(format!("petersen-{}.json", std::process::id()));
    let mut solver = Solver::new(petersen(4)).limits(Limits::default().nodes(5_000));
    assert_eq!(solver.par_count(), Err(Stopped::NodeLimit));
    solver.checkpoint(name).save(&file)?;
    let saved = Checkpoint::load(&file)?.ok_or("the file was just saved")?;
    std::fs::remove_file(&file)?;

    assert_eq!(
        Solver::resume(petersen(4), name, &saved)?.try_count()?,
        12_960
    );
    let mistaken = Solver::resume(petersen(3), "Petersen, 3 colours", &saved);
    assert!(matches!(mistaken, Err(CheckpointError::OtherName { .. })));
    Ok(())
}
