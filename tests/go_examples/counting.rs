//! Counting, marks and long comments in `go_board`.

use backtrack::go::Point;
use backtrack::go::sgf::Game;

use crate::board::place;
use crate::replay::FINISHED;
use crate::tmux::Terminal;

#[test]
#[ignore = "needs tmux"]
fn two_passes_begin_a_count_that_clicks_correct() {
    let record = FINISHED.replace("[bb];B[];W[]", "[ab][ad]");
    let terminal = Terminal::board("count", &[("in.sgf", &record)], &["in.sgf"]);
    terminal
        .wait_for("Black: Ann (3d)")
        .wait_for("Result: W+0.5");
    terminal
        .keys("p p")
        .wait_for("Both passed: B+0.5, by a guess");
    terminal.wait_for(" 4 o─▪─▪─●─○─▫─▫\n 3 ▪─▪─▪─●─○─▫─▫\n 2 o─▪");
    // The two stones are one group.
    place(&terminal, &[(1, 0)]);
    terminal
        .wait_for("Both passed: W+16.5")
        .wait_for(" 4 ○─┼─┼─●─○─▫─▫\n 3 ├─┼─┼─●─○─▫─▫\n 2 ○─┼");
    place(&terminal, &[(3, 0), (0, 0)]);
    terminal.wait_for("B+0.5. There is no stone on A5");
    terminal.keys("e Enter").wait_for("Saved in.svg");
    assert_eq!(terminal.file("in.svg").matches("\"territory\"").count(), 25);

    terminal
        .keys("Escape")
        .wait_for("Black to play")
        .wait_for(" 5 ┌─┬");
    terminal.keys("Enter").wait_for("Move 3 A5");
    terminal.keys("u").wait_for("Both passed: B+0.5");
    terminal.keys("u").wait_for("White to play");
    terminal.keys("#").wait_for("Counting: B+0.5");
}

#[test]
#[ignore = "needs tmux"]
fn a_variation_is_counted_by_its_own_rules_and_marks() {
    let record = "(;SZ[7:5]AP[foxwq]AB[da:de]AW[ea:ee][bb](;B[aa]RU[Japanese])\
                  (;B[]RU[zh];W[];TW[fa:ge]))";
    let terminal = Terminal::board("count_variation", &[("in.sgf", record)], &["in.sgf"]);
    terminal
        .keys(". v .")
        .wait_for("Both passed: W+18.5. Click");
    terminal
        .wait_for("Chinese rules")
        .wait_for("the Fox server");
}

#[test]
#[ignore = "needs tmux"]
fn marks_and_long_comments_are_shown() {
    let comment: String = (1..=60).map(|line| format!("Remark {line}.\n")).collect();
    let marks = "AB[aa]AW[ba]TR[aa]SQ[ba]CR[ca]MA[da]LB[ea:A][fa:12][ga:longer]";
    let record = format!("(;{marks}C[{comment}];B[jj])");
    let terminal = Terminal::board("marks", &[("in.sgf", &record)], &["in.sgf"]);
    terminal
        .wait_for("19 ▲─□─◎─×─A─12*─┬")
        .wait_for("G19: longer")
        .wait_for("t shows all");
    terminal.keys("t NPage").wait_for("Lines 24-46 of 62");
    terminal.keys("End").wait_for("Remark 60.");
    terminal.keys("q .").wait_for("19 ●─○─┬─┬");
    terminal.keys("t").wait_for("no comment");
}

#[test]
#[ignore = "needs tmux"]
fn a_saved_count_has_its_result_and_territory() {
    let record = "(;SZ[7:5]RE[?]AB[da:de]AW[ea:ee][bb];B[];W[])";
    let terminal = Terminal::board("saved", &[("in.sgf", record)], &["in.sgf", "--komi", "2.5"]);
    let saved = |name| terminal.file(name).parse::<Game>().unwrap();
    terminal
        .keys("End s a Enter")
        .wait_for("Saved a.sgf with the territory and the result, B+3.5.");
    let game = saved("a.sgf");
    let end = game.main_line().last().unwrap();
    let count = |name| game.properties(end).filter(|it| it.0 == name).count();
    assert_eq!((count("TB"), count("TW")), (15, 10));
    assert_eq!(game.marked_dead(end), Ok(Some(vec![Point::new(1, 1)])));
    assert_eq!(
        ["RE", "KM"].map(|it| game.info(it).unwrap()),
        ["B+3.5", "2.5"]
    );

    // The result goes once play goes on.
    terminal
        .keys("Escape")
        .wait_for("Black to play")
        .keys("Up Left Enter s b Enter")
        .wait_for("Saved b.sgf");
    assert_eq!(saved("b.sgf").info("RE").unwrap(), "?");

    terminal
        .keys("o a Enter End")
        .wait_for("Both passed: B+3.5. Click");
    terminal
        .keys("s c Enter")
        .wait_for("the record's own result");
    place(&terminal, &[(1, 1)]);
    terminal.keys("s Enter").wait_for("the result, W+12.5.");
    assert_eq!(saved("c.sgf").info("RE").unwrap(), "W+12.5");
}

#[test]
#[ignore = "needs tmux"]
fn a_count_in_mid_game_means_little_and_is_no_result() {
    let terminal = Terminal::board("early", &[], &["--size", "9"]);
    place(&terminal, &[(2, 2), (6, 6)]);
    terminal
        .keys("#")
        .wait_for("The game is not over, so this means little.");
    terminal.keys("s Enter").wait_for("but no result");
    assert!(!terminal.file("game.sgf").contains("RE["));
}

#[test]
#[ignore = "needs tmux"]
fn a_new_game_has_the_usual_komi() {
    for (flags, result) in [
        (&[][..], "W+6.5"),
        (&["--rules", "chinese"], "W+7.5"),
        (&["--rules", "new-zealand"], "W+7,"),
        (&["--komi", "0"], "0,"),
    ] {
        let terminal = Terminal::board(&format!("komi{result}"), &[], flags);
        (terminal.keys("p p")).wait_for(&format!("Both passed: {result}"));
    }
}
