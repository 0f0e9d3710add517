//! Bad problems, and the check of a tour.

use backtrack::KnightTour;
use backtrack::knight::{Error, Square, Tour};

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
            (8192, 8193),
            (usize::MAX, 2),
            (1, KnightTour::MAX_SQUARES + 1),
        ] {
            assert_eq!(
                KnightTour::new(rows, cols).err(),
                Some(Error::TooLarge { rows, cols })
            );
        }
        assert_eq!(KnightTour::new(0, usize::MAX).err(), Some(Error::NoSquares));
        assert!(KnightTour::new(8192, 8192).is_ok());
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn bad_options_name_the_square() {
    let at = Square::new;
    let off = |row, col| Error::OffBoard {
        square: at(row, col),
        rows: 5,
        cols: 6,
    };
    let holed = || board(5, 6).without([(1, 1), (1, 1)]).unwrap();
    for (result, error) in [
        (board(5, 6).start((5, 0)), off(5, 0)),
        (board(5, 6).end((0, 6)), off(0, 6)),
        (board(5, 6).without([(usize::MAX, 0)]), off(usize::MAX, 0)),
        (holed().start((1, 1)), Error::Removed { square: at(1, 1) }),
        (holed().end((1, 1)), Error::Removed { square: at(1, 1) }),
        (
            from(5, 6, (1, 1)).without([(1, 1)]),
            Error::Removed { square: at(1, 1) },
        ),
        (board(1, 1).without([(0, 0)]), Error::NoSquares),
        (
            board(5, 6).begun([(0, 0), (1, 1)]),
            Error::NotAMove {
                from: at(0, 0),
                to: at(1, 1),
            },
        ),
        (
            board(5, 6).begun([(0, 0), (1, 2)].into_iter().cycle()),
            Error::Repeated { square: at(0, 0) },
        ),
    ] {
        assert_eq!(result.err(), Some(error));
    }
}

#[test]
fn check_finds_each_kind_of_fault() {
    let tour: Vec<_> = board(5, 5).find_one().unwrap().squares().collect();
    let (first, last) = (tour[0], tour[24]);
    let check =
        |problem: KnightTour, squares: &[Square]| problem.check(squares.iter().copied()).err();
    assert_eq!(check(board(5, 5).end(last).unwrap(), &tour), None);
    assert_eq!(
        check(board(5, 5), &[]),
        Some(Error::Incomplete {
            visited: 0,
            squares: 25
        })
    );
    assert_eq!(
        check(board(5, 6), &tour),
        Some(Error::Incomplete {
            visited: 25,
            squares: 30
        })
    );
    assert_eq!(
        check(board(5, 5).closed(), &tour),
        Some(Error::NotClosed { first, last })
    );
    assert!(matches!(
        check(board(4, 5), &tour),
        Some(Error::OffBoard { .. })
    ));
    assert_eq!(
        check(board(5, 5), &[first, tour[2]]),
        Some(Error::NotAMove {
            from: first,
            to: tour[2]
        })
    );
    assert_eq!(
        check(board(5, 5), &[&tour[..], &[tour[23]]].concat()),
        Some(Error::Repeated { square: tour[23] })
    );
    assert_eq!(
        check(board(5, 5).without([last]).unwrap(), &tour),
        Some(Error::Removed { square: last })
    );
    assert_eq!(
        check(board(5, 5).start(last).unwrap(), &tour),
        Some(Error::WrongSquare {
            step: 1,
            expected: last,
            found: first
        })
    );
    assert_eq!(
        check(board(5, 5).end(first).unwrap(), &tour),
        Some(Error::WrongSquare {
            step: 25,
            expected: first,
            found: last
        })
    );
}
