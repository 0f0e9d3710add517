//! Says whether a chain can be captured or saved.

use std::time::Duration;

use backtrack::go::Point;
use backtrack::go::reading::{Reader, Reading, Verdict};
use backtrack::{GoBoard, Limits};

use crate::common::Outcome;

/// For each of the two questions: the board does not answer keys meanwhile.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) fn describe(board: &GoBoard, target: Point) -> Outcome<String> {
    let reader = Reader::new().limits(Limits::default().time(PATIENCE));
    let attack = reader.attack(board, target)?;
    let chain = format!("{} {}", attack.mover().opponent(), board.name(target));
    if attack.verdict() == Verdict::Fails {
        return Ok(format!("{chain}: no way to capture it was found."));
    }
    let defence = reader.defend(board, target)?;
    let (attack, defence) = (
        clause(board, &attack, "capture"),
        clause(board, &defence, "save"),
    );
    Ok(format!("{chain}: {attack}; {defence}."))
}

/// How one side fares if it moves first.
fn clause(board: &GoBoard, reading: &Reading, verb: &str) -> String {
    let mover = reading.mover();
    let first = reading.first_move().map(|play| board.name(play));
    let can = format!("{mover} can {verb} it with {}", first.unwrap_or_default());
    match reading.verdict() {
        Verdict::Works => can,
        Verdict::KoGood => format!("{can} by ko ({} needs the first threat)", mover.opponent()),
        Verdict::KoBad => format!("{can} by ko ({mover} needs the first threat)"),
        Verdict::Fails => format!("{mover} cannot {verb} it"),
        Verdict::Unknown(_) => format!("time ran out on whether {mover} can {verb} it"),
    }
}
