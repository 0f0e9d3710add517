//! Every state that has been reached, with the best way to it.

use alloc::vec::Vec;
use core::mem;

use super::arena::Arena;
use super::open::{Entry, Open};
use super::wide::WideNodes;
use crate::algorithms::key_index::KeyIndex;
use crate::algorithms::merge::{Label, Merge, dominates};
use crate::algorithms::overflow::Overflow;
use crate::plumbing::{Hashed, Step, is_comparable};
use crate::{Cost, Resource};

/// For a parent or a slot.
pub(super) const NONE: u32 = u32::MAX;
/// What a state that owns memory is taken to own, beyond as much as its key does.
const ASSUMED_STATE_BYTES: usize = 64;
const NODES_PER_WEIGHING: usize = 256;

/// Once it has children it never changes, as their paths lead through it.
struct Node<K, L> {
    key: K,
    spent: L,
    parent: u32,
    /// Among its parent's choices.
    position: u32,
    /// Where its state is, until it is expanded.
    slot: u32,
    is_expanded: bool,
    is_replaced: bool,
    /// It is a goal that the caller should get.
    is_owed: bool,
    /// The caller has had it. Rounding may yet find a way to it that seems a little cheaper.
    is_given: bool,
}

pub(super) struct Graph<S: Cost, M: Merge<S>> {
    pub(super) root: S,
    nodes: Arena<Node<M::Key, Label<S, M>>>,
    /// The nodes that no other is known to dominate.
    index: KeyIndex,
    /// Only open nodes have a state. The others are found again by their positions.
    pub(super) states: Vec<Option<S>>,
    free_slots: Vec<u32>,
    pub(super) open: Open<S>,
    key_bytes: usize,
    /// The nodes that may be added before it is weighed again.
    pub(super) room: usize,
    pub(super) overflow: Option<Overflow<S::Value>>,
    /// Goals that were given from beyond the graph, at the memory limit.
    pub(super) given: Vec<(M::Key, Label<S, M>)>,
}

impl<S: Cost + Clone, M: Merge<S>> Graph<S, M> {
    pub(super) fn new(root: S) -> Self {
        Self {
            root,
            nodes: Arena::new(),
            index: KeyIndex::default(),
            states: Vec::new(),
            free_slots: Vec::new(),
            open: Open::new(),
            key_bytes: 0,
            room: 0,
            overflow: None,
            given: Vec::new(),
        }
    }

    /// Takes in a way to `state`, by a choice of node `parent`, unless a better is known.
    #[inline(always)]
    pub(super) fn reach(&mut self, state: &S, (parent, position): (u32, u32), depth: u32) {
        if state.is_dead_end() {
            return;
        }
        let (key, spent) = M::read(state);
        let (key, mut beaten) = (Hashed::new(key), None);
        let (hash, key_bytes, key) = (key.hash(), key.heap_bytes(), key.into_key());
        let is_dominated = self.index.any(hash, |known| {
            let node = &self.nodes[known];
            let is_rival = node.key == key;
            if is_rival && dominates::<S, _>(&spent, &node.spent) {
                beaten = Some(known);
            }
            is_rival && dominates::<S, _>(&node.spent, &spent)
        });
        if is_dominated {
            return;
        }
        let mut step = Step::at_live(state, || false);
        let (has_overflowed, goes_on) =
            Overflow::note(&mut self.overflow, state, step.is_goal, depth as usize);
        step.descends &= goes_on;
        let cost = (step.is_goal && !has_overflowed && !self.was_given(&key, &spent))
            .then(|| state.cost());
        let cost = cost.filter(is_comparable);
        if cost.is_none() && !step.descends {
            return;
        }

        let cost_so_far = spent.0.clone();
        let node = Node {
            key,
            spent,
            parent,
            position,
            slot: if step.descends {
                self.store(state.clone())
            } else {
                NONE
            },
            is_expanded: false,
            is_replaced: false,
            is_owed: cost.is_some(),
            is_given: false,
        };
        let node = match beaten {
            Some(beaten) => self.replace(beaten, node, hash, key_bytes),
            None => self.add(node, hash, key_bytes),
        };
        let entry = |bound| Entry {
            bound,
            cost_so_far: cost_so_far.clone(),
            node,
            depth,
        };
        if let Some(cost) = cost {
            self.open.goals.push(entry(cost));
        }
        if step.descends {
            self.open.push(entry(state.bound()));
        }
    }

    #[inline(always)]
    fn add(&mut self, node: Node<M::Key, Label<S, M>>, hash: u64, key_bytes: usize) -> u32 {
        let number = self.nodes.len() as u32;
        self.index.push(hash, number, |other| {
            let node = &self.nodes[other];
            (!node.is_replaced).then(|| Hashed::new(&node.key).hash())
        });
        self.nodes.push(node);
        self.key_bytes += key_bytes;
        number
    }

    /// A node that has been expanded is opened again as a new one, which a bound that is not consistent calls for.
    fn replace(
        &mut self,
        beaten: u32,
        mut node: Node<M::Key, Label<S, M>>,
        hash: u64,
        key_bytes: usize,
    ) -> u32 {
        self.take_state(beaten);
        let old = &mut self.nodes[beaten];
        node.is_given = old.is_given && old.spent.1.is_at_most(&node.spent.1);
        if !old.is_expanded {
            *old = node;
            return beaten;
        }
        (old.is_owed, old.is_replaced) = (false, true);
        let number = self.nodes.len() as u32;
        self.index.replace(hash, beaten, number);
        self.nodes.push(node);
        self.key_bytes += key_bytes;
        number
    }

