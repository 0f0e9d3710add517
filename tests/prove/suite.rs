//! Two-player proof search.

mod games;

use backtrack::plumbing::Random;
use backtrack::{Cancel, DepthBound, Limits, Proof, Prover, Search, Stopped};
use proptest::collection::vec;
use proptest::prelude::*;

use games::{Graph, Nim, State, TicTacToe, recurse};

#[test]
fn nim_is_won_unless_the_heaps_xor_to_zero() {
    for code in 0..6 * 6 * 6 {
        let heaps = [code % 6, code / 6 % 6, code / 36];
        let sum = |nim: &Nim| nim.heaps.iter().fold(0, |sum, size| sum ^ size);
        let mut nim = Nim::new(&heaps, u32::MAX);
        let proof = Prover::new(&mut nim).with_table().try_prove().unwrap();
        assert_eq!(proof.is_won(), sum(&nim) != 0, "{heaps:?}");

        for choice in proof.line() {
            let winner_moves = nim.our_turn == proof.is_won();
            nim.apply(choice);
            assert_eq!(sum(&nim) == 0, winner_moves, "{heaps:?}");
        }
        assert_eq!(nim.heaps, [0; 3]);
    }
}

#[test]
fn tic_tac_toe_is_a_draw() {
    for us in 0..2 {
        for draw_will_do in [false, true] {
            let game = TicTacToe::new(&[], us, draw_will_do);
            let proof = Prover::new(game.clone()).try_prove().unwrap();
            assert_eq!(proof.is_won(), draw_will_do);
            assert_eq!(Prover::new(game).with_table().try_prove(), Ok(proof));
        }
    }
}

#[test]
fn only_the_centre_answers_a_corner() {
    let holds = |&reply: &u8| {
        let game = TicTacToe::new(&[0, reply], 0, false);
        !Prover::new(game).try_prove().unwrap().is_won()
    };
    assert_eq!((1..9).filter(holds).collect::<Vec<_>>(), [4]);
}

#[test]
fn a_depth_bound_is_part_of_the_question_and_a_depth_limit_is_a_stop() {
    // After a corner and the edge beside it, the win takes three more marks.
    let game = TicTacToe::new(&[0, 1], 0, false);
    for depth in 0..8 {
        let mut prover = Prover::new(DepthBound::new(game.clone(), depth)).with_table();
        assert_eq!(prover.try_prove().unwrap().is_won(), depth >= 5);
    }
    let mut prover = Prover::new(game).limits(Limits::default().depth(4));
    assert_eq!(prover.try_prove(), Err(Stopped::DepthLimit));
    prover.set_limits(Limits::default());
    assert!(prover.try_prove().unwrap().is_won());
}

#[test]
fn the_table_saves_nodes_and_keeps_to_its_memory() {
    let nodes = |bytes| {
        let prover = Prover::new(Nim::new(&[3, 5, 6], u32::MAX)).with_table();
        let mut prover = prover.limits(Limits::default().memory(bytes));
        assert_eq!(
            prover.try_prove(),
            Ok(recurse(&mut Nim::new(&[3, 5, 6], u32::MAX)))
        );
        prover.stats().nodes
    };
    assert!(nodes(1 << 20) < nodes(5000) && nodes(1 << 20) * 10 < nodes(0));

    let prover = Prover::new(Nim::new(&[9, 10, 12, 15], u32::MAX)).with_table();
    let mut prover = prover.limits(Limits::default().memory(100_000).nodes(300_000));
    let used = allocation_counter::measure(|| drop(prover.try_prove()));
    assert!((20_000..110_000).contains(&used.bytes_max), "{used:?}");
}

#[test]
fn a_stopped_proof_gives_the_game_back() {
    let start = Nim::new(&[7, 8, 9], u32::MAX);
    let mut nim = start.clone();
    let mut prover = Prover::new(&mut nim).limits(Limits::default().nodes(100));
    assert_eq!(prover.try_prove(), Err(Stopped::NodeLimit));
    let cancel = Cancel::new();
    cancel.cancel();
    prover.set_limits(Limits::default().cancel(&cancel));
    assert_eq!(prover.try_prove(), Err(Stopped::Cancelled));
    drop(prover);
    assert_eq!(nim, start);
}

