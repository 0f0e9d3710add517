//! The search: its counts, its order and its pruning.

use backtrack::knight::{Order, Square};
use backtrack::{KnightTour, Limits, Search, Solver};
use common::knight::plain::{At, Plain, pairs, squares};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{board, from};

/// Directed open tours from all squares (OEIS A165134, A169696, A079137, A083386).
const OPEN: [(usize, usize, usize); 20] = [
    (1, 1, 1),
    (1, 5, 0),
    (2, 2, 0),
    (2, 9, 0),
    (3, 3, 0),
    (3, 4, 16),
    (3, 5, 0),
    (3, 6, 0),
    (3, 7, 104),
    (3, 8, 792),
    (3, 9, 1120),
    (3, 10, 6096),
    (3, 11, 21_344),
    (4, 4, 0),
    (4, 5, 164),
    (4, 6, 1488),
    (4, 7, 12_756),
    (4, 8, 62_176),
    (5, 5, 1728),
    (5, 6, 37_568),
];

/// Undirected closed tours (OEIS A070030, A175855, A001230).
const CLOSED: [(usize, usize, usize); 7] = [
    (3, 10, 16),
    (3, 12, 176),
    (3, 14, 1536),
    (3, 16, 15_424),
    (5, 6, 8),
    (5, 8, 44_202),
    (6, 6, 9862),
];

fn count(problem: KnightTour) -> usize {
    problem.order(Order::Fixed).solutions().count()
}

#[test]
fn counts_are_the_published_ones() {
    for (rows, cols, tours) in OPEN {
        assert_eq!(count(board(rows, cols)), tours, "{rows}x{cols}");
        assert_eq!(
            board(cols, rows).solutions().count(),
            tours,
            "{cols}x{rows}"
        );
    }
    for (rows, cols, tours) in CLOSED {
        assert_eq!(count(board(rows, cols).closed()), tours, "{rows}x{cols}");
    }
    assert_eq!(count(from(5, 5, (0, 0))), 304);
    assert_eq!(count(from(5, 6, (0, 0))), 4542);
}