    #[inline(always)]
    fn store(&mut self, state: S) -> u32 {
        let Some(slot) = self.free_slots.pop() else {
            self.states.push(Some(state));
            return self.states.len() as u32 - 1;
        };
        self.states[slot as usize] = Some(state);
        slot
    }

    #[inline(always)]
    fn take_state(&mut self, node: u32) -> Option<S> {
        let slot = mem::replace(&mut self.nodes[node].slot, NONE);
        let state = self.states.get_mut(slot as usize)?.take();
        self.free_slots.push(slot);
        state
    }

    /// The state of a node that is to be expanded. `None` if a better way to it has been since.
    #[inline(always)]
    pub(super) fn expand(&mut self, node: u32) -> Option<S> {
        let state = self.take_state(node)?;
        self.nodes[node].is_expanded = true;
        Some(state)
    }

    /// Puts back a node that is partly expanded. The children that it has will dominate themselves.
    pub(super) fn reopen(&mut self, entry: Entry<S>, state: S) {
        self.nodes[entry.node].slot = self.store(state);
        self.open.push(entry);
    }

    /// Is this goal the caller's? It is so only once.
    pub(super) fn claim(&mut self, node: u32) -> bool {
        let is_owed = self.is_owed(node);
        self.nodes[node].is_given |= is_owed;
        is_owed
    }

    /// A way that beats several to its place replaces only one, so the others are ruled out here.
    pub(super) fn is_owed(&self, number: u32) -> bool {
        let node = &self.nodes[number];
        node.is_owed
            && !node.is_given
            && !self.was_given(&node.key, &node.spent)
            && !self.has_as_good(&node.key, &node.spent, number)
    }

    pub(super) fn slot(&self, node: u32) -> Option<usize> {
        Some(self.nodes[node].slot)
            .filter(|&slot| slot != NONE)
            .map(|slot| slot as usize)
    }

    #[inline(always)]
    pub(super) fn was_given(&self, key: &M::Key, spent: &Label<S, M>) -> bool {
        (self.given.iter()).any(|given| given.0 == *key && given.1.1.is_at_most(&spent.1))
    }

    /// Has it as good a way to this state?
    pub(super) fn dominates(&self, state: &S) -> bool {
        let (key, spent) = M::read(state);
        self.has_as_good(&key, &spent, NONE)
    }

    fn has_as_good(&self, key: &M::Key, spent: &Label<S, M>, except: u32) -> bool {
        self.index.any(Hashed::new(key).hash(), |known| {
            let node = &self.nodes[known];
            known != except && node.key == *key && dominates::<S, _>(&node.spent, spent)
        })
    }

    /// A node's state, and the path to it.
    pub(super) fn replay(&self, node: u32) -> (S, Vec<S::Choice>) {
        self.replay_with(node, &mut WideNodes::new(), 0)
    }

    /// The same, keeping in `wide` as many choices as these `bytes` allow.
    pub(super) fn replay_with(
        &self,
        node: u32,
        wide: &mut WideNodes<S::Choice>,
        bytes: usize,
    ) -> (S, Vec<S::Choice>) {
        let most = bytes / (size_of::<S::Choice>() + self.owned_by::<S::Choice>()).max(1);
        let parent = |&node: &u32| Some(self.nodes[node].parent).filter(|&parent| parent != NONE);
        let way = Vec::from_iter(core::iter::successors(Some(node), parent));
        let mut state = self.root.clone();
        let path = way.iter().rev().skip(1).map(|&node| {
            let node = &self.nodes[node];
            let choice = wide.choice(&state, node.parent, node.position as usize, most);
            let choice = choice.expect("choices changed, against the rules of `Search`");
            state.apply(&choice);
            choice
        });
        let path = path.collect();
        (state, path)
    }

    /// Can it take so many `more` nodes within these `bytes`?
    #[inline(always)]
    pub(super) fn make_room(&mut self, more: usize, bytes: usize) -> bool {
        if self.room < more {
            // Weighing takes as long as a few nodes do.
            let has_room = |&more: &usize| {
                self.bytes_with(more) <= bytes && self.nodes.len() + more < NONE as usize
            };
            let sizes = [more.max(NODES_PER_WEIGHING), more];
            self.room = (sizes.into_iter().find(has_room)).unwrap_or(0);
        }
        self.room
            .checked_sub(more)
            .map(|left| self.room = left)
            .is_some()
    }

    /// The most that it takes with so many `more` nodes. What must grow counts three times, as it doubles and
    /// is then copied.
    #[cold]
    pub(super) fn bytes_with(&self, more: usize) -> usize {
        let weigh = |len: usize, room: usize| {
            if len + more > room {
                3 * (len + more)
            } else {
                room
            }
        };
        let Open {
            in_order,
            heap,
            goals,
        } = &self.open;
        let entries = weigh(in_order.len(), in_order.capacity())
            + weigh(heap.len(), heap.capacity())
            + weigh(goals.len(), goals.capacity());
        self.nodes.bytes_with(more)
            + self.index.bytes_with(more)
            + weigh(self.states.len(), self.states.capacity()) * size_of::<(Option<S>, u32)>()
            + entries * size_of::<Entry<S>>()
            + (self.states.len() - self.free_slots.len() + more) * self.owned_by::<S>()
            + (self.key_bytes + more * self.bytes_per_key())
    }

    fn bytes_per_key(&self) -> usize {
        self.key_bytes.checked_div(self.nodes.len()).unwrap_or(0)
    }

    /// The bytes that a state or a choice is taken to own.
    fn owned_by<T>(&self) -> usize {
        usize::from(mem::needs_drop::<T>()) * (self.bytes_per_key() + ASSUMED_STATE_BYTES)
    }
}
