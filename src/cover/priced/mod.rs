//! Exact cover with costs.
//!
//! Each item has a *tax*, and an option's *net cost* is its cost less its items' taxes. A cover pays each primary item's
//! tax whatever its options, so the taxes that are due, with the net costs of the chosen options, bound it. The idea is
//! from Knuth's DLX5.
//!
//! - `with_costs` anneals the taxes towards the dual values of the linear programme, and sorts the options by net cost.
//!   A secondary item without colours may get a negative tax.
//! - A node adjusts its parent's taxes to its own live options. It branches on the item whose cheap options are fewest,
//!   and tries the cheapest first.
//! - A node whose narrowest item is far narrower than the rest keeps its parent's taxes, and branches on that item. So
//!   do all nodes of a model with over 4,096 items, and those with over 16,384 live options. Unless the method is the
//!   dense one, all the options count as live.
//!
//! The tree does not depend on the best cost so far, so it can be divided among threads and shards. It is the same on
//! every machine.

mod anneal;
mod ledger;
mod surtax;
mod tariff;
mod taxes;

use std::fmt;
use std::sync::Arc;

use super::digest::Digest;
use super::method::Method;
use super::state::State;
use super::{Branch, ExactCover};
use crate::{ChoiceBound, Cost, Dominance, Keyed, Search};
use ledger::Ledger;
use tariff::Tariff;

/// An exact cover problem whose options have costs. Made by [`ExactCover::with_costs`].
///
/// It is a [`Cost`], so an [`Optimizer`](crate::Optimizer) finds the cheapest cover and a
/// [`Ranking`](crate::Ranking) the best few. Turn on their `with_choice_bounds`. A cover's cost is the sum of
/// its options', as an `i128`, which cannot overflow.
///
/// ```
/// use backtrack::Optimizer;
/// use backtrack::cover::Model;
///
/// let mut model = Model::new();
/// ["noon", "night"].into_iter().try_for_each(|shift| model.primary(shift))?;
/// model.option(("Ann", 90), ["noon", "night"])?;
/// model.option(("Bob", 30), ["noon"])?;
/// model.option(("Cy", 50), ["night"])?;
/// let roster = model.build().with_costs(|&(_, wage)| wage);
///
/// let best = Optimizer::new(roster.clone()).with_choice_bounds().try_into_best()?.unwrap();
/// assert_eq!(*best.cost(), 80);
/// assert_eq!(roster.chosen_after(best.path()), [&("Bob", 30), &("Cy", 50)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct PricedCover<O> {
    options: Arc<[O]>,
    ledger: Ledger,
}

impl<O> ExactCover<O> {
    /// The same problem with a `cost` for each option, which may be negative. It has the same solutions, but
    /// tries cheap options first.
    ///
    /// As with [`force`](Self::force), choices that have been applied stay.
    pub fn with_costs(self, cost: impl FnMut(&O) -> i64) -> PricedCover<O> {
        let costs = Vec::from_iter(self.options.iter().map(cost));
        PricedCover {
            options: self.options,
            ledger: ledger(self.state, &costs),
        }
    }
}

fn ledger(mut unpriced: State, costs: &[i64]) -> Ledger {
    unpriced.add_clues(Vec::new(), Vec::new());
    let (tariff, matrix) = Tariff::new(&unpriced, costs);
    let method = Method::general(&matrix);
    let mut state = State::on(Arc::new(matrix), method);
    if let Some(cpu) = unpriced.asked_cpu {
        state.run_on(cpu);
    }
    state.makes_forced_moves = unpriced.makes_forced_moves;
    let paid = (tariff.clues.iter())
        .map(|&clue| i128::from(costs[clue as usize]))
        .sum();
    Ledger::new(state, tariff, paid)
}

impl<O> PricedCover<O> {
    /// Every option of the model, in the order that they were added.
    #[must_use]
    pub fn options(&self) -> &[O] {
        &self.options
    }

    /// As [`ExactCover::chosen`].
    pub fn chosen(&self) -> impl Iterator<Item = &O> {
        (self.places().into_iter()).map(|place| &self.options[place as usize])
    }

    /// The options that would be [`chosen`](Self::chosen) after `path`, such as that of a
    /// [`Best`](crate::Best).
    #[must_use]
    pub fn chosen_after(&self, path: &[Branch]) -> Vec<&O> {
        let mut end = self.clone();
        path.iter().for_each(|choice| end.apply(choice));
        Vec::from_iter((end.places().into_iter()).map(|place| &self.options[place as usize]))
    }

