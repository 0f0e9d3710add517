//! The examples that are problems of their own, run as a user runs them.

mod cover;
mod remarks;
mod sudoku;

use std::collections::HashSet;
use std::fs;

use common::{answer, refusal, run, scratch};

#[test]
fn golomb_finds_the_published_lengths() {
    for (marks, length) in [(1, 0), (2, 1), (4, 6), (8, 34), (9, 44), (10, 55)] {
        let output = answer("golomb", &[&marks.to_string()]);
        let numbers: Vec<u32> = output
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect();
        let places = &numbers[1..];
        let distances: HashSet<_> = (0..marks)
            .flat_map(|a| (0..a).map(move |b| places[a] - places[b]))
            .collect();
        assert_eq!(
            (numbers[0], places[marks - 1], distances.len()),
            (length, length, marks * (marks - 1) / 2)
        );
    }
}

#[test]
fn golomb_stops_or_refuses() {
    let ran = run("golomb", &["14", "--seconds", "0.01"]);
    assert_eq!((ran.status, ran.out.as_str()), (3, ""));
    for marks in ["0", "15", "-1", "ten"] {
        refusal("golomb", &[marks]);
    }
}

#[test]
fn fifteen_puzzle_solves_korfs_positions_in_the_fewest_moves() {
    for (position, fewest) in [
        ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45),
        ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42),
    ] {
        let numbers = |text: &str| {
            text.split_whitespace()
                .map(|word| word.parse().unwrap())
                .collect::<Vec<usize>>()
        };
        let (mut tiles, output) = (
            numbers(position),
            numbers(&answer("fifteen_puzzle", &[position])),
        );
        assert_eq!((output[0], output.len() - 1), (fewest, fewest));
        for &tile in &output[1..] {
            let [from, gap] =
                [tile, 0].map(|wanted| tiles.iter().position(|&tile| tile == wanted).unwrap());
            assert_eq!(
                (from / 4).abs_diff(gap / 4) + (from % 4).abs_diff(gap % 4),
                1
            );
            tiles.swap(from, gap);
        }
        assert!(tiles.is_sorted());
    }
    assert_eq!(
        answer(
            "fifteen_puzzle",
            &["--gap-last", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"]
        ),
        "1\n15\n"
    );
}

#[test]
#[ignore = "takes several seconds"]
fn fifteen_puzzle_solves_korfs_first_position() {
    assert!(
        answer("fifteen_puzzle", &["14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"]).starts_with("57\n")
    );
}

#[test]
fn fifteen_puzzle_gives_one_answer_whatever_the_threads_and_stops() {
    let position = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15";
    let expected = answer("fifteen_puzzle", &[position, "--threads", "1"]);
    assert_eq!(
        answer("fifteen_puzzle", &[position, "--threads", "3"]),
        expected
    );

    let file = scratch("fifteen-puzzle").join("search.json");
    let saving = |position, seconds| {
        [
            position,
            "--checkpoint",
            file.to_str().unwrap(),
            "--seconds",
            seconds,
        ]
    };
    let first = run("fifteen_puzzle", &saving(position, "0"));
    assert_eq!(
        (first.status, first.out.as_str(), file.exists()),
        (3, "", true)
    );
    // Ever longer runs, so that the search ends however slow the machine is.
    let limits = ["0.001", "0.002", "0.004", "0.008", "0.016", "0.032", "100"];
    let mut runs =
        (limits.into_iter()).map(|limit| run("fifteen_puzzle", &saving(position, limit)));
    assert_eq!(runs.find(|ran| ran.status != 3).unwrap().out, expected);
    assert_eq!(answer("fifteen_puzzle", &saving(position, "100")), expected);

    fs::write(&file, include_str!("../fixtures/fifteen-puzzle-v1.json")).unwrap();
    assert_eq!(answer("fifteen_puzzle", &saving(position, "100")), expected);

    let other = "0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15";
    assert!(refusal("fifteen_puzzle", &saving(other, "100")).contains("the checkpoint is for"));
    assert!(refusal("fifteen_puzzle", &[position, "--threads", "0"]).contains("--threads"));
}

#[test]
fn fifteen_puzzle_refuses_what_cannot_be_solved() {
    assert!(
        answer("fifteen_puzzle", &["0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15"]).starts_with("none")
    );
    assert!(
        answer(
            "fifteen_puzzle",
            &["--gap-last", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"]
        )
        .starts_with("none")
    );
    assert!(
        refusal("fifteen_puzzle", &["0 1 1 3 4 5 6 7 8 9 10 11 12 13 14 15"])
            .contains("2 is missing")
    );
    assert!(refusal("fifteen_puzzle", &["1", "2"]).contains("not 2"));
}

#[test]
fn pentominoes_counts_the_published_tilings() {
    let picture = scratch("pentominoes").join("tiling.svg");
    let output = answer(
        "pentominoes",
        &["6", "10", "--svg", picture.to_str().unwrap()],
    );
    assert!(output.starts_with("2339\n") && output.lines().skip(1).map(str::len).eq([10; 6]));
    assert!(
        "FILNPTUVWXYZ"
            .chars()
            .all(|piece| output.matches(piece).count() == 5)
    );
    assert_eq!(
        fs::read_to_string(picture)
            .unwrap()
            .matches("<rect")
            .count(),
        60
    );
    for threads in ["1", "3"] {
        assert!(answer("pentominoes", &["4", "15", "--threads", threads]).starts_with("368\n"));
    }
    assert!(answer("pentominoes", &["20", "3", "--parallel"]).starts_with("2\n"));
    assert_eq!(answer("pentominoes", &["2", "30"]), "0\n");
    for size in ["3x20", "3×20", "3 X 20", "3"] {
        let output = answer("pentominoes", &[size]);
        assert!(output.lines().map(str::len).eq([1, 20, 20, 20]), "{size}");
    }
    for size in ["0", "7", "8x8"] {
        assert!(refusal("pentominoes", &[size]).contains("60 squares"));
    }
    assert!(answer("pentominoes", &["--estimate"]).starts_with("nodes: "));
    assert!(refusal("pentominoes", &["8", "8"]).contains("60 squares"));
}

#[test]
fn each_has_help() {
    for example in [
        "exact_cover",
        "sudoku",
        "golomb",
        "fifteen_puzzle",
        "pentominoes",
    ] {
        assert!(answer(example, &["--help"]).contains(&format!("Usage: {example}")));
    }
}