#[test]
fn a_million_deep_on_a_small_stack() {
    let work = || {
        let proof = Prover::new(Nim::new(&[1_000_001], 1)).try_prove().unwrap();
        assert_eq!((proof.is_won(), proof.line().len()), (true, 1_000_001));

        // Here most of the main line comes out of the table.
        let mut prover = Prover::new(Nim::new(&[1_000_000], 2)).with_table();
        let proof = prover.try_prove().unwrap();
        assert!(proof.is_won() && proof.line()[0] == (0, 1));
        assert_eq!(
            proof.line().iter().map(|&(_, take)| take).sum::<u32>(),
            1_000_000
        );
        assert_eq!(prover.stats().max_depth, 1_000_000);
    };
    common::on_a_small_stack(work);
}

#[test]
fn a_wide_node_is_left_at_its_winning_choice() {
    let state = |steps, goal| State {
        steps,
        ours: true,
        goal,
        dead_end: false,
    };
    let mut steps = vec![1; 5000];
    steps[3000] = 2;
    let states = vec![
        state(steps, false),
        state(vec![], false),
        state(vec![], true),
    ];
    let mut prover = Prover::new(Graph {
        states,
        ..Graph::default()
    });
    assert_eq!(prover.try_prove(), Ok(Proof::Won(vec![2])));
    assert_eq!(prover.stats().nodes, 3002);
}

#[test]
fn the_line_runs_to_the_end_if_the_table_forgets_and_the_game_learns() {
    let random = &mut Random::new(1);
    for _ in 0..300 {
        let state = |at| State {
            steps: Vec::from_iter((0..3).map(|_| 1 + random.below(5))),
            ours: random.below(2) == 0,
            goal: at > 20 && random.below(4) == 0,
            dead_end: false,
        };
        let mut game = Graph {
            states: Vec::from_iter((0..30).map(state)),
            reorders: true,
            ..Graph::default()
        };
        let limits = Limits::default().memory(200 + random.below(2000));
        let mut prover = Prover::new(game.clone()).with_table().limits(limits);
        let proof = prover.try_prove().unwrap();
        proof.line().iter().for_each(|step| game.apply(step));
        let rest = recurse(&mut game);
        assert_eq!((rest.is_won(), rest.line()), (proof.is_won(), &[][..]));
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    let state =
        (vec(1..5_usize, 0..5), any::<bool>(), 0..12).prop_map(|(steps, ours, kind)| State {
            steps,
            ours,
            goal: kind < 3,
            dead_end: kind == 0,
        });
    vec(state, 1..25).prop_map(|states| Graph {
        states,
        ..Graph::default()
    })
}

proptest! {
    #![proptest_config(common::seeded(1000))]

    #[test]
    fn proofs_are_those_of_recursion(mut game in graphs()) {
        let expected = Ok(recurse(&mut game));
        prop_assert_eq!(&Prover::new(&mut game).try_prove(), &expected);
        let mut prover = Prover::new(&mut game).with_table();
        prop_assert_eq!(&prover.try_prove(), &expected);
        prop_assert_eq!(&prover.try_prove(), &expected);
        prop_assert_eq!(prover.into_problem().at, 0);
    }

    #[test]
    fn a_proof_can_stop_at_every_node(mut game in graphs()) {
        let expected = recurse(&mut game);
        let mut prover = Prover::new(game).with_table();
        let proof = loop {
            prover.set_limits(Limits::default().nodes(1));
            if let Ok(proof) = prover.try_prove() {
                break proof;
            }
        };
        prop_assert_eq!(proof.is_won(), expected.is_won());
prop_assert!(expected.line().starts_with(proof.line()));
prop_assert_eq!(prover.into_problem().at, 0);
    }

    #[test]
    fn a_game_learns_only_true_results(mut game in graphs(), nodes in 0..40_u64) {
        let mut prover = Prover::new(&mut game).with_table().limits(Limits::default().nodes(nodes));
        let (proof, entered) = (prover.try_prove(), prover.stats().nodes);
        drop(prover);
        prop_assert!(proof.is_err() || game.learnt.len() as u64 == entered);
        for (at, won) in game.learnt.clone() {
            game.at = at;
            prop_assert_eq!(recurse(&mut game).is_won(), won);
        }
    }
}
