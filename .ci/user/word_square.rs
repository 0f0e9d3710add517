//! Word squares: a problem that borrows its data, listed in order, on threads and after a cancel.

use backtrack::{Cancel, Checker, Limits, Search, Solver, Stopped};

use crate::Outcome;

const WORDS: &str = "ace ago ape are ate bat bet bit cab car cat ear eat era ice net \
                     oat one ore pat pea pen pet rat red tar tea ted ten toe wed wet";

/// Fills three rows with words, so that the columns are words too.
#[derive(Clone, PartialEq)]
struct WordSquare<'a> {
    words: &'a [&'a str],
    rows: Vec<&'a str>,
}

fn column(rows: &[&str], col: usize) -> String {
    rows.iter().map(|row| &row[col..=col]).collect()
}

impl<'a> Search for WordSquare<'a> {
    type Choice = &'a str;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = &'a str> {
        self.words.iter().copied()
    }

    fn apply(&mut self, word: &&'a str) {
        self.rows.push(word);
    }

    fn undo(&mut self, _: &&'a str, (): ()) {
        self.rows.pop();
    }

    fn is_goal(&self) -> bool {
        self.rows.len() == 3
    }

    fn is_dead_end(&self) -> bool {
        (0..3).any(|col| {
            let start = column(&self.rows, col);
            !self.words.iter().any(|word| word.starts_with(&start))
        })
    }
}

fn brute_force<'a>(words: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut squares = Vec::new();
    for &top in words {
        for &middle in words {
            for &bottom in words {
                let rows = [top, middle, bottom];
                if (0..3).all(|col| words.contains(&column(&rows, col).as_str())) {
                    squares.push(rows.to_vec());
                }
            }
        }
    }
    squares
}

pub fn run() -> Outcome {
    let words: Vec<_> = WORDS.split_whitespace().collect();
    let empty = WordSquare {
        words: &words,
        rows: Vec::new(),
    };
    let expected = brute_force(&words);
    assert!(expected.contains(&vec!["bit", "ice", "ten"]));

    let checked = Checker::new(empty.clone()).run();
    assert_eq!(
        checked.map(|stats| stats.solutions),
        Ok(expected.len() as u64)
    );
    assert_eq!(empty.clone().solutions().collect::<Vec<_>>(), expected);
    assert_eq!(Solver::new(empty.clone()).par_collect()?, expected);

    let cancel = Cancel::new();
    let mut solver = Solver::new(empty).limits(Limits::default().cancel(&cancel));
    let first = solver.try_next()?.ok_or("there are squares")?;
    assert_eq!(first.state().rows, expected[0]);
    cancel.cancel();
    assert_eq!(solver.try_next().err(), Some(Stopped::Cancelled));
    solver.set_limits(Limits::default());
    assert_eq!(solver.par_collect()?, expected[1..]);
    Ok(())
}
