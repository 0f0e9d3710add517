//! Says whether a chain can be captured or saved.

use std::time::Duration;

use backtrack::go::reading::{Error, Reader, Reading, Verdict};
use backtrack::go::{Color, Point};
use backtrack::{GoBoard, Limits};

use crate::common::Outcome;

/// For each of the two questions: the board does not answer keys meanwhile.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) fn describe(board: &GoBoard, target: Point) -> Outcome<String> {
    let owner = board.stone(target).ok_or(Error::Empty)?;
    let chain = format!("{owner} {}", board.name(target));
    let reader = Reader::new().limits(Limits::default().time(PATIENCE));
    let attack = reader.attack(board, target);
    if attack.as_ref().map(Reading::verdict) == Ok(Verdict::Fails) {
        return Ok(format!("{chain}: no way to capture it was found."));
    }
    let attack = clause(board, owner.opponent(), "capture", attack)?;
    let defence = clause(board, owner, "save", reader.defend(board, target))?;
    Ok(format!("{chain}: {attack}; {defence}."))
}

/// How one side fares if it moves first.
fn clause(
    board: &GoBoard,
    mover: Color,
    verb: &str,
    reading: Result<Reading, Error>,
) -> Outcome<String> {
    if let Err(Error::Stopped(_)) = reading {
        return Ok(format!(
            "it takes too long to read whether {mover} can {verb} it"
        ));
    }
    let reading = reading?;
    let first = reading.first_move().map(|play| board.name(play));
    let can = format!("{mover} can {verb} it with {}", first.unwrap_or_default());
    Ok(match reading.verdict() {
        Verdict::Works => can,
        Verdict::KoGood => format!("{can} by ko ({} needs the first threat)", mover.opponent()),
        Verdict::KoBad => format!("{can} by ko ({mover} needs the first threat)"),
        Verdict::Fails => format!("{mover} cannot {verb} it"),
    })
}
