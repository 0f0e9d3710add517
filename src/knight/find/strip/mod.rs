//! A search that sweeps a long, narrow board from one short side to the other.
//!
//! Holes of one colour leave a surplus of the other, which moves must carry along the board. Where
//! nearly all the moves that can cross a line are needed for that, they fit together in very few
//! ways, or in none. Choices here and there then contradict each other from far apart. This search
//! makes them in order, and remembers the fronts that failed. Where it is stuck, it tries to prove
//! that the lines there are a barrier, which either needs an end of the tour or rules it out.
//!
//! It runs every way to enter those lines through them. If none comes out, a tour can pass only with one of its ends in
//! or before them. If two ends are not enough for all the barriers, there is no tour.

mod ends;
mod front;
mod steps;
mod window;

use std::collections::HashSet;

use self::ends::{Ends, Picked, and_one};
use self::front::Front;
use self::steps::{CHOICES, Choice, MAX_WIDTH, Step, TO_END};
use super::constraints::Constraints;
use super::graph::{NO_VERTEX, Neighbours};
use super::reading::read_tour;
use crate::knight::paths::Answer;
use crate::knight::puzzle::{Cell, Puzzle};
use crate::util::random::Random;

type Hasher = std::hash::BuildHasherDefault<crate::util::hash::FoldHasher>;

/// It holds about 130 bytes a square.
const MAX_SQUARES: usize = 4_000_000;
/// The fronts that it tries in one turn.
const TURN: u64 = 2048;
/// The fronts that it tries without getting further, before it first looks for a barrier. That
/// doubles whenever it finds none, up to a limit that bounds its memory.
const FIRST_PATIENCE: u64 = 1 << 14;
const MAX_PATIENCE: u64 = 1 << 20;
/// Where windows start, in lines from the furthest step, and the lines for which they go on past it.
const STARTS: [isize; 6] = [1, 0, -2, -4, -8, -16];
const STARTS_WITH_MORE_ENDS: [isize; 3] = [16, 6, 2];
const WINDOW_LINES: usize = 16;
/// The lines before a barrier, or before the board's far side, in which an end is tried.
const LINES_FOR_AN_END: usize = 3;

/// The sweep before a step.
#[derive(Clone, Copy, Default)]
struct Frame {
    front: Front,
    picked: Picked,
    /// The choices are tried in a circle, from a random one.
    first: u8,
    tried: u8,
}

impl Frame {
    fn last_choice(&self) -> Choice {
        CHOICES[usize::from(self.first + self.tried - 1) % CHOICES.len()]
    }
}

pub(super) struct StripSearch<'a> {
    puzzle: &'a Puzzle,
    steps: Vec<Step>,
    ends: Ends,
    /// A frame for each step that has been taken, and for the next.
    frames: Vec<Frame>,
    dead: HashSet<(u32, Picked, Front), Hasher>,
    /// The furthest step since the sweep was last sent back, and the ends that were picked before it.
    furthest: (usize, Picked),
    /// The fronts since then.
    stalled: u64,
    patience: u64,
    /// The furthest step at which it has been stuck without finding a barrier.
    stuck_at: usize,
    random: Random,
    work: u64,
}

impl<'a> StripSearch<'a> {
    pub(super) fn suits(puzzle: &Puzzle) -> bool {
        let width = puzzle.rows.min(puzzle.cols);
        width <= MAX_WIDTH && (4 * width * width..=MAX_SQUARES).contains(&puzzle.area())
    }

