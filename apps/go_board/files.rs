//! Opening and saving.

use std::path::{Path, PathBuf};

use apps::common::go::count::Overrides;
use apps::common::go::file::Contents;
use apps::common::{self, Outcome, go};
use backtrack::go::sgf::Game;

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
    /// The opened file, if it was damaged.
    repaired: Option<PathBuf>,
}

impl Default for Files {
    fn default() -> Self {
        Self {
            sgf: "game.sgf".into(),
            svg: None,
            written: Vec::new(),
            repaired: None,
        }
    }
}

pub(crate) fn open(path: &Path, game: usize, overrides: &Overrides) -> Outcome<(Review, Files)> {
    let mut contents = Contents::read(path)?;
    let mut files = Files::default();
    if path != Path::new("-") {
        files.sgf = path.to_owned();
    }
    if contents.is_diagram {
        files.sgf.set_extension("sgf");
        let game = &mut contents.games[0];
        let ruled = overrides.record(game.board()?)?;
        game.set_property(game.root(), "RU", ruled.info("RU"))?;
    } else if contents.is_repaired() {
        files.repaired = Some(path.to_owned());
    }
    let index = (contents.index_of(game)).map_err(|error| go::file::in_file(path, error))?;
    let review = Review::new(contents, index, overrides.rules())
        .map_err(|error| go::file::in_file(path, error))?;
    Ok((review, files))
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

    pub(crate) fn replace_question(&self, path: &Path) -> String {
        let loss = match self.repaired.as_deref() {
            Some(repaired) if repaired == path => " What was skipped in it will be lost.",
            _ => "",
        };
        format!("Replace {}?{loss} (y/n) ", path.display())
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

/// The file that a typed name means, to save in a format or with `None` to open.
pub(crate) fn typed_path(text: &str, format: Option<Format>) -> PathBuf {
    // There is no shell here to expand `~/`, and standard input is the keyboard.
    let path = match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ if text == "-" => "./-".into(),
        _ => PathBuf::from(text),
    };
    // The end of `2025.03.01` is no extension.
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let has_extension = !extension.is_empty() && extension.chars().all(char::is_alphabetic);
    let is_meant = path.exists() && (format.is_none() || !path.is_file());
    if has_extension || is_meant || text.ends_with('/') {
        return path;
    }
    let mut name = path.into_os_string();
    name.push(if text.ends_with('.') { "" } else { "." });
    name.push(if format == Some(Format::Svg) {
        "svg"
    } else {
        "sgf"
    });
    name.into()
}
