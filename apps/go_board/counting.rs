//! The count at the end of a game, which the user corrects group by group.

use std::collections::BTreeSet;

use apps::common::Outcome;
use apps::common::go::count::{Count, territory};
use apps::common::go::question::has_result;
use backtrack::GoBoard;
use backtrack::go::{Color, Move, Point, Score};

use crate::review::Review;

pub(crate) fn have_both_passed(board: &GoBoard) -> bool {
    let latest = board.moves().rev().take(2);
    latest.filter(|&(_, play)| play == Move::Pass).count() == 2
}

pub(crate) fn headline(board: &GoBoard, count: &Count) -> String {
    let (why, caution) = match (have_both_passed(board), looks_finished(board, &count.score)) {
        (true, _) => ("Both passed", ""),
        (false, true) => ("Counting", " It means little unless the game is over."),
        (false, false) => ("Counting", " The game is not over, so this means little."),
    };
    let (score, doubt) = (
        &count.score,
        if count.is_guess { ", by a guess" } else { "" },
    );
    format!("{why}: {score}{doubt}.{caution} Click a group to turn it dead or alive.")
}

/// Has each side some territory, and are no more points left than might be dame?
fn looks_finished(board: &GoBoard, score: &Score) -> bool {
    let empty = board.points().filter(|&point| board.stone(point).is_none());
    let open = empty
        .clone()
        .filter(|&it| score.owner(it).is_none())
        .count();
    let has_some = |color| empty.clone().any(|it| score.owner(it) == Some(color));
    has_some(Color::Black) && has_some(Color::White) && open * 10 <= board.points().count()
}

/// Puts a count into the record, and gives words for what was put there. It is the game's result
/// only at the game's end, and replaces the record's own only if the user has corrected it.
pub(crate) fn record(review: &mut Review, count: &Count, is_corrected: bool) -> Outcome<String> {
    let (board, score) = (review.board(), &count.score);
    let is_final = review.is_at_end() && (have_both_passed(board) || looks_finished(board, score));
    let marks = territory(board, score);
    review.set_territory(&marks)?;
    Ok(if !is_final {
        "the territory, but no result: the game does not end here".to_owned()
    } else if has_result(review.game()) && !is_corrected {
        "the territory and the record's own result".to_owned()
    } else {
        review.set_result(score.to_string());
        format!("the territory and the result, {score}")
    })
}

/// The count with the group at `point` dead if it was alive, and alive if it was dead.
pub(crate) fn toggle(board: &GoBoard, score: &Score, point: Point) -> Outcome<Score> {
    let color = board.stone(point).ok_or_else(|| {
        format!(
            "{score}. There is no stone on {}; Esc resumes play.",
            board.name(point)
        )
    })?;
    let dead = BTreeSet::from_iter(score.dead().iter().copied());
    let group = group(board, &dead, point, color);
    let dead = if dead.contains(&point) {
        &dead - &group
    } else {
        &dead | &group
    };
    Ok(board.score(score.scoring(), dead)?)
}

/// The stones that share a fate with the one at `start`: those joined to it by a shared liberty,
/// or across space that no living enemy touches.
fn group(board: &GoBoard, dead: &BTreeSet<Point>, start: Point, color: Color) -> BTreeSet<Point> {
    let is_own = |point| board.stone(point) == Some(color);
    let is_enemy = |point| board.stone(point) == Some(color.opponent()) && !dead.contains(&point);
    let is_inside = |point| !board.neighbors(point).any(is_enemy);
    let (mut reached, mut pending) = (BTreeSet::from([start]), vec![start]);
    while let Some(from) = pending.pop() {
        for to in board.neighbors(from).filter(|&to| !is_enemy(to)) {
            let is_joined = is_own(from) || is_own(to) || (is_inside(from) && is_inside(to));
            if is_joined && reached.insert(to) {
                pending.push(to);
            }
        }
    }
    reached.retain(|&point| is_own(point));
    reached
}