#[test]
fn a_cycle_counts_once_from_any_start() {
    for start in squares(6, 5) {
        assert_eq!(from(6, 5, start).closed().solutions().count(), 8);
    }
}

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn counts_match_the_outside_tables() {
    for (file, column, most) in [
        (
            "knight/open.tsv",
            "directed_paths_incl_reentrant",
            2_500_000,
        ),
        ("knight/closed.tsv", "undirected_closed", 150_000),
    ] {
        for row in common::table(file) {
            let tours: u64 = row[column].parse().unwrap();
            let problem = board(row["rows"].parse().unwrap(), row["cols"].parse().unwrap());
            let problem = if file.contains("closed") {
                problem.closed()
            } else {
                problem
            };
            if tours <= most {
                assert_eq!(count(problem) as u64, tours, "{row:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn every_start_matches_the_outside_table() {
    for row in common::table("knight/per_start.tsv") {
        let (rows, cols) = (row["rows"].parse().unwrap(), row["cols"].parse().unwrap());
        for (start, tours) in squares(rows, cols).zip(row["counts_row_major"].split([',', '/'])) {
            let (problem, tours) = (from(rows, cols, start), tours.parse::<usize>().unwrap());
            assert_eq!(
                problem.find_one().is_ok(),
                tours > 0,
                "{rows}x{cols} {start:?}"
            );
            if tours < 60_000 {
                assert_eq!(count(problem), tours, "{rows}x{cols} {start:?}");
            }
        }
    }
}

#[test]
fn the_fixed_order_gives_the_textbooks_first_tour() {
    let mut solutions = from(5, 5, (0, 0)).order(Order::Fixed).solutions();
    let expected = "   1  18  11   6   3\n  10   5   2  17  12\n  19  22  13   4   7\n  14   9  24  21  16\n  23  20  15   8  25";
    assert_eq!(solutions.next_ref().unwrap().state().to_string(), expected);
}

#[test]
fn the_first_tour_needs_no_backtracking() {
    let chessboard = squares(8, 8).map(|start| (8, 8, start));
    let stalls = [41, 52, 59, 60, 66, 74, 248, 318].map(|side| (side, side, (0, 0)));
    for (rows, cols, start) in chessboard
        .chain(stalls)
        .chain([(3, 99, (1, 41)), (70, 4, (9, 3))])
    {
        let limits = Limits::default().nodes((rows * cols + 1) as u64);
        let mut solver = Solver::new(from(rows, cols, start)).limits(limits);
        let tour = pairs(solver.try_next().unwrap().unwrap().path().to_vec());
        assert!(Plain::new(rows, cols, Some(start), false).accepts(&tour));
    }
}

#[test]
fn the_first_solution_is_the_constructed_tour() {
    let ending = board(9, 7).end((4, 4)).unwrap();
    let closed = squares(6, 7).map(|start| from(6, 7, start).closed());
    for problem in closed.chain([
        board(20, 21),
        board(20, 21).closed(),
        ending,
        board(8, 8).end((3, 3)).unwrap().closed(),
    ]) {
        let tour: Vec<_> = problem.find_one().unwrap().squares().collect();
        assert_eq!(problem.solutions().next(), Some(tour));
    }
}

#[test]
fn pruning_leaves_few_nodes() {
    let mut solutions = from(5, 5, (0, 0)).solutions();
    assert_eq!(solutions.by_ref().count(), 304);
    // The unpruned tree has 1,735,079.
    assert!(solutions.stats().nodes <= 5084, "{:?}", solutions.stats());
}

#[test]
fn the_unpruned_search_lists_each_cycle_once_and_survives_illegal_moves() {
    let cycles = |problem: KnightTour| problem.unpruned().solutions().count();
    assert_eq!(cycles(board(3, 10).closed()), 16);

    let mut search = from(3, 4, (1, 0)).unpruned();
    let strays = [(1, 0), (1, 1), (usize::MAX, 2), (0, 2)].map(Square::from);
    for square in &strays {
        search.apply(square);
        assert!(search.is_dead_end() && search.path().len() == 1);
    }
    strays
        .iter()
        .rev()
        .for_each(|square| search.undo(square, ()));
    assert_eq!(search.solutions().count(), 4);
}

#[test]
fn nodes_and_solutions_allocate_nothing() {
    let mut solutions = from(5, 6, (0, 0)).solutions();
    assert!(solutions.nth(1000).is_some());
    let allocations = allocation_counter::measure(|| {
        for _ in 0..3000 {
            assert!(solutions.next_ref().is_some());
        }
    });
    // The engine's stack of choices may still grow.
    assert!(allocations.count_total <= 2, "{allocations:?}");
}

#[test]
fn a_borrowed_problem_is_restored() {
    let mut problem = from(5, 6, (2, 2)).closed();
    let before = problem.to_string();
    assert!((&mut problem).solutions().nth(3).is_some());
    assert_eq!(problem.to_string(), before);
    assert_eq!(problem.solutions().count(), 8);
}

#[test]
fn an_illegal_move_is_a_dead_end_that_can_be_taken_back() {
    let mut problem = from(5, 5, (0, 0));
    problem.apply(&Square::new(0, 0));
    for square in [(0, 0), (1, 1), (9, 9), (usize::MAX, 2)].map(Square::from) {
        problem.apply(&square);
        assert!(problem.is_dead_end() && problem.find_one().is_err());
        problem.undo(&square, ());
    }
    assert_eq!(problem.solutions().count(), 304);
}

/// Small boards with a few squares removed, and any mixture of conditions.
pub(crate) fn small_puzzles() -> impl Strategy<Value = Plain> {
    let picks = |most| prop::collection::vec(any::<Index>(), 0..=most);
    let sizes = vec![
        (1, 1),
        (2, 3),
        (3, 3),
        (3, 4),
        (4, 3),
        (4, 4),
        (3, 5),
        (6, 3),
        (3, 7),
        (4, 5),
        (5, 4),
    ];
    let parts = (
        prop::sample::select(sizes),
        picks(3),
        picks(4),
        picks(1),
        any::<bool>(),
    );
    parts.prop_map(|((rows, cols), removed, begun, end, closed)| {
        let mut plain = Plain::new(rows, cols, None, closed);
        let pick = |index: &Index, among: Vec<At>| (!among.is_empty()).then(|| *index.get(&among));
        for index in removed.iter().take(rows * cols - 1) {
            plain.removed.extend(pick(index, plain.free().collect()));
        }
        for index in begun.iter().skip(1) {
            let next = match plain.begun.last() {
                Some(&at) => plain
                    .moves(at)
                    .filter(|to| !plain.begun.contains(to))
                    .collect(),
                None => plain.free().collect(),
            };
            plain.begun.extend(pick(index, next));
        }
        plain.end = end
            .first()
            .and_then(|index| pick(index, plain.free().collect()));
        plain
    })
}

fn assert_agrees(plain: &Plain) -> Vec<Vec<At>> {
    let (problem, expected) = (plain.problem(), plain.tours());
    let list = |order| {
        problem
            .clone()
            .order(order)
            .solutions()
            .map(pairs)
            .collect::<Vec<_>>()
    };
    assert_eq!(list(Order::Fixed), expected, "{plain:?}");
    let (mut listed, mut sorted) = (list(Order::FewestExits), expected.clone());
    listed.sort();
    sorted.sort();
    assert_eq!(listed, sorted, "{plain:?}");
    let unpruned = |order| {
        let solutions = problem.clone().order(order).unpruned().solutions();
        Vec::from_iter(solutions.map_ref(|found| pairs(found.state().path())))
    };
    if plain.free().count() <= 18 {
        assert_eq!(unpruned(Order::Fixed), expected, "{plain:?}");
        listed = unpruned(Order::FewestExits);
        listed.sort();
        assert_eq!(listed, sorted, "{plain:?}");
    }
    match problem.find_one() {
        Ok(tour) => assert!(plain.accepts(&pairs(tour.squares())), "{plain:?}"),
        Err(reason) => assert!(expected.is_empty(), "{plain:?}: {reason}"),
    }
    expected
}

proptest! {
    #![proptest_config(common::seeded(1500))]

    #[test]
    fn every_mixture_of_conditions_agrees_with_the_unpruned_search(mut plain in small_puzzles(), pick: Index, keep: Index) {
        assert_agrees(&plain);
        // Conditions chosen at random can seldom be met, so also take them from a tour.
        (plain.begun, plain.end) = (Vec::new(), None);
        let tours = if plain.free().count() <= 18 { assert_agrees(&plain) } else { Vec::new() };
        if !tours.is_empty() {
            let tour = pick.get(&tours);
            plain.begun = tour[..keep.index(tour.len() + 1)].to_vec();
            prop_assert!(!assert_agrees(&plain).is_empty());
            plain.end = tour.last().copied();
            prop_assert!(assert_agrees(&plain).contains(tour));
        }
    }
}
