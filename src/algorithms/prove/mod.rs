//! Two-player proof search.
//!
//! It runs on the engine's loop, so a game may be of any depth. It is not a proof-number search, which is no faster on
//! life and death in Go.

mod minimax;
mod state_table;

use alloc::boxed::Box;
use alloc::vec::Vec;

use self::minimax::Minimax;
use super::front::{ability, search_methods};
use crate::plumbing::{Runner, Table};
use crate::{Keyed, Stopped, TwoPlayer};

/// Who wins a [`TwoPlayer`] game, with the main line.
///
/// In that line the winner makes the first choice that wins, and the loser the one whose own main
/// line is longest. So if the winner is to move, the line starts with the winning move.
///
/// ```
/// # use backtrack::{Prover, Search, TwoPlayer};
/// # /// Take one to three matches in turn. Whoever takes the last wins.
/// # struct Matches { left: u32, our_turn: bool }
/// # impl Search for Matches {
/// #     type Choice = u32;
/// #     type Undo = ();
/// #     fn choices(&self) -> impl IntoIterator<Item = u32> { 1..=self.left.min(3) }
/// #     fn apply(&mut self, take: &u32) { self.left -= take; self.our_turn ^= true; }
/// #     fn undo(&mut self, take: &u32, (): ()) { self.left += take; self.our_turn ^= true; }
/// #     fn is_goal(&self) -> bool { self.left == 0 && !self.our_turn }
/// # }
/// # impl TwoPlayer for Matches {
/// #     fn is_our_turn(&self) -> bool { self.our_turn }
/// # }
/// use backtrack::Proof;
///
/// // The game of `Prover`'s example, with three matches left.
/// let proof = Prover::new(Matches { left: 3, our_turn: true }).try_prove()?;
/// assert_eq!(proof, Proof::Won(vec![3]));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Proof<C> {
    /// We reach a goal whatever the opponent does.
    Won(Vec<C>),
    /// The opponent can keep us from every goal.
    Lost(Vec<C>),
}

impl<C> Proof<C> {
    /// Can we force a goal?
    #[must_use]
    pub fn is_won(&self) -> bool {
        matches!(self, Self::Won(_))
    }

    /// The main line. It runs to the end of the game, unless the table forgot a state on it and a
    /// limit was reached in proving that again.
    #[must_use]
    pub fn line(&self) -> &[C] {
        let (Self::Won(line) | Self::Lost(line)) = self;
        line
    }
}

/// Proves who wins a [`TwoPlayer`] game. It leaves each state as soon as one choice wins for the
/// side to move, so try likely choices first.
///
/// ```
/// use backtrack::{Prover, Search, TwoPlayer};
///
/// /// Take one to three matches in turn. Whoever takes the last wins.
/// struct Matches { left: u32, our_turn: bool }
///
/// impl Search for Matches {
///     type Choice = u32;
///     type Undo = ();
///     fn choices(&self) -> impl IntoIterator<Item = u32> { 1..=self.left.min(3) }
///     fn apply(&mut self, take: &u32) { self.left -= take; self.our_turn ^= true; }
///     fn undo(&mut self, take: &u32, (): ()) { self.left += take; self.our_turn ^= true; }
///     fn is_goal(&self) -> bool { self.left == 0 && !self.our_turn }
/// }
///
/// impl TwoPlayer for Matches {
///     fn is_our_turn(&self) -> bool { self.our_turn }
/// }
///
/// let proof = Prover::new(Matches { left: 10, our_turn: true }).try_prove()?;
/// assert!(proof.is_won());
/// assert_eq!(proof.line()[0], 2);
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// A game that can repeat a state has an endless tree: wrap it in a [`DepthBound`](crate::DepthBound), or set a limit.
#[must_use = "a prover does nothing until it is asked for the proof"]
pub struct Prover<S: TwoPlayer> {
    runner: Runner<S, Minimax<S>>,
    proof: Option<Proof<S::Choice>>,
}

search_methods!(Prover: TwoPlayer);

impl<S: TwoPlayer> Prover<S> {
    /// A proof from the game's present state, with no limits and no table.
    pub fn new(game: S) -> Self {
        Self {
            runner: Runner::new(game, Minimax::new()),
            proof: None,
        }
    }

    ability! {
        /// It leaps wherever one choice settles a state.
        progress
    }

    /// The same search with a transposition table, so that a state is proved once however it is
    /// reached. States with equal keys must have the same side to move.
    ///
    /// The table keeps within [`Limits::memory`](crate::Limits::memory) by forgetting the states that were quickest to
    /// prove, which never changes who wins.
    pub fn with_table(mut self) -> Self
    where
        S: Keyed<Key: Send + 'static, Choice: Send + 'static>,
    {
        let memory = &mut self.runner.strategy_mut().memory;
        memory.get_or_insert_with(|| Box::new(Table::<S::Key, _>::new()));
        self
    }

    /// Who wins, and how.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_prove(&mut self) -> Result<Proof<S::Choice>, Stopped> {
        if let Some(proof) = &self.proof {
            return Ok(proof.clone());
        }
        let (won, mut line, length) = self.search()?;
        if line.len() < length {
            self.complete(&mut line, length);
        }
        let proof = if won {
            Proof::Won(line)
        } else {
            Proof::Lost(line)
        };
        Ok(self.proof.insert(proof).clone())
    }

    fn search(&mut self) -> Result<(bool, Vec<S::Choice>, usize), Stopped> {
        self.runner.try_next()?;
        Ok(self.runner.strategy_mut().conclude())
    }

    /// Extends a line that ends at a state from the table, proving again any that it has forgotten.
    ///
    /// If the game has learnt since, a state that is proved again may get a line of another length.
    fn complete(&mut self, line: &mut Vec<S::Choice>, mut length: usize) {
        let mut undos = Vec::new();
        while undos.len() < line.len() && line.len() < length {
            let recalled = self.runner.at_root(|game, minimax| {
                let fresh = &line[undos.len()..];
                undos.extend(fresh.iter().map(|choice| game.apply(choice)));
                minimax.recall_line(game)
            });
            // Longer lines could lead round a cycle, with no node for a limit to count.
            if let Some((choice, rest)) = recalled.filter(|(_, rest)| line.len() + rest <= length) {
                length = line.len() + rest;
                line.push(choice);
                continue;
            }
            self.runner.restart();
            match self.search() {
                Ok((_, start, rest)) => {
                    length = line.len() + rest;
                    line.extend(start);
                }
                Err(_) => self.runner.set_tasks(Vec::new()),
            }
        }
        self.runner.at_root(|game, _| {
            for (choice, undo) in line.iter().zip(undos).rev() {
                game.undo(choice, undo);
            }
        });
    }
}
