//! The `go_life` example.

use std::fs;

use backtrack::go::sgf::Game;
use common::{answer, refusal, run, scratch};

const THREE: &str = "...OX.\nOOOOX.\nXXXXX.\n......\n";
const STONES: &str = "SZ[6]AW[da][ab:db]AB[ea][eb][ac:ec]";

fn file(test: &str, contents: &str) -> String {
    let path = scratch(&format!("go_life_{test}")).join("problem");
    fs::write(&path, contents).unwrap();
    path.to_str().unwrap().to_owned()
}

fn verdict(arguments: &[&str]) -> String {
    answer("go_life", arguments)
        .lines()
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn the_answer_comes_first_and_then_whether_it_is_proved() {
    let path = file("answer", THREE);
    let out = answer("go_life", &[&path, "--kill", "a3"]);
    assert!(
        out.starts_with("works B4\nproved, in a region of 3 points\n\n   A B C"),
        "{out}"
    );
    assert_eq!(
        verdict(&[&path, "--live", "A3", "--region", "A4:B4,C4"]),
        "works B4"
    );
}

#[test]
fn a_problem_files_marks_ask_the_question() {
    for (marks, flags, colour) in [
        ("MA[ab]PL[W]", &[][..], "White"),
        ("TR[ab:bb][ff]PL[B]", &[], "Black"),
        ("MA[ab]TR[ea];W[ba];B[ff]", &[], "White"),
        (";B[ff];MA[ab];W[ba]", &[], "White"),
        ("MA[ab]PL[W]", &["--kill"], "Black"),
        ("MA[ab];B[ba]", &["--live", "D6"], "White"),
    ] {
        let path = file("marks", &format!("(;{STONES}{marks})"));
        let out = answer("go_life", &[&[&path[..]], flags].concat());
        assert!(
            out.starts_with("works B6\n") && out.contains(colour),
            "{marks}: {out}"
        );
    }
    let path = file("marks", &format!("(;{STONES};B[ba])"));
    assert_eq!(verdict(&[&path, "--live", "D6"]), "fails");
    assert_eq!(verdict(&[&path, "--live", "D6", "--move", "0"]), "works B6");

    let path = file("marks", &format!("(;SZ[2])(;{STONES}(;B[ba])(;B[ff]))"));
    let flags = [&path, "--live", "D6", "--game", "2", "--variation", "2"];
    assert_eq!(verdict(&flags), "works B6");
}

#[test]
fn without_marks_it_finds_the_question_and_takes_only_the_side_from_the_file() {
    for (rest, assumed) in [
        ("", "Black moves first, to kill"),
        ("PL[W]", "White moves first, to save"),
        ("C[Problem 4. White to play.]", "White moves first, to save"),
        ("GN[白先活]", "White moves first, to save"),
        (
            "C[Black to stop White's plan. White to blame.]",
            "Black moves first, to kill",
        ),
        (
            "C[From A to B to C. To play: White]",
            "White moves first, to save",
        ),
        (
            "C[Black wants White to live. Black  to-play]",
            "Black moves first, to kill",
        ),
        ("MA[ab][ea]", "Black moves first, to kill"),
        (";B[aa];W[ba]TR[ba]", "Black moves first, to kill"),
        ("RE[?](;B[aa];W[ba])(;B[ca])", "Black moves first, to kill"),
        ("C[How to begin?]", "Black moves first, to kill"),
        // The answers are wrong, and make no difference.
        (";W[aa];B[ba]", "White moves first, to save"),
        (
            "(;B[ca]C[Correct])(;B[ba]C[Wrong])",
            "Black moves first, to kill",
        ),
    ] {
        let out = answer(
            "go_life",
            &[&file("unmarked", &format!("(;{STONES}{rest})"))],
        );
        assert!(out.starts_with("works B6\n"), "{rest}: {out}");
        assert!(
            out.contains(&format!("\nassumed: {assumed} White D6\n")),
            "{rest}: {out}"
        );
    }
}

#[test]
fn a_diagrams_marked_stones_ask_the_question() {
    for (white, black, first) in [
        ("Q", "X", "works B19"),
        ("O", "Y", "fails"),
        ("P", "Y", "works B19"),
    ] {
        let rows = format!("$$ | . . . O X\n$$ | O {white} O O X\n$$ | X X X X {black}");
        let diagram = format!("$$B Problem Y\n$$   A B C D E\n$$ +-------\n{rows}");
        let flag = if first == "fails" { "--kill" } else { "--live" };
        let out = answer("go_life", &[&file("senseis", &diagram), flag]);
        assert!(out.starts_with(first), "{diagram}: {out}");
    }
}

#[test]
fn a_line_that_is_called_wrong_is_not_checked_as_the_answer() {
    for (answers, unsettled) in [
        ("(;B[aa];W[ba]C[Wrong])(;B[ba])", 0),
        ("(;N[Failure];B[aa];W[ba])(;N[Solution];B[ba])", 0),
        (";B[aa]BM[1];W[ba]", 1),
    ] {
        let path = file("wrong", &format!("(;{STONES}{answers})"));
        let sum =
            format!("problems: 1, refuted answers: 0, second moves: 0, not settled: {unsettled}\n");
        let out = answer("go_life", &[&path, "--check"]);
        assert!(out.ends_with(&sum), "{answers}: {out}");
    }
}

#[test]
fn a_collection_is_checked_for_refuted_answers_and_second_moves() {
    let folder = scratch("go_life_collection");
    let four = "AW[ea][ab:eb]AB[fa][fb][ac:fc]MA[ab]";
    let sound = format!("(;{STONES}(;B[ba]C[Correct])(;B[aa];W[ba]))");
    let wrong = format!("(;{STONES}(;B[ba])(;B[aa];W[ba];B[ff]C[RIGHT]))");
    // Two problems in one game.
    let nested = format!("(;SZ[7](;{four}AB[ba];B[ca])(;{four}AB[ba];B[ff]))");
    // Either of two outside liberties wins this race.
    let twice = "(;SZ[7]AB[ba:bb][ea:ec][cc:dc][dd]AW[ca:cb][ac:bc][bd:cd]MA[ca];B[da]C[Correct])";
    let odd = [
        // No answer, a group that cannot be killed, and a move that leads up to the problem.
        format!("(;{STONES})"),
        "(;SZ[13]AW[ea][ab:eb]AB[fa][fb][ac:fc];B[ba]C[RIGHT])".to_owned(),
        format!("(;{STONES};W[ff];MA[ab]PL[B](;B[ba]C[RIGHT])(;B[aa]))"),
        // The stone is taken in a ko, which counts as its death.
        "(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc]MA[bb];B[cb]C[RIGHT])".to_owned(),
    ]
    .concat();
    for (name, text) in [
        ("a.sgf", &format!("{sound}{wrong}")[..]),
        ("b.SGF", twice),
        ("c.sgf", &nested),
        ("d.sgf", &odd),
        ("notes.txt", "not a problem"),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let folder = folder.to_str().unwrap();
    let out = answer("go_life", &[folder, "--check"]);
    let lines: Vec<_> = out
        .lines()
        .map(|line| line.strip_prefix(folder).map_or(line, |rest| &rest[1..]))
        .collect();
    assert_eq!(
        lines,
        [
            "a.sgf, game 2: refuted: after A6 and B6, White D6 lives (proved)",
            "a.sgf, game 2: second move: after B6, White D6 dies (proved)",
            "b.SGF: second move: after D6, White C7 dies (proved)",
            "c.sgf, problem 2: refuted: after F2 and C7, White A6 lives (proved)",
            "c.sgf, problem 2: second move: after C7, White A6 dies (proved)",
            "d.sgf, game 1: not settled: there is no answer to check",
            "d.sgf, game 2: refuted: after B13 and C13, White B12 lives (a guess, as the problem may be about other stones)",
            "problems: 9, refuted answers: 3, second moves: 3, not settled: 1",
        ]
    );

    // One bad file does not hide what the others have.
    let ran = run(
        "go_life",
        &[
            &format!("{folder}/notes.txt"),
            &format!("{folder}/a.sgf"),
            "--check",
        ],
    );
    assert!(
        ran.status == 2 && ran.err.contains("notes.txt") && ran.out.contains("refuted:"),
        "{ran:?}"
    );
}

#[test]
fn the_solution_is_a_problem_file_with_variations() {
    let path = file("sgf", "..OX.\n..OX.\nOOOX.\nXXXX.\n.....\n");
    let solution = format!("{path}.sgf");
    assert_eq!(
        verdict(&[&path, "--live", "C3", "--sgf", &solution]),
        "fails"
    );
    assert_eq!(verdict(&[&solution]), "fails");

    let game = Game::from_bytes(&fs::read(&solution).unwrap()).unwrap();
    assert_eq!(game.children(game.root()).count(), 4);
    for first in game.children(game.root()) {
        let end = game
            .board_at(game.line_from(first).last().unwrap())
            .unwrap();
        assert!(end.moves().len() >= 2, "each try is answered");
    }
    assert!(answer("go_life", &[&solution, "--sgf", "-"]).contains("\n(;GM[1]"));
}

#[test]
fn a_ko_ban_comes_from_the_flag() {
    // Bent four in the corner, with the ko for Black to take.
    let path = file("ko", "OX.OX.\n.OOOX.\nOOXXX.\nXXX...\n......\n");
    assert_eq!(verdict(&[&path, "--kill", "B4"]), "ko-good A4");
    assert_eq!(verdict(&[&path, "--kill", "B4", "--ko", "A4"]), "ko-bad A4");
}

#[test]
fn a_stop_is_unknown() {
    let path = file("stop", THREE);
    for limit in ["--seconds", "--nodes"] {
        let ran = run("go_life", &[&path, "--kill", "A3", limit, "0"]);
        assert_eq!((ran.status, &ran.out[..]), (3, "unknown\n"));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let both = format!("(;{STONES}MA[ab][ea])");
    let off = format!("(;{STONES}MA[zz])");
    for (contents, flags, cause) in [
        (THREE, &["--kill", "A4"][..], "A4 is empty"),
        (
            THREE,
            &["--kill", "A3", "--live", "A3"],
            "cannot be used with",
        ),
        (THREE, &["--kill", "A3", "--region", "A1:Z9"], "--region"),
        (THREE, &["--kill", "A3", "--ko", "A3"], "--ko A3"),
        (THREE, &["--kill"], "marks no stones"),
        (THREE, &["--check", "--move", "0"], "cannot be used with"),
        (".O.OX.X.\nOOOOXXXX\n", &[], "depends on who moves"),
        (&both, &["--live"], "of one colour"),
        (&off, &[], "MA: "),
    ] {
        let message = refusal("go_life", &[&[&file("bad", contents)[..]], flags].concat());
        assert!(message.contains(cause), "{message}");
    }
}
