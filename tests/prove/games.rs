//! Games with known results, and plain recursion to check the prover against.

use backtrack::{Keyed, Proof, Search, TwoPlayer};

/// Whoever takes the last counter wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nim {
    pub(crate) heaps: Vec<u32>,
    /// The most that one move takes.
    pub(crate) most: u32,
    pub(crate) our_turn: bool,
}

impl Nim {
    pub(crate) fn new(heaps: &[u32], most: u32) -> Self {
        Self {
            heaps: heaps.to_vec(),
            most,
            our_turn: true,
        }
    }
}

impl Search for Nim {
    /// A heap, and how many to take from it.
    type Choice = (usize, u32);
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = (usize, u32)> {
        let heaps = self.heaps.iter().enumerate();
        heaps.flat_map(|(heap, &size)| (1..=size.min(self.most)).map(move |take| (heap, take)))
    }

    fn apply(&mut self, &(heap, take): &(usize, u32)) {
        self.heaps[heap] -= take;
        self.our_turn ^= true;
    }

    fn undo(&mut self, &(heap, take): &(usize, u32), (): ()) {
        self.heaps[heap] += take;
        self.our_turn ^= true;
    }

    fn is_goal(&self) -> bool {
        !self.our_turn && self.heaps.iter().all(|&size| size == 0)
    }
}

impl TwoPlayer for Nim {
    fn is_our_turn(&self) -> bool {
        self.our_turn
    }
}

impl Keyed for Nim {
    type Key = u64;

    fn key(&self) -> u64 {
        let turn = u64::from(self.our_turn);
        self.heaps
            .iter()
            .fold(0, |key, &size| key << 8 | u64::from(size))
            << 1
            | turn
    }
}

/// We play side `us`; side 0 moves first.
#[derive(Clone, Debug)]
pub(crate) struct TicTacToe {
    marks: [u16; 2],
    us: usize,
    draw_will_do: bool,
}

impl TicTacToe {
    pub(crate) fn new(opening: &[u8], us: usize, draw_will_do: bool) -> Self {
        let mut game = Self {
            marks: [0; 2],
            us,
            draw_will_do,
        };
        opening.iter().for_each(|square| game.apply(square));
        game
    }

    fn taken(&self) -> u16 {
        self.marks[0] | self.marks[1]
    }

    fn turn(&self) -> usize {
        self.taken().count_ones() as usize % 2
    }

    fn has_line(&self, side: usize) -> bool {
        let lines = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        lines.iter().any(|&line| line & !self.marks[side] == 0)
    }
}

impl Search for TicTacToe {
    type Choice = u8;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = u8> {
        (0..9).filter(|square| self.taken() >> square & 1 == 0)
    }

    fn apply(&mut self, square: &u8) {
        self.marks[self.turn()] |= 1 << square;
    }

    fn undo(&mut self, square: &u8, (): ()) {
        self.marks[1 - self.turn()] ^= 1 << square;
    }

    fn is_goal(&self) -> bool {
        self.has_line(self.us) || self.draw_will_do && self.taken() == 0o777
    }

    fn is_dead_end(&self) -> bool {
        self.has_line(1 - self.us)
    }
}

impl TwoPlayer for TicTacToe {
    fn is_our_turn(&self) -> bool {
        self.turn() == self.us
    }
}

impl Keyed for TicTacToe {
    type Key = [u16; 2];

    fn key(&self) -> [u16; 2] {
        self.marks
    }
}

/// Any game without cycles: each state lists later ones, and we start at state 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub(crate) states: Vec<State>,
    pub(crate) at: usize,
    pub(crate) learnt: Vec<(usize, bool)>,
    /// Each time that it learns of a state, that state's first choice becomes its last.
    pub(crate) reorders: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    /// How far ahead each successor is. Those past the last state do not count.
    pub(crate) steps: Vec<usize>,
    pub(crate) ours: bool,
    pub(crate) goal: bool,
    pub(crate) dead_end: bool,
}

impl Search for Graph {
    type Choice = usize;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = usize> {
        assert!(!self.is_goal() && !self.is_dead_end());
        let steps = self.states[self.at].steps.iter().copied();
        steps.filter(|step| self.at + step < self.states.len())
    }

    fn apply(&mut self, step: &usize) {
        self.at += step;
    }

    fn undo(&mut self, step: &usize, (): ()) {
        self.at -= step;
    }

    fn is_goal(&self) -> bool {
        self.states[self.at].goal
    }

    fn is_dead_end(&self) -> bool {
        self.states[self.at].dead_end
    }

    fn continues_past_goal(&self) -> bool {
        true
    }
}

impl TwoPlayer for Graph {
    fn is_our_turn(&self) -> bool {
        assert!(!self.is_goal() && !self.is_dead_end());
        self.states[self.at].ours
    }

    fn learn(&mut self, won: bool) {
        self.learnt.push((self.at, won));
        let steps = &mut self.states[self.at].steps;
        if self.reorders && !steps.is_empty() {
            steps.rotate_left(1);
        }
    }
}

impl Keyed for Graph {
    type Key = usize;

    fn key(&self) -> usize {
        self.at
    }
}

pub(crate) fn recurse<S: TwoPlayer>(game: &mut S) -> Proof<S::Choice> {
    if game.is_dead_end() {
        return Proof::Lost(Vec::new());
    }
    if game.is_goal() {
        return Proof::Won(Vec::new());
    }
    let mut best = Proof::Lost(Vec::new());
    for choice in game.choices().into_iter().collect::<Vec<_>>() {
        let undo = game.apply(&choice);
        let mut proof = recurse(game);
        game.undo(&choice, undo);
        let (Proof::Won(line) | Proof::Lost(line)) = &mut proof;
        line.insert(0, choice);
        if proof.is_won() == game.is_our_turn() {
            return proof;
        }
        if proof.line().len() > best.line().len() {
            best = proof;
        }
    }
    best
}
