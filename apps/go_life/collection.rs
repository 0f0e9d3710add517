//! `--check`: goes through files, their games and their problems, and adds up what is found.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use apps::common::Outcome;
use apps::common::go::answers::{branches, has_move, walk};
use apps::common::go::file::{Contents, in_file};
use apps::common::go::question::Posed;
use backtrack::go::life::Reader;
use backtrack::go::sgf::{Game, NodeId};

use crate::Arguments;
use crate::check::{Kind, Remark, check};

/// Each first move that the file does not mark gets this part of the effort.
const SECOND_MOVE_SHARE: u64 = 5;

struct Checker {
    /// For the marked answers, and for the other moves.
    readers: [Reader; 2],
    problems: usize,
    remarks: Vec<Kind>,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let reader = arguments.plain_reader();
    let brief = reader.clone().effort(arguments.effort / SECOND_MOVE_SHARE);
    let mut checker = Checker {
        readers: [reader, brief],
        problems: 0,
        remarks: Vec::new(),
    };
    let paths = iter::once(&arguments.source.file).chain(&arguments.more);
    let files = paths
        .map(|path| files(path))
        .collect::<Outcome<Vec<_>>>()?
        .concat();
    let mut unread = 0;
    for file in &files {
        match checker.file(file) {
            Err(error) if files.len() > 1 && !error.is::<io::Error>() => {
                writeln!(io::stderr(), "error: {error}")?;
                unread += 1;
            }
            outcome => outcome?,
        }
    }
    let count = |kind| checker.remarks.iter().filter(|&&it| it == kind).count();
    writeln!(
        io::stdout(),
        "problems: {}, refuted answers: {}, second moves: {}, not settled: {}",
        checker.problems,
        count(Kind::Refuted),
        count(Kind::Second),
        count(Kind::Unsettled),
    )?;
    match unread {
        0 => Ok(()),
        _ => Err(format!("{unread} of the {} files could not be checked", files.len()).into()),
    }
}

/// The file itself, or the SGF files of a folder, by name.
fn files(path: &Path) -> Outcome<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error| in_file(path, error))?;
    files.retain(|file| {
        file.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("sgf"))
    });
    files.sort();
    if files.is_empty() {
        return Err(in_file(path, "the folder has no .sgf file").into());
    }
    Ok(files)
}

impl Checker {
    fn file(&mut self, path: &Path) -> Outcome {
        let contents = Contents::read(path)?;
        for (index, game) in contents.games.iter().enumerate() {
            contents.print_warnings(path, Some(index))?;
            let mut name = path.display().to_string();
            if contents.games.len() > 1 {
                name += &format!(", game {}", index + 1);
            }
            let starts = problem_starts(game);
            if starts.is_empty() {
                let why = "there is no problem: it takes stones of both colours, and no result";
                self.report(&name, vec![(Kind::Unsettled, why.to_owned())])?;
            }
            for (number, &start) in (1..).zip(&starts) {
                let remarks = check(game, start, &self.readers)
                    .unwrap_or_else(|error| vec![(Kind::Unsettled, error.to_string())]);
                match starts.len() {
                    1 => self.report(&name, remarks)?,
                    _ => self.report(&format!("{name}, problem {number}"), remarks)?,
                }
            }
        }
        Ok(())
    }

    fn report(&mut self, problem: &str, remarks: Vec<Remark>) -> io::Result<()> {
        self.problems += 1;
        self.remarks.extend(remarks.iter().map(|(kind, _)| kind));
        (remarks.iter())
            .try_for_each(|(kind, text)| writeln!(io::stdout(), "{problem}: {kind}: {text}"))
    }
}

/// In a book, each variation may be a problem.
fn problem_starts(game: &Game) -> Vec<NodeId> {
    let is_still = |node| !has_move(game, node);
    let ends = walk(game, game.root(), is_still)
        .filter(|&node| !is_still(node) || branches(game, node).next().is_none());
    let mut seen = HashSet::new();
    ends.filter_map(|node| Posed::through(game, node)?.start)
        .filter(|&start| seen.insert(start))
        .collect()
}