    /// A hash of the model, the clues, the costs and the choices made, to put in the name of a
    /// [`Checkpoint`](crate::Checkpoint). It is the same on every machine and in every release.
    #[must_use]
    pub fn fingerprint(&self) -> u64 {
        let (Ledger { state, tariff, .. }, mut digest) = (&self.ledger, Digest::default());
        state.matrix.digest(&mut digest);
        digest.add(state.makes_forced_moves.into());
        digest.add_list(&tariff.places);
        digest.add_list(&self.places());
        // The net costs shape the tree, and so does whether its nodes can adjust the taxes.
        let can_surtax = (state.method).lists_quickly(&state.matrix, surtax::MAX_OPTIONS);
        digest.add(can_surtax.into());
        (tariff.costs.iter().chain(&tariff.nets)).for_each(|&cost| digest.add(cost as u64));
        digest.add(self.ledger.paid() as u64);
        digest.finish() as u64
    }

    fn places(&self) -> Vec<u32> {
        let Ledger { state, tariff, .. } = &self.ledger;
        let mut places = tariff.clues.clone();
        places.extend((state.chosen().into_iter()).map(|option| tariff.places[option as usize]));
        places.sort_unstable();
        places
    }

    #[inline]
    fn number(&self, choice: &Branch) -> u32 {
        let numbers = &self.ledger.tariff.numbers;
        numbers.get(choice.option()).copied().unwrap_or(u32::MAX)
    }
}

impl<O> Search for PricedCover<O> {
    type Choice = Branch;
    type Undo = ();

    #[inline]
    fn choices(&self) -> impl IntoIterator<Item = Branch> {
        let places = &self.ledger.tariff.places;
        (self.ledger.choices()).map(|option| Branch(places[option as usize]))
    }

    #[inline]
    fn apply(&mut self, choice: &Branch) {
        self.ledger.apply(self.number(choice));
    }

    #[inline]
    fn undo(&mut self, _: &Branch, (): ()) {
        self.ledger.undo();
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.ledger.state.node.is_goal()
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.ledger.state.node.is_dead_end()
    }

    #[inline]
    fn continues_past_goal(&self) -> bool {
        self.ledger.state.has_spare_options
    }
}

impl<O> Cost for PricedCover<O> {
    type Value = i128;

    #[inline]
    fn cost(&self) -> i128 {
        self.ledger.paid()
    }

    #[inline]
    fn bound(&self) -> i128 {
        self.ledger.bound()
    }
}

impl<O> ChoiceBound for PricedCover<O> {
    #[inline]
    fn choice_bound(&self, choice: &Branch) -> i128 {
        self.ledger.bound_with(self.number(choice))
    }

    #[inline]
    fn covers_later_choices(&self, _: &Branch) -> bool {
        true
    }
}

/// As for [`ExactCover`].
impl<O> Keyed for PricedCover<O> {
    type Key = u128;

    fn key(&self) -> u128 {
        let state = &self.ledger.state;
        state.method.key(&state.matrix)
    }
}

impl<O> Dominance for PricedCover<O> {
    fn cost_so_far(&self) -> i128 {
        self.ledger.paid()
    }
}

impl<O> Clone for PricedCover<O> {
    fn clone(&self) -> Self {
        Self {
            options: self.options.clone(),
            ledger: self.ledger.clone(),
        }
    }
}

impl<O> fmt::Debug for PricedCover<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PricedCover")
            .field("options", &self.options.len())
            .field("chosen", &self.places())
            .field("cost", &self.ledger.paid())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cover::{Backend, Model};
    use crate::util::simd::Cpu;

    #[test]
    fn the_back_end_holds_though_the_method_before_the_costs_used_none() {
        let mut model = Model::new();
        (0..200).for_each(|item| model.primary(item).unwrap());
        let four_from = |first: usize| (first..first + 4).map(|item| item % 200);
        (0..1000).for_each(|first| model.option((), four_from(first)).unwrap());
        let cover = model.build().backend(Backend::Portable).unwrap();
        assert!(matches!(cover.state.method, Method::Masks(_)));
        let mut method = cover.with_costs(|()| 1).ledger.state.method;
        assert!(matches!(method.cpu_mut(), Some(Cpu::Portable)));
    }
}
