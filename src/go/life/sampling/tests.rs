//! Playouts against proofs.

use super::tactics::Tactics;
use crate::go::life::eyes::EyeSpace;
use crate::go::life::graph::{PASS, members};
use crate::go::life::node::Node;
use crate::go::life::question::Question;
use crate::go::life::stones::Stones;
use crate::go::life::{Reader, Verdict};
use crate::go::reading::NodeCounter;
use crate::go::{Color, GoBoard, Point};
use crate::util::random::Random;
use crate::{Budget, Limits};

/// A white wall round an eye space of 2 by 4 with random stones in it, and a stone of that wall.
fn corner(random: &mut Random) -> (GoBoard, Point) {
    let mut board: GoBoard = "....OX.X/....OXXX/OOOOOX.X/XXXXXXXX".parse().unwrap();
    for _ in 0..1 + random.below(4) {
        let color = [Color::Black, Color::Black, Color::White][random.below(3)];
        let point = Point::new(random.below(2), random.below(4));
        board.set_up([(point, color)]).unwrap();
    }
    (board, Point::new(2, 0))
}

#[test]
fn playouts_agree_with_proofs() {
    let (mut random, budget) = (Random::new(1), Budget::new(Limits::default()));
    let mut seen = [0; 2];
    for _ in 0..30 {
        let (board, stone) = corner(&mut random);
        let proof = Reader::new().kill(&board, stone).unwrap();
        let question = Question::new(&board, stone, true).unwrap();
        let sample = question
            .sample(20_000, u64::MAX, &mut NodeCounter::new(&budget))
            .unwrap();
        let verdict = sample
            .filter(|it| it.succeeds())
            .map(|it| it.reading.verdict());
        assert!(proof.is_proof());
        match proof.verdict() {
            Verdict::Works => assert_eq!(verdict, Some(Verdict::Works), "{board:#}"),
            Verdict::Fails => assert_eq!(verdict, None, "{board:#}"),
            _ => continue,
        }
        seen[usize::from(verdict.is_some())] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn playouts_make_legal_moves_and_know_which_capture() {
    let (mut random, mut captures) = (Random::new(2), 0);
    for _ in 0..100 {
        let (board, stone) = corner(&mut random);
        let question = Question::new(&board, stone, true).unwrap();
        let finder = question.finder();
        let (_, graph) = finder.sampled_region().unwrap();
        let stones = Stones::new(&graph, finder.position);
        let mut node = Node::new(stones, EyeSpace::new(&graph, &stones), 1);
        for _ in 0..20 {
            let (tactics, other) = (Tactics::new(&graph, &node), node.stones.own_and_other().1);
            assert_eq!(tactics.moves & !node.moves(&graph), 0);
            for at in members(tactics.moves & !PASS) {
                let takes = node.after(&graph, at).stones.own_and_other().0 != other;
                assert_eq!(takes, at & tactics.captures != 0);
                captures += usize::from(takes);
            }
            let choice = random.below(tactics.moves.count_ones() as usize);
            match members(tactics.moves)
                .nth(choice)
                .map(|at| node.after(&graph, at))
            {
                Some(next) if next.stones.chain != 0 => node = next,
                _ => break,
            }
        }
    }
    assert!(captures > 100, "{captures}");
}
