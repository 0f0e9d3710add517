//! Alpha-beta search of games with scores.
//!
//! It is fail-soft, and runs in the depth-first loop, so a game may be of any depth. Without a table, each depth
//! takes one round with a full window. With one, rounds with null windows close in on the score, from that of the
//! depth before if there is one, and a last round collects the line. The move that was best at a state is tried
//! first when the state is met again.

mod evaluation;
mod horizons;
mod known;
mod negamax;
mod order;
mod rounds;
mod transpositions;
mod window;

use alloc::boxed::Box;

pub use self::evaluation::Evaluation;
use self::horizons::Horizons;
use self::transpositions::List;
use super::front::{ability, search_methods};
use crate::plumbing::Runner;
use crate::{Keyed, Scored, Stopped};

/// Finds the score and the best move of a [`Scored`] game. It leaves a state as soon as one choice
/// shows that the state will not be reached, so try likely choices first.
///
/// ```
/// use backtrack::{AlphaBeta, Limits, Scored, Search};
///
/// /// Take one to three matches in turn. Whoever takes the last wins.
/// struct Matches { left: u32, first_to_move: bool }
///
/// impl Search for Matches {
///     type Choice = u32;
///     type Undo = ();
///     fn choices(&self) -> impl IntoIterator<Item = u32> { 1..=self.left.min(3) }
///     fn apply(&mut self, take: &u32) { self.left -= take; self.first_to_move ^= true; }
///     fn undo(&mut self, take: &u32, (): ()) { self.left += take; self.first_to_move ^= true; }
///     fn is_goal(&self) -> bool { self.left == 0 }
/// }
///
/// impl Scored for Matches {
///     fn is_maximizing(&self) -> bool { self.first_to_move }
///     fn score(&self) -> i32 { if self.first_to_move { -1 } else { 1 } }
/// }
///
/// let game = Matches { left: 14, first_to_move: true };
/// let mut search = AlphaBeta::new(game).limits(Limits::default().nodes(100));
/// assert!(search.try_deepen(usize::MAX).is_err());
/// assert!(search.evaluation().is_some_and(|so_far| !so_far.is_exact()));
///
/// search.set_limits(Limits::default());
/// let evaluation = search.try_deepen(usize::MAX)?;
/// assert!(evaluation.is_exact());
/// assert_eq!((evaluation.score(), evaluation.best_move()), (1, Some(&2)));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// A game that can repeat a state has an endless tree: give [`try_deepen`](Self::try_deepen) a
/// depth, or set a limit.
#[must_use = "a search does nothing until it is asked for the score"]
pub struct AlphaBeta<S: Scored> {
    runner: Runner<S, Horizons<S>>,
}

search_methods!(AlphaBeta: Scored);

impl<S: Scored> AlphaBeta<S> {
    /// A search from the game's present state, with no limits and no table.
    pub fn new(game: S) -> Self {
        Self {
            runner: Runner::new(game, Horizons::new()),
        }
    }

    ability! {
        /// Nobody knows beforehand how many rounds it takes, so each gets a part of what is left.
        progress
    }
    ability! {
        /// It holds the last evaluation and the search under way, but not the table.
        checkpoint
    }
    ability! {
        /// Turn on any table again, and ask the same question.
        resume, Horizons::new()
    }

    /// The same search with a transposition table, which keeps bounds on each state's score and the
    /// choice to try first. States with equal keys must have the same side to move and the same
    /// final score, so points won so far belong in the key.
    ///
    /// The table keeps within [`Limits::memory`](crate::Limits::memory) by forgetting the states that
    /// were quickest to search, which never changes an exact score.
    pub fn with_table(mut self) -> Self
    where
        S: Keyed<Key: Send + 'static>,
    {
        let memory = &mut self.runner.strategy_mut().inner.memory;
        memory.get_or_insert_with(|| Box::new(List::<S::Key>::new()));
        self
    }

    /// The exact score, by a search straight to the end of the game that makes no guess. [`Scored`] has an example.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_solve(&mut self) -> Result<Evaluation<S::Choice>, Stopped> {
        self.search(None)
    }

    /// Looks one move ahead, then two, and so on, until the score is exact or it has looked
    /// `max_depth` moves ahead. Pass `usize::MAX` to go as deep as the limits allow.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. [`evaluation`](Self::evaluation) then has the result of
    /// the last finished depth. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_deepen(&mut self, max_depth: usize) -> Result<Evaluation<S::Choice>, Stopped> {
        self.search(Some(max_depth))
    }

    /// The result of the deepest search that has finished, if any has.
    #[must_use]
    pub fn evaluation(&self) -> Option<&Evaluation<S::Choice>> {
        self.runner.strategy().evaluation.as_ref()
    }

    fn search(&mut self, max_depth: Option<usize>) -> Result<Evaluation<S::Choice>, Stopped> {
        let horizons = self.runner.strategy_mut();
        horizons.max_depth = max_depth;
        if let Some(depth) = horizons.next_depth() {
            if !horizons.is_searching(depth) {
                self.runner.restart();
                self.runner
                    .at_root(|root, horizons| horizons.begin(root, depth));
            }
            self.runner.try_next()?;
        }
        self.runner.finish_progress();
        Ok(self
            .evaluation()
            .expect("no depth is left only once one is finished")
            .clone())
    }
}