    /// `None` if the puzzle's own conditions rule out a tour. It has no obstacle, and two squares or more.
    pub(super) fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let constraints = Constraints::new(puzzle).ok()?;
        let graph = &constraints.undecided;
        let free_ends = [0, 1].map(|color| {
            let hub = graph.hub(color);
            constraints.required(hub).missing().min(graph.degree(hub)) as u8
        });
        let steps = Step::all(puzzle, &constraints);
        let last_steps = steps
            .len()
            .saturating_sub(LINES_FOR_AN_END * puzzle.rows.min(puzzle.cols));
        Some(Self {
            puzzle,
            ends: Ends::new(free_ends, last_steps..steps.len()),
            work: 4 * steps.len() as u64,
            steps,
            frames: vec![Frame::default()],
            dead: HashSet::default(),
            furthest: (0, [0; 2]),
            stalled: 0,
            patience: FIRST_PATIENCE,
            stuck_at: 0,
            random: Random::new(0),
        })
    }

    /// The work so far, in nodes of backtracking that would take as long.
    pub(super) fn nodes(&self) -> u64 {
        self.work
    }

    /// Goes on for a turn, or for one search for a barrier.
    pub(super) fn step(&mut self) -> Option<Answer> {
        for _ in 0..TURN {
            if self.frames.is_empty() || self.stalled > self.patience {
                return self.get_unstuck();
            }
            self.work += 2;
            self.stalled += 1;
            if self.advance() {
                return Some(Answer::Tour(self.tour()));
            }
        }
        None
    }

    /// Takes the next step, or takes one back. True if that finishes a tour.
    fn advance(&mut self) -> bool {
        let at = self.frames.len() - 1;
        let (frame, step) = (&mut self.frames[at], &self.steps[at]);
        while usize::from(frame.tried) < CHOICES.len() {
            frame.tried += 1;
            let (choice, mut picked) = (frame.last_choice(), frame.picked);
            if !step.allows(&frame.front, choice) {
                continue;
            }
            if step.picks_end(choice) {
                picked = and_one(picked, step.color);
                if !(self.ends.are_possible(picked, at) && self.ends.is_wanted(frame.picked, at)) {
                    continue;
                }
            }
            let Some(front) = step.take(frame.front, choice) else {
                continue;
            };
            let left = self.steps.len() - at - 1;
            if front.closed_cycle || front.joined_loose {
                // The squares that are left may have their two moves, and yet lack one that is required.
                if front.closed_cycle == self.puzzle.closed
                    && front.has_only_full(left)
                    && self.steps[at + 1..].iter().all(|step| step.required == 0)
                {
                    return true;
                }
            } else if left > 0 && !self.dead.contains(&(at as u32 + 1, picked, front)) {
                let first = self.random.below(CHOICES.len()) as u8;
                self.frames.push(Frame {
                    front,
                    picked,
                    first,
                    tried: 0,
                });
                self.note_progress(at + 1, picked);
                return false;
            }
        }
        self.dead.insert((at as u32, frame.picked, frame.front));
        self.frames.pop();
        false
    }

    fn note_progress(&mut self, at: usize, picked: Picked) {
        if at <= self.furthest.0 {
            return;
        }
        (self.furthest, self.stalled) = ((at, picked), 0);
        if at > self.stuck_at + self.lines(WINDOW_LINES) {
            self.patience = FIRST_PATIENCE;
        }
        // Most of them are far behind, and a small set stays in the cache.
        if self.dead.len() as u64 > self.patience {
            self.dead = HashSet::default();
        }
    }

    fn lines(&self, lines: usize) -> usize {
        lines * self.puzzle.rows.min(self.puzzle.cols)
    }

    /// Looks for a barrier at the furthest step, and sends the sweep back to try again.
    fn get_unstuck(&mut self) -> Option<Answer> {
        let (furthest, picked) = self.furthest;
        // An end that would not help leaves the furthest step as it is, so look past that as well.
        let with_more = self
            .ends
            .beyond(picked)
            .flat_map(|more| STARTS_WITH_MORE_ENDS.map(|lines| (more, lines)));
        let mut windows = STARTS
            .map(|lines| (picked, lines))
            .into_iter()
            .chain(with_more);
        let barrier = windows.find_map(|(picked, lines)| {
            let start = furthest
                .saturating_add_signed(lines * self.lines(1) as isize)
                .min(self.steps.len() - 1);
            let end = self
                .steps
                .len()
                .min(start.max(furthest) + self.lines(WINDOW_LINES));
            let most_work = self.work + self.patience / 4;
            let last = window::barrier(&self.steps, start..end, picked, &mut self.work, most_work)?;
            Some((picked, start..last + 1)).filter(|(_, steps)| !self.ends.knows(picked, steps))
        });
        let margin = self.lines(LINES_FOR_AN_END);
        let back_to = match barrier {
            Some((picked, steps)) => {
                let start = steps.start.saturating_sub(margin);
                self.ends.try_in(picked, start..steps.end);
                if !self.ends.add_barrier(picked, steps) {
                    return Some(Answer::NoTour);
                }
                start.min(furthest.saturating_sub(margin))
            }
            None => {
                let tries = self.patience / FIRST_PATIENCE;
                if tries >= 4 {
                    self.ends
                        .try_in(picked, furthest.saturating_sub(margin)..furthest + margin);
                }
                self.patience = MAX_PATIENCE.min(2 * self.patience);
                self.stuck_at = furthest;
                // The cause may be how the paths were paired, long before.
                furthest.saturating_sub(margin << self.random.below(2 + tries.ilog2() as usize))
            }
        };
        self.go_back(back_to);
        None
    }

    /// Goes back to a step, or to before an end that has turned out to be too early.
    fn go_back(&mut self, step: usize) {
        self.work += self.frames.len() as u64 / 16;
        let too_early = self.frames.windows(2).enumerate().position(|(at, pair)| {
            pair[0].picked != pair[1].picked && !self.ends.are_possible(pair[1].picked, at)
        });
        self.frames
            .truncate(1 + step.min(too_early.unwrap_or(step)));
        let mut frame = self.frames.pop().unwrap_or_default();
        frame.tried = 0;
        (self.furthest, self.stalled) = ((self.frames.len(), frame.picked), 0);
        self.frames.push(frame);
        self.dead = HashSet::default();
    }

    fn tour(&self) -> Vec<Cell> {
        let mut neighbours = vec![Neighbours::NONE; self.puzzle.area()];
        // Any vertex past the cells does for a hub.
        let hub = NO_VERTEX - 1;
        for (frame, step) in self.frames.iter().zip(&self.steps) {
            for edge in step.edges(frame.last_choice()) {
                let to = self.steps[edge.to as usize].cell;
                neighbours[step.cell as usize].insert(to);
                neighbours[to as usize].insert(step.cell);
            }
            if frame.last_choice() & TO_END != 0 {
                neighbours[step.cell as usize].insert(hub);
            }
        }
        read_tour(self.puzzle, |cell| neighbours[cell as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::knight::find::edges::EdgeSearch;
    use crate::knight::{Square, obstacle};

    /// Whether there is a tour, if `step` tells within so many calls. A tour is checked.
    fn has_tour(
        puzzle: &Puzzle,
        calls: usize,
        mut step: impl FnMut() -> Option<Answer>,
    ) -> Option<bool> {
        let tour = (0..calls).find_map(|_| step())?.into_tour();
        let squares = tour.iter().flatten().map(|&cell| puzzle.square(cell));
        assert!(
            tour.is_none() || puzzle.check_tour(squares).is_ok(),
            "{puzzle:?}"
        );
        Some(tour.is_some())
    }

    /// Counts the puzzles on which both say no, and yes.
    fn compare(puzzles: impl Iterator<Item = Puzzle>) -> [usize; 2] {
        let mut answers = [0; 2];
        for puzzle in puzzles.filter(|puzzle| obstacle::check(puzzle).is_ok()) {
            if let Some(mut strip) = StripSearch::new(&puzzle)
                && let Some(found) = has_tour(&puzzle, 30, || strip.step())
                && let Some(mut edges) = EdgeSearch::new(&puzzle)
                && let Some(expected) = has_tour(&puzzle, 5000, || edges.step())
            {
                assert_eq!(found, expected, "{puzzle:?}");
                answers[usize::from(found)] += 1;
            }
        }
        answers
    }

    #[test]
    fn it_keeps_to_every_mixture_of_conditions() {
        let mut random = Random::new(1);
        let [_, tours] = compare((0..2000).map(|_| Puzzle::random(&mut random, 60)));
        assert!(tours > 200, "{tours}");
    }

    #[test]
    fn a_cycle_that_closes_early_keeps_a_required_move_among_the_last_squares() {
        for (cols, start, next) in [(14, (2, 13), (4, 12)), (16, (4, 14), (2, 15))] {
            let mut ended = Puzzle::new(5, cols);
            (ended.closed, ended.begun) = (true, vec![start.into()]);
            let mut begun = ended.clone();
            ended.end = Some(next.into());
            begun.begun.push(next.into());
            assert_eq!(compare([ended, begun].into_iter()), [0, 2]);
        }
    }

    /// Holes of one colour come first, so that the surplus is large in the middle.
    fn strip_with_holes(random: &mut Random) -> Puzzle {
        let (width, len) = (3 + random.below(3), 40 + random.below(30));
        let is_upright = random.below(2) == 0;
        let mut square = |color: usize, lines: std::ops::Range<usize>| loop {
            let (line, place) = (lines.start + random.below(lines.len()), random.below(width));
            if (line + place) % 2 == color {
                break if is_upright {
                    Square::new(line, place)
                } else {
                    Square::new(place, line)
                };
            }
        };
        let mut puzzle = if is_upright {
            Puzzle::new(len, width)
        } else {
            Puzzle::new(width, len)
        };
        let ends = [square(0, 0..len), square(1, 0..len)];
        for hole in 0..2 * width - len % 3 {
            puzzle.remove(square(
                hole % 2,
                [0..len * 2 / 3, len / 3..len][hole % 2].clone(),
            ));
        }
        let [start, end] =
            ends.map(|end| Some(end).filter(|&end| puzzle.has(end) && random.below(4) == 0));
        (puzzle.begun, puzzle.end, puzzle.closed) =
            (Vec::from_iter(start), end, random.below(4) == 0);
        puzzle
    }

    #[test]
    fn barriers_deny_no_tour() {
        let mut random = Random::new(2);
        let answers = compare((0..600).map(|_| strip_with_holes(&mut random)));
        assert!(answers.iter().all(|&each| each > 20), "{answers:?}");
    }
}
