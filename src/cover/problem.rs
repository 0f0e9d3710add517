//! A model as a search.

use std::fmt;
use std::sync::Arc;

use super::matrix::Matrix;
#[cfg(test)]
use super::method::Method;
use super::state::State;
use super::{Backend, Error};
use crate::util::simd::Cpu;
use crate::{Keyed, Search};

/// An exact cover problem whose options are of type `O`. Made by [`Model::build`](super::Model::build).
///
/// Each node branches on the item that has the fewest ways left, and forced moves are made at once. So a
/// path holds only the guesses: read a solution from the state, with [`chosen`](Self::chosen).
///
/// Clones share the model, so they are cheap.
///
/// ```
/// use backtrack::cover::Model;
/// use backtrack::{MemoCounter, Solver};
///
/// // Fill a strip of 20 squares with tiles of 1 or 2.
/// let mut model = Model::new();
/// (0..20).try_for_each(|square| model.primary(square))?;
/// for tile in (0..20).flat_map(|at| [at..at + 1, at..at + 2]).filter(|tile| tile.end <= 20) {
///     model.option(tile.clone(), tile)?;
/// }
/// let strip = model.build();
///
/// let mut solver = Solver::new(strip.clone().force(|tile| *tile == (5..7)));
/// assert_eq!(solver.try_next()?.map(|found| found.state().chosen().count()), Some(19));
/// assert_eq!(MemoCounter::new(strip).try_count()?, 10_946);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct ExactCover<O> {
    pub(super) options: Arc<[O]>,
    pub(super) state: State,
}

/// One choice of an [`ExactCover`]: an option, and the moves that it forces.
///
/// ```
/// use backtrack::Search;
/// use backtrack::cover::Model;
///
/// let cover = Model::parse("a b\n a\n b\n a b\n")?.0.build();
/// let first_moves = cover.choices().into_iter().map(|branch| cover.options()[branch.option()]);
/// assert!(first_moves.eq(["a", "a b"]));
/// # Ok::<(), backtrack::cover::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Branch(pub(super) u32);

impl Branch {
    /// The option's place in [`ExactCover::options`].
    #[must_use]
    pub fn option(self) -> usize {
        self.0 as usize
    }
}

impl<O> ExactCover<O> {
    pub(super) fn new(options: Vec<O>, matrix: Matrix) -> Self {
        Self {
            options: options.into(),
            state: State::new(matrix),
        }
    }

    /// The same model, without clues, on a method of the caller's choosing.
    #[cfg(test)]
    pub(super) fn with_method(&self, method: impl FnOnce(&Matrix) -> Method) -> Self {
        Self {
            options: self.options.clone(),
            state: State::on(self.state.matrix.clone(), method(&self.state.matrix)),
        }
    }

    /// Every option of the model, in the order that they were added.
    #[must_use]
    pub fn options(&self) -> &[O] {
        &self.options
    }

    /// The options that have been chosen, in the order that they were added: at a goal, the solution.
    ///
    /// At a dead end it leaves out the forced moves that followed the last choice.
    pub fn chosen(&self) -> impl Iterator<Item = &O> {
        let chosen = self.state.chosen().into_iter();
        chosen.map(|option| &self.options[option as usize])
    }

    /// Each solution's options, found only as you ask for them. Nothing limits this search.
    /// [`Model`](super::Model) has an example.
    pub fn covers(self) -> impl Iterator<Item = Vec<O>>
    where
        O: Clone,
    {
        (self.solutions()).map_ref(|found| found.state().chosen().cloned().collect())
    }

    /// The problem whose solutions hold every option that `is_clue` picks. If those conflict, it has none;
    /// if it picks none, the solutions are as before.
    ///
    /// Choices that have been applied become clues too, and can no longer be undone.
    pub fn force(mut self, is_clue: impl FnMut(&O) -> bool) -> Self {
        self.state.add_clues(self.picked(is_clue), Vec::new());
        self
    }

    /// The problem whose solutions hold no option that `is_banned` picks. As with [`force`](Self::force),
    /// choices that have been applied stay.
    pub fn forbid(mut self, is_banned: impl FnMut(&O) -> bool) -> Self {
        self.state.add_clues(Vec::new(), self.picked(is_banned));
        self
    }

    fn picked(&self, mut picks: impl FnMut(&O) -> bool) -> Vec<u32> {
        let mut picked = Vec::with_capacity(64);
        for (number, option) in self.options.iter().enumerate() {
            if picks(option) {
                picked.push(number as u32);
            }
        }
        picked
    }

    /// The same problem with a node for each forced move too, which is slower but better to watch.
    pub fn stepwise(mut self) -> Self {
        self.state.makes_forced_moves = false;
        self
    }

    /// The same problem on these instructions, rather than the widest that the processor has.
    ///
    /// # Errors
    ///
    /// If the processor lacks them.
    pub fn backend(mut self, backend: Backend) -> Result<Self, Error> {
        let cpu = Cpu::detect(backend).ok_or(Error::Unavailable { backend })?;
        self.state.run_on(cpu);
        Ok(self)
    }

    /// A hash of the model, the clues, the choices made and [`stepwise`](Self::stepwise), to put in the name of a
    /// [`Checkpoint`](crate::Checkpoint). It is the same on every machine and in every release.
    #[must_use]
    pub fn fingerprint(&self) -> u64 {
        let mut digest = self.state.clues;
        self.state.matrix.digest(&mut digest);
        digest.add(self.state.makes_forced_moves.into());
        (self.state.chosen().into_iter()).for_each(|option| digest.add(option.into()));
        digest.finish() as u64
    }
}

impl<O> Search for ExactCover<O> {
    type Choice = Branch;
    type Undo = ();

    #[inline(always)]
    fn choices(&self) -> impl IntoIterator<Item = Branch> {
        self.state.choices()
    }

    #[inline]
    fn apply(&mut self, &Branch(option): &Branch) {
        self.state.apply(option);
    }

    #[inline(always)]
    fn undo(&mut self, _: &Branch, (): ()) {
        self.state.undo();
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.state.node.is_goal()
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.state.node.is_dead_end()
    }

    /// With multiplicities, one solution can be part of another.
    #[inline]
    fn continues_past_goal(&self) -> bool {
        self.state.has_spare_options
    }
}

/// The key is a 128-bit hash of what is left to solve, so a table holds as many keys for a large model
/// as for a small one. Among 2⁴⁰ states, the chance that any two collide is about 2⁻⁴⁹.
impl<O> Keyed for ExactCover<O> {
    type Key = u128;

    fn key(&self) -> u128 {
        self.state.method.key(&self.state.matrix)
    }
}

impl<O> Clone for ExactCover<O> {
    fn clone(&self) -> Self {
        Self {
            options: self.options.clone(),
            state: self.state.clone(),
        }
    }
}

impl<O> fmt::Debug for ExactCover<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExactCover")
            .field("options", &self.options.len())
            .field("chosen", &self.state.chosen())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Branch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option {}", self.0)
    }
}
