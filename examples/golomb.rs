//! The shortest ruler on which no two pairs of marks are the same distance apart: branch and bound.

mod common;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use backtrack::{Cost, Optimizer, Search};

/// Distances are bits of a `u128`, and 15 marks need a longer ruler than that.
const MAX_MARKS: i64 = 14;
const FIRST_SLOW: u32 = 12;

/// Marks are made from left to right, at a cursor that only rests where one may go.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    cursor: u32,
    to_make: u32,
    /// Bit d: a mark lies d behind the cursor.
    behind: u128,
    /// Bit d: two marks are d apart.
    distances: u128,
    /// Bit d: a mark d ahead of the cursor would repeat a distance.
    barred: u128,
}

#[derive(Clone)]
pub(crate) struct Ruler {
    marks: Marks,
    /// The shortest lengths for 0, 1, 2, ... marks, as far as they are known.
    shortest: Vec<u32>,
}

impl Search for Ruler {
    /// Make a mark at the cursor, or pass it by? Asked this way, one bound rules out all later places.
    type Choice = bool;
    type Undo = Marks;

    fn choices(&self) -> impl IntoIterator<Item = bool> {
        [true, false]
    }

    fn apply(&mut self, &make: &bool) -> Marks {
        let (before, marks) = (self.marks, &mut self.marks);
        if make {
            marks.to_make -= 1;
            marks.distances |= marks.behind;
            marks.barred |= marks.distances;
            marks.behind |= 1;
        }
        if marks.to_make > 0 {
            let step = (marks.barred | 1).trailing_ones().min(127);
            marks.cursor += step;
            marks.behind <<= step;
            marks.barred >>= step;
        }
        before
    }

    fn undo(&mut self, _: &bool, before: Marks) {
        self.marks = before;
    }

    fn is_goal(&self) -> bool {
        self.marks.to_make == 0
    }

    fn is_dead_end(&self) -> bool {
        self.bound() >= u128::BITS
    }
}

impl Cost for Ruler {
    type Value = u32;

    fn cost(&self) -> u32 {
        self.marks.cursor
    }

    /// The marks still to make form a ruler of their own.
    fn bound(&self) -> u32 {
        self.marks.cursor + self.shortest[self.marks.to_make as usize]
    }
}

impl Ruler {
    /// A ruler with its first mark made, and one more to make than `shortest` has lengths for.
    pub(crate) fn after(shortest: &[u32]) -> Self {
        let marks = Marks {
            cursor: 0,
            to_make: shortest.len() as u32,
            behind: 0,
            distances: 0,
            barred: 0,
        };
        let mut ruler = Self {
            marks,
            shortest: shortest.to_vec(),
        };
        ruler.apply(&true);
        ruler
    }

    fn places(mut self, path: &[bool]) -> String {
        let made = path
            .iter()
            .map(|make| (*make, self.apply(make).cursor))
            .filter(|step| step.0);
        made.fold("0".to_owned(), |places, (_, place)| {
            format!("{places} {place}")
        })
    }
}

fn solve(Arguments { marks, seconds }: Arguments) -> common::Outcome {
    let mut shortest = vec![0];
    for count in 1..=marks {
        // A bar would mislead: the two choices at each node are far from equal in size.
        if count >= FIRST_SLOW && io::stderr().is_terminal() {
            writeln!(
                io::stderr(),
                "solving {count} marks; {} needed {}",
                count - 1,
                shortest[count as usize - 1]
            )?;
        }
        let ruler = Ruler::after(&shortest);
        let limits = common::time_limit(seconds);
        let mut optimizer = Optimizer::new(ruler.clone()).limits(limits);
        let proof = optimizer.par_best().map(drop);
        let best = optimizer
            .best()
            .map(|best| (*best.cost(), ruler.places(best.path())));
        match (proof, best) {
            (Ok(()), Some((length, places))) if count == marks => {
                writeln!(io::stdout(), "{length}\n{places}")?
            }
            (Ok(()), Some((length, _))) => shortest.push(length),
            (Err(stopped), Some((length, places))) => {
                let news = format!(
                    "{stopped}; the shortest so far with {count} marks is {length}: {places}"
                );
                return Err(common::GaveUp(news).into());
            }
            (Err(stopped), None) => return Err(stopped.into()),
            (Ok(()), None) => return Err("such a ruler is longer than 127".into()),
        }
    }
    Ok(())
}

/// Prints the length of the shortest Golomb ruler, and then its marks.
#[derive(clap::Parser)]
#[command(name = "golomb", allow_negative_numbers = true)]
struct Arguments {
    /// The number of marks, up to 14; 12 takes seconds, and each one more about 20 times as long
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_MARKS))]
    marks: u32,
    /// Give up if any one size, from 1 mark up, takes longer than this
    #[arg(long, value_name = "S", value_parser = common::seconds)]
    seconds: Option<Duration>,
}

fn main() -> ExitCode {
    common::run(solve)
}
