//! Trying a problem in `go_board`.

use apps::common::go::answers::Answers;
use backtrack::go::Color;
use backtrack::go::sgf::Game;
use common::answer;

use crate::board::place;
use crate::tmux::Terminal;

/// Black has three points in the top left corner, and lives only by taking the middle one.
const THREE: &str = "AB[ab:db][da]AW[ac:ec][ea:eb]";
const A19: (usize, usize) = (0, 0);
const B19: (usize, usize) = (0, 1);
const C19: (usize, usize) = (0, 2);

fn open(test: &str, record: &str) -> Terminal {
    Terminal::board(test, &[("in.sgf", record)], &["in.sgf"])
}

fn of_black(game: &Game) -> Answers<'_> {
    Answers {
        game,
        solver: Color::Black,
    }
}

#[test]
fn a_move_is_wrong_if_every_line_after_it_is_marked_so() {
    for (rest, is_wrong) in [
        ("C[Wrong]", true),
        ("BM[1]", true),
        (";W[bb]C[This is incorrect. A is better.]", true),
        (";W[bb](;B[cc]N[失败图])(;B[dd]C[Not correct])", true),
        (";W[bb](;B[cc]C[Wrong])(;B[dd])", false),
        (";W[bb](;B[cc]C[Wrong])(;B[dd]N[Tried])", true),
        (";W[bb]BM[1]", false),
        ("C[The vital point. A is wrong.]", false),
    ] {
        let game: Game = format!("(;CA[UTF-8];B[aa]{rest})").parse().unwrap();
        assert_eq!(
            of_black(&game).open_end(game.root()).is_none(),
            is_wrong,
            "{rest}"
        );
    }
}

#[test]
fn only_words_that_call_this_line_right_are_marks() {
    let right = [
        "Correct",
        "Also correct, but not ideal.",
        "Correct, White shouldn't play A.",
        "This is also correct.",
        "Two eyesRIGHT",
        "Right!",
        "+",
        "正解",
        "정답입니다",
    ];
    let wrong = [
        "Incorrect",
        "Not correct",
        "That isn't quite correct.",
        "Almost correct, but you can improve the move order.",
        "The correct move is at A.",
        "Wrong. A is correct.",
        "What is the correct move?",
        "NOT RIGHT",
        "COPYRIGHT",
        "Right side next",
        "不正解",
        "不正确",
        "正解は A",
        "정답이 아닙니다",
    ];
    let leads = |ending: &str| {
        let record = format!("(;CA[UTF-8];B[aa](;W[bb])(;W[cc]{ending}))");
        let game: Game = record.parse().unwrap();
        of_black(&game).leads_to_right(game.root())
    };
    for text in right.iter().chain(&wrong) {
        assert_eq!(leads(&format!("C[{text}]")), right.contains(text), "{text}");
    }
    assert!(leads(";B[dd]TE[1]") && !leads("TE[1]"));
    assert!(leads(&(";".repeat(100_000) + "N[Correct]")));
}

#[test]
#[ignore = "needs tmux"]
fn a_problem_opens_on_its_corner() {
    let terminal = open(
        "corner",
        "(;AB[rq][rr]AW[qq][qr](;B[sp]C[Correct])(;B[aa]))",
    );
    terminal
        .wait_for("   P Q R S T\n 5 ┼─┼─┼─┼─┤")
        .wait_for(" 1 ┴─┴─┴─┴─┘\nBlack to play. Try a move.");
    terminal.keys("z").wait_for("19 ┌─┬");
    terminal.keys("z h h h").wait_for("   O P Q R S T\n 5 ┼");
    place(&terminal, &[(1, 5)]);
    terminal.wait_for("Move 1 T4").wait_for("Right! Solved.");
    terminal.keys("v").wait_for("19 ●─┬");
}

