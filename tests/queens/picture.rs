//! Boards as text and as SVG.

use backtrack::queens::{BlockedBoard, Error};
use backtrack::{NQueens, Search};

/// Where each shape of the path with this fill starts, in squares, as `(row, column)`.
fn shapes(svg: &str, fill: &str) -> Vec<(usize, usize)> {
    let path = svg.lines().find(|line| line.contains(fill)).unwrap();
    let start = |shape: &str| {
        let mut numbers = shape.split(|mark: char| !mark.is_ascii_digit());
        let mut next = || numbers.next().unwrap().parse::<usize>().unwrap() / 20;
        let (col, row) = (next(), next());
        (row, col)
    };
    path.split('M').skip(1).map(start).collect()
}

#[test]
fn a_partly_filled_board_is_printed_and_drawn() {
    let mut board = NQueens::new(4).unwrap();
    board.apply(&1);
    board.apply(&3);
    assert_eq!(board.to_string(), "* Q * *\n* * * Q\n* * * *\n* * * *");
    assert_eq!(
        shapes(&board.to_svg().unwrap(), "#1b1b1f"),
        [(0, 1), (1, 3)]
    );
}

#[test]
fn blocked_squares_are_drawn_in_runs() {
    let svg = ".Q../##.#/..../...."
        .parse::<BlockedBoard>()
        .unwrap()
        .to_svg();
    assert_eq!(shapes(&svg, "#5c6470"), [(1, 0), (1, 3)]);
    assert_eq!(shapes(&svg, "#1b1b1f"), [(0, 1)]);
    assert!(svg.contains("M0 20h40v20H0z"));
}

#[test]
fn pictures_stay_small_at_every_size() {
    assert_eq!(NQueens::new(0).unwrap().to_string(), "");
    let max = NQueens::MAX_DRAWN_SIZE;
    let columns = NQueens::new(max).unwrap().find_one().unwrap();
    assert!(
        NQueens::from_columns(&columns)
            .unwrap()
            .to_svg()
            .unwrap()
            .len()
            < 200 * max
    );

    let mut board = NQueens::new(max + 1).unwrap();
    board.apply(&7);
    assert!(matches!(
        board.to_svg(),
        Err(Error::TooLargeToDraw { size, max: limit, .. }) if (size, limit) == (max + 1, max)
    ));
    assert_eq!(
        board.to_string(),
        "10001x10001 board with queens in columns [7]"
    );
}
