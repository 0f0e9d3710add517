//! Checks the first moves of one problem against reading.

use std::cmp::Reverse;
use std::fmt;

use apps::common::Outcome;
use apps::common::go::answers::Answers;
use apps::common::go::gain::{Aim, Fate, Gain, read};
use apps::common::go::line::guess;
use apps::common::go::marks::marked_stone;
use backtrack::GoBoard;
use backtrack::go::life::{Doubt, Error, Reader, Reading};
use backtrack::go::sgf::{Game, NodeId};
use backtrack::go::{Move, Point};
use rayon::prelude::*;

/// If an answer does nothing for the stone that the reader chose, so many others are tried.
const OTHER_CHAINS: usize = 8;
/// Beside the region, the points within so many steps of the stone's chain are tried as first moves.
const NEAR: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Refuted,
    Second,
    Unsettled,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Refuted => "refuted",
            Self::Second => "second move",
            Self::Unsettled => "not settled",
        })
    }
}

pub(crate) type Remark = (Kind, String);

struct Problem<'a> {
    board: GoBoard,
    /// The first moves that are marked as right, or else the first that is not marked as wrong.
    answers: Vec<Move>,
    /// All the file's first moves.
    tries: Vec<Move>,
    reader: &'a Reader,
    brief: &'a Reader,
}

/// What an author should look at in the problem that starts at this node.
pub(crate) fn check(
    game: &Game,
    start: NodeId,
    [reader, brief]: &[Reader; 2],
) -> Outcome<Vec<Remark>> {
    let mut board = game.board_at(start)?;
    let mut file = Answers {
        game,
        solver: board.turn(),
    };
    file.solver = file
        .moves(start)
        .next()
        .map_or(file.solver, |(_, color, _)| color);
    board.set_turn(file.solver);
    let firsts = || {
        let moves = file
            .moves(start)
            .filter(|&(_, color, _)| color == file.solver);
        moves.map(|(node, _, play)| (node, play))
    };
    let right = firsts().filter(|&(node, _)| file.leads_to_right(node));
    let mut answers: Vec<_> = right.map(|(_, play)| play).collect();
    if answers.is_empty() {
        let open = firsts().find(|&(node, _)| file.open_end(node).is_some());
        answers.push(open.ok_or("there is no answer to check")?.1);
    }
    let tries = firsts().map(|(_, play)| play).collect();
    let marked = marked_stone(game, start, &board)?.map(|marked| marked.stone);
    let problem = Problem {
        board,
        answers,
        tries,
        reader,
        brief,
    };
    Ok(problem.remarks(marked)?)
}

