//! The question, from the flags and from the file's own marks.

use std::io::{self, Write};

use apps::common::Outcome;
use apps::common::go::marks::{is_marked, marked_stone};
use apps::common::go::question::{Posed, Record, numbered};
use backtrack::GoBoard;
use backtrack::go::Point;
use backtrack::go::sgf::NodeId;

use crate::Arguments;

pub(crate) struct Problem {
    /// The side that moves first is to move.
    pub(crate) board: GoBoard,
    /// `None` if the reader is to find it.
    pub(crate) target: Option<Point>,
    /// Which position of the record that is.
    pub(crate) place: Option<String>,
}

impl Problem {
    pub(crate) fn load(arguments: &Arguments) -> Outcome<Self> {
        let source = &arguments.source;
        let mut record = Record::load(source)?;
        let aim = arguments.kill.as_ref().or(arguments.live.as_ref());
        let name = aim.and_then(Option::as_ref);
        // With a point given, only marks before the first move choose the position.
        let moves = source.moves.or(record.problem).or(name.map(|_| 0));
        let marked = numbered(&record.game).find(|&(node, made)| {
            is_marked(&record.game, node) && moves.is_none_or(|moves| moves == made)
        });
        // With nothing else to go by, even one line of moves is a problem's answer.
        if aim.is_none() && marked.is_none() && !source.has_variation() {
            record.problem = Posed::through(&record.game, record.game.root()).map(|it| it.moves);
        }
        let (mut board, place) = record.position(source, marked.map(|(_, moves)| moves))?;
        let target = match (name, marked) {
            (Some(name), _) => Some(board.parse_point(name)?),
            (None, Some((node, _))) => {
                stone_of_marks(&record, node, &board).map_err(|error| source.in_file(error))?
            }
            (None, None) => None,
        };

        if let Some(target) = target {
            let owner = (board.stone(target)).ok_or_else(|| {
                format!("{} is empty: there is no group to read", board.name(target))
            })?;
            if arguments.kill.is_some() {
                board.set_turn(owner.opponent());
            } else if arguments.live.is_some() {
                board.set_turn(owner);
            }
        } else if aim.is_some() || !arguments.region.is_empty() {
            let advice = "give --kill POINT or --live POINT, or no flags to have the group found";
            return Err(source
                .in_file(format!("MA or TR marks no stones of one colour: {advice}"))
                .into());
        }
        if let Some(name) = &arguments.ko {
            (board.set_ko(Some(board.parse_point(name)?)))
                .map_err(|error| format!("--ko {name}: {error}"))?;
        }
        Ok(Self {
            board,
            target,
            place,
        })
    }
}

fn stone_of_marks(record: &Record, node: NodeId, board: &GoBoard) -> Outcome<Option<Point>> {
    let marked = marked_stone(&record.game, node, board)?;
    if let Some(marked) = marked.as_ref().filter(|marked| marked.has_others) {
        let (mark, name) = (marked.mark, board.name(marked.stone));
        let note = format!("{mark} marks several chains, and the answer is about {name}'s");
        writeln!(io::stderr(), "note: {note}")?;
    }
    Ok(marked.map(|marked| marked.stone))
}