#[test]
#[ignore = "needs tmux"]
fn the_file_answers_and_has_the_last_word() {
    // By reading it is the other way round.
    let answers = "(;B[ba]C[Too plain];W[ga];B[gb]C[Nothing left])\
        (;C[A node without a move];B[aa](;W[fa])(;W[fb](;B[ba];W[fa])(;B[ca]C[Correct];W[fc];B[fd]C[Correct])))";
    let terminal = open("file", &format!("(;{THREE}{answers})"));
    place(&terminal, &[B19]);
    terminal
        .wait_for("Wrong. White answers G19.")
        .wait_for("The line: 3 G18")
        .wait_for("18 ●─●─●─●─○─┼─3─")
        .wait_for("Too plain")
        .wait_for("At its end: Nothing left");
    place(&terminal, &[(1, 6)]);
    terminal.wait_for("Wrong since B19.");

    place(terminal.keys("u u"), &[A19]);
    terminal.wait_for("Right so far. White answers F18.");
    assert!(!terminal.screen().contains("C19"));
    place(&terminal, &[B19]);
    terminal.wait_for("Wrong. White answers F19.");
    place(terminal.keys("u"), &[C19]);
    terminal.wait_for("Right! Solved, and the file goes on. White answers F17.");
    place(&terminal, &[(3, 5)]);
    terminal
        .wait_for("Right! Solved.")
        .wait_for("Played: 1 A19, 2 F18, 3 C19, 4 F17, 5 F16");

    place(terminal.keys("Home"), &[C19]);
    terminal.wait_for("Probably wrong, but that is a guess");
    terminal
        .keys("a")
        .wait_for("The line: 1 A19, 2 F18, 3 C19\n")
        .wait_for("19 1─┬─3─●─○");
    terminal.keys("q").wait_for_exit(0);
}

#[test]
#[ignore = "needs tmux"]
fn a_move_that_the_file_lacks_is_read() {
    let terminal = open("lacks", &format!("(;{THREE};B[ba]C[Correct])"));
    place(&terminal, &[C19]);
    terminal
        .wait_for("Not in the file. Wrong, if the aim is to live: Black")
        .wait_for("dies (proved");
}

#[test]
#[ignore = "needs tmux"]
fn a_problem_without_answers_is_read() {
    let terminal = open("unanswered", &format!("(;{THREE})"));
    terminal.wait_for("Black to play, and it seems, to save Black");
    place(&terminal, &[B19]);
    terminal.wait_for("Right and solved, if the aim is to live");
    place(terminal.keys("u"), &[A19]);
    terminal
        .wait_for("Wrong, if the aim")
        .wait_for("dies (proved by reading).");
    terminal.keys("u").wait_for("Try a move.");
    terminal.keys("r").wait_for("Wrong, if the aim");
    terminal.keys("a").wait_for("The line: 1 B19");
    place(terminal.keys("f"), &[C19]);
    terminal.wait_for("White to play  Move 1 C19");
}

#[test]
#[ignore = "needs tmux"]
fn a_verdict_that_is_no_proof_is_a_guess() {
    // These rules allow suicide, which the reader does not play.
    let terminal = open("guess", &format!("(;RU[NZ]{THREE}MA[ab]PL[W])"));
    terminal.wait_for("White to play and kill Black A18.");
    terminal
        .keys("a")
        .wait_for("The answer is this line: Black A18 dies (a guess");
    place(&terminal, &[B19]);
    terminal
        .wait_for("Probably right")
        .wait_for("Black A18 dies (a guess by reading).")
        .wait_for("It is a guess, as the board's rule");
}