impl Problem<'_> {
    fn remarks(&self, marked: Option<Point>) -> Result<Vec<Remark>, Error> {
        let (ours, is_sure) = self.question(marked)?;
        let aim = Aim::new(&self.board, ours.target());
        let aim_doubt = (!is_sure).then_some(Doubt::OtherGroup);
        let (mut remarks, mut needed) = (Vec::new(), Gain::BadKo);
        for &answer in &self.answers {
            let name = self.board.name(answer);
            let Some(fate) = self.after(self.reader, aim, answer)? else {
                remarks.push((Kind::Refuted, format!("{name} is not a legal move")));
                continue;
            };
            needed = needed.max(fate.gain);
            // A ko is a fault only beside a move that is proved to do better.
            let is_worse =
                fate.gain < aim.gain(&ours) && ours.is_proof() && ours.first_move() != Some(answer);
            if fate.gain == Gain::Nothing || is_worse {
                let doubt = fate.doubt.or(aim_doubt);
                // Two guesses, or one that was cut short, refute nothing.
                let kind = if fate
                    .doubt
                    .is_none_or(|doubt| is_sure && doubt != Doubt::CutShort)
                {
                    Kind::Refuted
                } else {
                    Kind::Unsettled
                };
                remarks.push((kind, self.describe(aim, answer, &fate, doubt)));
            }
        }
        if is_sure || remarks.is_empty() {
            remarks.extend(self.second_moves(&ours, needed, aim_doubt)?);
        }
        Ok(remarks)
    }

    /// The reading of the stone that the problem is about, and whether that is sure to be the one.
    fn question(&self, marked: Option<Point>) -> Result<(Reading, bool), Error> {
        if let Some(stone) = marked {
            return Ok((read(self.reader, &self.board, stone)?, true));
        }
        let ours = match (self.reader.solve(&self.board), self.stone_beside_answer()) {
            // The group may be alive or dead as it stands, which the author should hear of.
            (Err(Error::NoProblem), Some(stone)) => {
                return Ok((read(self.reader, &self.board, stone)?, false));
            }
            (ours, _) => ours?,
        };
        let is_sure = ours.is_proof();
        if is_sure
            || ours
                .first_move()
                .is_some_and(|first| self.answers.contains(&first))
        {
            return Ok((ours, is_sure));
        }
        // The reader may have mistaken the aim, so the author has the benefit of the doubt.
        let mut chains: Vec<_> = (self.board.chains().filter(|chain| chain.stone_count() > 1))
            .filter_map(|chain| Some((Reverse(chain.stone_count()), chain.stones().min()?)))
            .collect();
        chains.sort_unstable();
        let others = chains.iter().take(OTHER_CHAINS).map(|&(_, stone)| stone);
        for stone in [ours.target()].into_iter().chain(others) {
            if self.answer_decides(Aim::new(&self.board, stone))? {
                return Ok((read(self.reader, &self.board, stone)?, false));
            }
        }
        Ok((ours, false))
    }

    /// Of the chain that is nearest to the first answer, and then largest.
    fn stone_beside_answer(&self) -> Option<Point> {
        let answer = self.answers.first()?.point()?;
        let size = |stone| self.board.chain(stone).map(|chain| chain.stone_count());
        let stones = self.board.stones().map(|(stone, _)| stone);
        stones.min_by_key(|&stone| (steps(stone, answer), Reverse(size(stone))))
    }

    fn answer_decides(&self, aim: Aim) -> Result<bool, Error> {
        let gain = |play| Ok::<_, Error>(self.after(self.brief, aim, play)?.map(|fate| fate.gain));
        let answer = self
            .answers
            .first()
            .map_or(Ok(None), |&answer| gain(answer))?;
        Ok(answer > Some(Gain::Nothing) && answer > gain(Move::Pass)?)
    }

    /// The unmarked first moves that gain what is `needed`, unless that is a loose guess.
    fn second_moves(
        &self,
        ours: &Reading,
        needed: Gain,
        aim_doubt: Option<Doubt>,
    ) -> Result<Vec<Remark>, Error> {
        let aim = Aim::new(&self.board, ours.target());
        let remark = |play: Move| {
            let is_loose = |doubt| matches!(doubt, Some(Doubt::CutShort | Doubt::EscapePoint));
            let works = |fate: &Fate| fate.gain >= needed && !is_loose(fate.doubt);
            let fate = self.after(self.brief, aim, play)?.filter(works);
            Ok(fate.map(|fate| {
                (
                    Kind::Second,
                    self.describe(aim, play, &fate, fate.doubt.or(aim_doubt)),
                )
            }))
        };
        // Then any other move works as well.
        if let Some(pass) = remark(Move::Pass)? {
            return Ok(vec![pass]);
        }
        let stones: Vec<_> = (self.board.chain(aim.target).iter())
            .flat_map(|it| it.stones())
            .collect();
        let is_near = |at| stones.iter().any(|&stone| steps(stone, at) <= NEAR);
        let moves: Vec<_> = (self.board.points())
            .filter(|&at| {
                is_near(at) || ours.region().contains(&at) || self.tries.contains(&Move::Play(at))
            })
            .map(Move::Play)
            .filter(|play| !self.answers.contains(play))
            .collect();
        moves
            .into_par_iter()
            .filter_map(|play| remark(play).transpose())
            .collect()
    }

    /// `None` if the move is illegal.
    fn after(&self, reader: &Reader, aim: Aim, play: Move) -> Result<Option<Fate>, Error> {
        let mut board = self.board.clone();
        board
            .play(play)
            .ok()
            .map(|_| aim.fate(reader, &board))
            .transpose()
    }

    fn describe(&self, aim: Aim, play: Move, fate: &Fate, doubt: Option<Doubt>) -> String {
        let (name, result) = (self.board.name(play), aim.result(&self.board, fate.gain));
        let reply = (fate.line.first().filter(|_| fate.gain < Gain::All))
            .map_or(String::new(), |&reply| {
                format!(" and {}", self.board.name(reply))
            });
        let certainty = doubt.map_or("proved".to_owned(), guess);
        format!("after {name}{reply}, {result} ({certainty})")
    }
}

fn steps(a: Point, b: Point) -> usize {
    a.row().abs_diff(b.row()) + a.col().abs_diff(b.col())
}
