//! Bad problems, and the check of a tour.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use backtrack::knight::{Error, Order, ParseError, Square, Tour};
use backtrack::{Checker, KnightTour, Search};

use crate::{board, from};

#[test]
fn problems_and_tours_can_go_to_other_threads() {
    fn shared<T: Clone + Send + Sync + 'static>(value: T) -> T {
        std::thread::spawn(move || value.clone()).join().unwrap()
    }
    let tour: Tour = shared(shared(board(5, 6)).find_one().unwrap());
    assert_eq!((tour.rows(), tour.cols(), tour.squares().len()), (5, 6, 30));
}

#[test]
fn sizes_are_refused_before_anything_is_allocated() {
    let allocations = allocation_counter::measure(|| {
        for (rows, cols) in [
            (4096, 8193),
            (usize::MAX, 2),
            (1, KnightTour::MAX_SQUARES + 1),
        ] {
            assert!(matches!(
                KnightTour::new(rows, cols),
                Err(Error::TooLarge { rows: r, cols: c, .. }) if (r, c) == (rows, cols)
            ));
        }
        assert_eq!(KnightTour::new(0, usize::MAX).err(), Some(Error::NoSquares));
        assert!(KnightTour::new(4096, 8192).is_ok());
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn bad_options_name_the_square() {
    let off = |square| format!("{square} is off the 5x6 board (rows and columns count from 0)");
    let removed = "(1,1) cannot be both removed and visited";
    let holed = || board(5, 6).without([(1, 1), (1, 1)]).unwrap();
    for (result, message) in [
        (board(5, 6).start((5, 0)), &*off(Square::new(5, 0))),
        (board(5, 6).end((0, 6)), &off(Square::new(0, 6))),
        (
            board(5, 6).without([(usize::MAX, 0)]),
            &off(Square::new(usize::MAX, 0)),
        ),
        (holed().start((1, 1)), removed),
        (holed().end((1, 1)), removed),
        (from(5, 6, (1, 1)).without([(1, 1)]), removed),
        (board(1, 1).without([(0, 0)]), "the board has no squares"),
        (
            board(5, 6).begun([(0, 0), (1, 1)]),
            "(0,0) to (1,1) is not a knight's move",
        ),
        (
            board(5, 6).begun([(0, 0), (1, 2)].into_iter().cycle()),
            "(0,0) is visited twice",
        ),
    ] {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
}

#[test]
fn check_finds_each_kind_of_fault() {
    let tour: Vec<_> = board(5, 5).find_one().unwrap().squares().collect();
    let (first, last) = (tour[0], tour[24]);
    let fault =
        |problem: KnightTour, squares: &[Square]| problem.check(squares).unwrap_err().to_string();
    assert_eq!(board(5, 5).end(last).unwrap().check(&tour), Ok(()));
    assert_eq!(
        fault(board(5, 5), &[]),
        "the tour visits only 0 of 25 squares"
    );
    assert_eq!(
        fault(board(5, 6), &tour),
        "the tour visits only 25 of 30 squares"
    );
    assert_eq!(
        fault(board(5, 5).closed(), &tour),
        format!("the tour does not close: no move is left from {last} to {first}")
    );
    assert!(matches!(
        board(4, 5).check(&tour),
        Err(Error::OffBoard { .. })
    ));
    assert_eq!(
        fault(board(5, 5), &[first, tour[2]]),
        format!("{first} to {} is not a knight's move", tour[2])
    );
    assert_eq!(
        fault(board(5, 5), &[&tour[..], &[tour[23]]].concat()),
        format!("{} is visited twice", tour[23])
    );
    assert_eq!(
        fault(board(5, 5).without([last]).unwrap(), &tour),
        format!("{last} cannot be both removed and visited")
    );
    assert_eq!(
        fault(board(5, 5).start(last).unwrap(), &tour),
        format!("step 1 must be on {last}, not {first}")
    );
    assert_eq!(
        fault(board(5, 5).end(first).unwrap(), &tour),
        format!("step 25 must be on {first}, not {last}")
    );
}

#[test]
fn a_square_converts_to_and_from_a_pair() {
    let square = Square::from((2, 3));
    assert_eq!((square.row(), square.col()), (2, 3));
    assert_eq!(<(usize, usize)>::from(square), (2, 3));
}

#[test]
fn a_square_is_read_as_it_prints() {
    let square = Square::new(3, 14);
    assert_eq!(format!("{square:>8}"), "  (3,14)");
    for text in ["(3,14)", "3,14", " ( 3 , 14 ) "] {
        assert_eq!(text.parse(), Ok(square));
    }
    let too_large = format!("{}0,0", usize::MAX);
    for text in [
        "", "3", "3,", "3,4,5", "-1,0", "(3,4", "3,4)", "((3,4))", &too_large,
    ] {
        assert_eq!(text.parse::<Square>(), Err(ParseError::Square), "{text}");
    }
}

#[test]
fn equal_problems_and_tours_hash_alike() {
    let hasher = RandomState::new();
    let mut used = board(5, 6);
    assert!((&mut used).solutions().next().is_some());
    assert_eq!(hasher.hash_one(used), hasher.hash_one(board(5, 6)));

    let problems = [board(5, 6), from(5, 6, (0, 0)), from(5, 6, (2, 2))];
    let tours = HashSet::from(problems.map(|problem| problem.find_one().unwrap()));
    assert_eq!(tours.len(), 2);
}

#[test]
fn an_order_is_read_as_it_prints() {
    for order in [Order::FewestExits, Order::Fixed] {
        assert_eq!(order.to_string().parse(), Ok(order));
    }
    assert_eq!("FIXED".parse(), Ok(Order::Fixed));
    assert_eq!("best".parse::<Order>(), Err(ParseError::Order));
}

#[test]
fn equality_sees_options_and_moves_but_not_what_was_undone() {
    let mut moved = board(5, 6);
    moved.apply(&Square::new(0, 0));
    for other in [
        moved.clone(),
        board(6, 5),
        board(5, 6).closed(),
        board(5, 6).order(Order::Fixed),
        from(5, 6, (0, 0)),
    ] {
        assert_ne!(other, board(5, 6));
    }
    moved.undo(&Square::new(0, 0), ());
    assert_eq!(moved, board(5, 6));

    let mut other = moved.clone();
    moved.apply(&Square::new(9, 9));
    other.apply(&Square::new(8, 8));
    assert_ne!(moved, other);
}

#[test]
fn the_checker_passes_every_kind_of_problem() {
    for (problem, tours) in [
        (board(3, 4), 16),
        (board(3, 10).closed(), 16),
        (from(5, 5, (2, 2)).order(Order::Fixed), 64),
        ("1 . ./. # ./. 2 E".parse().unwrap(), 0),
        ("1 . ./. # ./. 2 .".parse().unwrap(), 1),
    ] {
        assert_eq!(Checker::new(problem).run().unwrap().solutions, tours);
    }
}
