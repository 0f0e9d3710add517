//! Limits, and questions that cannot be answered.

use std::time::Duration;

use backtrack::go::life::{Error, Reader, Verdict};
use backtrack::go::{Color, Point};
use backtrack::{Cancel, GoBoard, Limits, Stopped};
use common::go::Problem;

use super::{problem, read};

/// The carpenter's square, with no room outside.
fn square() -> Problem {
    problem("....X./..OOX./.O.OX./.OOXX./XXXX../......", "C5", true)
}

#[test]
fn every_stop_is_an_error() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, stopped) in [
        (Limits::default().time(Duration::ZERO), Stopped::TimeLimit),
        (Limits::default().cancel(&cancel), Stopped::Cancelled),
        (Limits::default().nodes(0), Stopped::NodeLimit),
        (Limits::default().nodes(20), Stopped::NodeLimit),
        (Limits::default().depth(1), Stopped::DepthLimit),
    ] {
        let reader = Reader::new().limits(limits);
        assert_eq!(
            square().try_read_life(&reader),
            Err(Error::Stopped(stopped))
        );
    }
}

#[test]
fn the_tables_keep_to_the_memory() {
    let hard = problem(
        "......X./......X./..OOOOX./..OXXXX./.OOX..../XXXX..../........",
        "C5",
        true,
    );
    let bytes_used = |bytes| {
        let reader = Reader::new()
            .effort(20_000)
            .limits(Limits::default().memory(bytes));
        allocation_counter::measure(|| drop(read(&hard, &reader))).bytes_max
    };
    assert!(bytes_used(100_000) < 300_000 && bytes_used(1 << 30) > 300_000);
}

#[test]
fn full_tables_cost_nodes_but_not_the_verdict() {
    let whole = read(&square(), &Reader::new());
    let cramped = read(
        &square(),
        &Reader::new().limits(Limits::default().memory(0)),
    );
    assert_eq!(cramped.verdict(), whole.verdict());
    assert!(cramped.is_proof() && cramped.nodes() > whole.nodes());
}

#[test]
fn a_target_or_a_region_that_is_not_there_is_refused() {
    let Problem { board, target } = square();
    let far = Point::new(40, 0);
    assert_eq!(Reader::new().kill(&board, far), Err(Error::OffBoard(far)));
    assert_eq!(
        Reader::new().live(&board, Point::new(0, 0)),
        Err(Error::Empty)
    );
    assert_eq!(
        Reader::new().region([far]).kill(&board, target),
        Err(Error::OffBoard(far))
    );
}

#[test]
fn a_region_has_at_most_62_points() {
    let mut board = GoBoard::new(52, 52).unwrap();
    let corner = Point::new(0, 0);
    board.set_up([(corner, Color::White)]).unwrap();
    let ask = |points| {
        let reader = Reader::new().region(board.points().skip(1).take(points));
        reader
            .limits(Limits::default().nodes(1000))
            .live(&board, corner)
            .err()
    };
    assert_ne!(ask(62), Some(Error::RegionTooLarge));
    assert_eq!(ask(63), Some(Error::RegionTooLarge));
}

#[test]
fn a_huge_living_group_needs_no_region() {
    let mut board = GoBoard::new(52, 52).unwrap();
    let stones = board
        .points()
        .filter(|point| point.row() % 2 == 1 || point.col() % 2 == 1);
    board
        .set_up(stones.map(|point| (point, Color::Black)))
        .unwrap();
    let reading = read(
        &Problem::new(&board, Point::new(1, 1), true),
        &Reader::new(),
    );
    assert_eq!(
        (reading.verdict(), reading.is_proof()),
        (Verdict::Fails, true)
    );
}

#[test]
fn all_the_chains_of_a_crowded_board_share_one_node_limit() {
    let mut board = GoBoard::new(52, 52).unwrap();
    let points = board
        .points()
        .filter(|at| at.row() % 2 == 0 && at.col() % 2 == 0);
    board
        .set_up(points.zip([Color::Black, Color::White].into_iter().cycle()))
        .unwrap();
    // No one chain takes so many.
    let reader = Reader::new()
        .effort(0)
        .limits(Limits::default().nodes(3000));
    assert_eq!(reader.solve(&board), Err(Stopped::NodeLimit.into()));
}

#[test]
fn any_stone_of_a_random_game_gets_lines_that_can_be_played() {
    let reader = Reader::new()
        .effort(300)
        .limits(Limits::default().nodes(3000));
    let mut answered = 0;
    for (seed, side) in (0..).zip([2, 3, 4, 5, 7, 9, 9, 13]) {
        let mut board = GoBoard::new(side, side).unwrap();
        for point in common::go::random_game(side, side * side * 3 / 4, seed) {
            board.play(point).unwrap();
        }
        for (index, chain) in board.chains().enumerate().take(8) {
            let problem = Problem::new(&board, chain.stones().next().unwrap(), index % 2 == 0);
            match problem.try_read_life(&reader) {
                Ok(first) => {
                    assert_eq!(read(&problem, &reader), first);
                    answered += 1;
                }
                Err(error) => assert_eq!(error, Error::Stopped(Stopped::NodeLimit)),
            }
        }
    }
    assert!(answered > 25, "{answered}");
}