#[test]
#[ignore = "needs tmux"]
fn each_game_or_branch_of_a_book_is_its_own_problem() {
    let first = format!("(;{THREE};B[ba]C[Correct])");
    let second = "(;AB[rq][rr]AW[qq][qr];W[sp]C[Correct])";
    for (book, key) in [
        (format!("{first}{second}"), "g"),
        (format!("(;{first}{second})"), "v"),
        (format!("(;{first}(;C[A title]{})", &second[1..]), "v"),
    ] {
        let terminal = open(&format!("book_{key}"), &book);
        terminal.keys(key).wait_for("White to play. Try a move.");
        place(terminal.keys("f f"), &[(1, 4)]);
        terminal.wait_for("Move 1 T4").wait_for("Right! Solved.");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_saved_problem_judges_as_the_original_did() {
    for (test, answers, verdict) in [
        (
            "marked",
            ";B[ba]C[Correct]",
            "Not in the file. Wrong, if the aim",
        ),
        ("bare", "", "\nWrong, if the aim"),
    ] {
        let terminal = open(test, &format!("(;{THREE}{answers})"));
        let [original, saved] = ["in.sgf", "saved.sgf"].map(|name| terminal.folder.join(name));
        place(&terminal, &[C19]);
        terminal.wait_for(verdict);
        if !answers.is_empty() {
            place(terminal.keys("Home f"), &[A19]);
        }
        terminal.keys("s saved Enter").wait_for("Saved saved.sgf");
        assert!(terminal.file("saved.sgf").contains(";B[ca]N[Tried]"));
        terminal.keys("o saved Enter").wait_for("Try a move.");
        for (point, played) in [(C19, "Played: 1 C19"), (A19, "Played: 1 A19")] {
            place(terminal.keys("Home"), &[point]);
            terminal.wait_for(played).wait_for(verdict);
        }
        for flags in [&["--check"][..], &["--live", "A18"]] {
            let [before, after] = [&original, &saved].map(|path| {
                let path = path.to_str().unwrap();
                let out = answer("go_life", &[&[path], flags].concat());
                out.replace(path, "")
                    .replace("read at the start of the problem\n", "")
            });
            assert_eq!(before, after);
        }
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_variations_title_is_the_word_on_its_move() {
    let answers = "(;N[Wrong];B[ba];W[aa])(;N[Correct];B[ca])";
    let terminal = open("titles", &format!("(;{THREE}{answers})"));
    place(&terminal, &[B19]);
    terminal.wait_for("Wrong. White answers A19.");
    terminal.keys("u").wait_for("Try a move.");
    place(terminal.keys("."), &[C19]);
    terminal.wait_for("Right! Solved.");
}

#[test]
#[ignore = "needs tmux"]
fn a_line_that_is_called_wrong_is_never_the_answer() {
    // By reading it is the other way round.
    let terminal = open("against", &format!("(;{THREE}(;B[ba]C[Wrong])(;B[ca]))"));
    place(&terminal, &[B19]);
    terminal.wait_for("\nWrong.\n");
    terminal.keys("a").wait_for("The line: 1 C19\n");
}

#[test]
#[ignore = "needs tmux"]
fn a_diagrams_marks_choose_the_stone() {
    let diagram = "$$W\n$$ +-------\n$$ | . . . X O\n$$ | X Y X X O\n$$ | O O O O O";
    let terminal = Terminal::board("senseis", &[("in.txt", diagram)], &["in.txt"]);
    terminal
        .keys("f")
        .wait_for("White to play and kill Black B18.");
}

#[test]
#[ignore = "needs tmux"]
fn a_position_that_is_no_problem_is_played_freely() {
    let terminal = open("settled", "(;SZ[5]AB[ba:be][ab][ad]AW[da:de][eb][ed])");
    terminal.wait_for("You play both sides.");
    place(&terminal, &[C19]);
    terminal.wait_for("White to play  Move 1 C5");
}

#[test]
#[ignore = "needs tmux"]
fn any_position_can_be_made_a_problem() {
    let diagram = [("in.txt", "...OX/OOOOX/XXXXX/...../.....")];
    let terminal = Terminal::board("request", &diagram, &["in.txt"]);
    place(&terminal, &[(4, 4)]);
    terminal
        .keys("f")
        .wait_for("White to play, and it seems, to save White");
    place(&terminal, &[B19]);
    terminal.wait_for("Right and solved");
    // The position itself is taken back.
    place(terminal.keys("u u"), &[A19]);
    terminal
        .wait_for("White to play  Move 1 A5")
        .wait_for("p pass");
}
