//! Opening and saving.

use std::path::{Path, PathBuf};

use backtrack::go::Rules;
use backtrack::go::sgf::Game;

use crate::common::{self, Outcome};
use crate::go_file::{self, Contents};
use crate::review::Review;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Sgf,
    Svg,
}

/// The names to offer when saving.
pub(crate) struct Files {
    sgf: PathBuf,
    svg: Option<PathBuf>,
    /// Saving over one of these again needs no question.
    written: Vec<(Format, PathBuf)>,
}

impl Default for Files {
    fn default() -> Self {
        Self {
            sgf: "game.sgf".into(),
            svg: None,
            written: Vec::new(),
        }
    }
}

pub(crate) fn open(path: &Path, game: usize, rules: Option<Rules>) -> Outcome<(Review, Files)> {
    let (contents, sgf) = match go_file::contents(path)? {
        Contents::Diagram(board) => {
            let board = Box::new(board.with_rules(rules.unwrap_or_default()));
            (Contents::Diagram(board), path.with_extension("sgf"))
        }
        record => (record, path.to_owned()),
    };
    let games = contents.into_games()?;
    let index = go_file::index_of(game, &games).map_err(|error| go_file::in_file(path, error))?;
    let review = Review::new(games, index, rules).map_err(|error| go_file::in_file(path, error))?;
    Ok((
        review,
        Files {
            sgf,
            ..Files::default()
        },
    ))
}

impl Files {
    pub(crate) fn suggestion(&self, format: Format) -> PathBuf {
        match format {
            Format::Sgf => self.sgf.clone(),
            Format::Svg => (self.svg.clone()).unwrap_or_else(|| self.sgf.with_extension("svg")),
        }
    }

    /// Would saving here replace something that was not saved from this board?
    pub(crate) fn would_replace(&self, format: Format, path: &Path) -> bool {
        path.is_file() && !self.written.contains(&(format, path.to_owned()))
    }

    pub(crate) fn save(&mut self, format: Format, path: &Path, text: String) -> Outcome {
        if format == Format::Sgf && text.len() > Game::MAX_BYTES {
            return Err("not saved: the file would be too large to open again".into());
        }
        common::write_file(path, text)?;
        self.written.retain(|(_, earlier)| earlier != path);
        self.written.push((format, path.to_owned()));
        match format {
            Format::Sgf => self.sgf = path.to_owned(),
            Format::Svg => self.svg = Some(path.to_owned()),
        }
        Ok(())
    }
}

/// A path as typed. There is no shell here to expand `~/`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
