//! From text to trees, in one pass and without recursion.

use super::{Game, NodeId, ParseError, Place, value};
use crate::go::GoBoard;
use crate::go::error::excerpt;

/// As long a property name as other readers take.
pub(super) const MAX_NAME: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    FirstGame,
    AllGames,
}

/// The games of a text: never none.
pub(super) fn games(text: &str, extent: Extent) -> Result<Vec<Game>, ParseError> {
    let mut reader = Reader {
        rest: text,
        place: Place { line: 1, column: 1 },
        nodes: 0,
    };
    let mut games = Vec::new();
    // Where nothing better follows, `(;)` and `(SZ[9])` are empty games, and `(;SZ` a broken one.
    let mut found = reader.find(begins_record)
        || reader.find(|after| opening(after).or(after_name(after)).is_some());
    while found {
        let mut game = reader.tree()?;
        check_is_go(&game)?;
        (game.rows, game.cols) = size(&game)?;
        games.push(game);
        found = extent == Extent::AllGames && reader.find(begins_record);
    }
    if games.is_empty() {
        return Err(ParseError::NoRecord);
    }
    Ok(games)
}

struct Reader<'a> {
    rest: &'a str,
    place: Place,
    /// The nodes of all games so far.
    nodes: usize,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// What follows a `(` and its `;`, up to the next `(`.
fn opening(after: &str) -> Option<&str> {
    let node = after.trim_start_matches(is_gap).strip_prefix(';')?;
    node.split('(').next()
}

/// Does a record begin after this `(`, or is it a bracket or a wink in the text round one?
fn begins_record(after: &str) -> bool {
    match opening(after) {
        Some(text) if text.starts_with(['-', '_', '^', ')']) => false,
        Some(text) => text.contains(['[', ']']) || text.chars().all(|c| is_gap(c) || c == ';'),
        // Some servers leave out the first `;`.
        None => begins_bare_node(after),
    }
}

/// Do properties begin here, and go on as a node's would? A remark such as `(Lee[9p])` does not.
fn begins_bare_node(after: &str) -> bool {
    // Looking no further than the next `(` keeps the search for a record linear.
    let text = after.split('(').next().unwrap_or_default();
    let Some(first) = after_name(text) else {
        return false;
    };
    let Some(length) = value_length(first) else {
        return true;
    };
    let rest = &first[length + 1..];
    let next = rest.trim_start_matches(is_gap).chars().next();
    matches!(next, None | Some(';' | '[')) || after_name(rest).is_some()
}

/// What follows a property's name and `[`, if the text begins with those.
fn after_name(text: &str) -> Option<&str> {
    text.trim_start_matches(is_gap)
        .strip_prefix(|c: char| c.is_ascii_uppercase())?
        .trim_start_matches(|c: char| c.is_ascii_alphanumeric())
        .strip_prefix('[')
}

impl<'a> Reader<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        for (at, byte) in taken.bytes().enumerate() {
            match byte {
                b'\r' if self.rest.as_bytes().get(at + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => {
                    self.place.line += 1;
                    self.place.column = 1;
                }
                // The later bytes of a character.
                0x80..0xc0 => {}
                _ => self.place.column += 1,
            }
        }
        self.rest = rest;
        taken
    }

    /// Skips white space, and looks at the next character.
    fn peek(&mut self) -> Result<char, ParseError> {
        self.advance(self.rest.len() - self.rest.trim_start_matches(is_gap).len());
        let place = self.place;
        self.rest
            .chars()
            .next()
            .ok_or(ParseError::CutShort { place })
    }

    fn unexpected(&self, found: char, expected: &'static str) -> ParseError {
        ParseError::Character {
            place: self.place,
            found,
            expected,
        }
    }

    /// Goes to the next `(` whose following text passes the test, if there is one.
    fn find(&mut self, test: fn(&str) -> bool) -> bool {
        let rest = self.rest;
        let mut brackets = rest.match_indices('(').map(|(at, _)| at);
        let start = brackets.find(|at| test(&rest[at + 1..]));
        start.map(|at| self.advance(at)).is_some()
    }

    fn tree(&mut self) -> Result<Game, ParseError> {
        let mut game = Game::blank(0, 0);
        // The node that each open bracket branches from.
        let mut forks = Vec::new();
        let mut current = None;
        let mut previous = '(';
        loop {
            let found = self.peek()?;
            match found {
                '(' => forks.push(current),
                ')' => current = forks.pop().flatten(),
                _ if previous == ')' => {
                    return Err(self.unexpected(found, "\")\" or the \"(\" of another variation"));
                }
                ';' => current = Some(self.node(&mut game, current)?),
                'A'..='Z' | 'a'..='z' => {
                    let node = match current {
                        Some(node) if previous != '(' => node,
                        parent => self.node(&mut game, parent)?,
                    };
                    self.property(&mut game, node)?;
                    (current, previous) = (Some(node), ']');
                    continue;
                }
                _ => return Err(self.unexpected(found, "a property, \";\", \"(\" or \")\"")),
            }
            self.advance(1);
            previous = found;
            if forks.is_empty() {
                return Ok(game);
            }
        }
    }

    fn node(&mut self, game: &mut Game, parent: Option<NodeId>) -> Result<NodeId, ParseError> {
        self.nodes += 1;
        if self.nodes > Game::MAX_NODES {
            return Err(ParseError::TooManyNodes { place: self.place });
        }
        Ok(game.push_node(parent))
    }

    fn property(&mut self, game: &mut Game, node: NodeId) -> Result<(), ParseError> {
        let letters = self.rest.bytes().take(MAX_NAME);
        let name = self.advance(letters.take_while(u8::is_ascii_alphanumeric).count());
        let name = if !name.contains(char::is_lowercase) {
            game.push_text(name)
        } else if name.contains(char::is_uppercase) {
            // Old files spell names out, as in `AddBlack`; the capitals are the name.
            game.push_text(&name.replace(|c: char| !c.is_uppercase(), ""))
        } else {
            game.push_text(&name.to_ascii_uppercase())
        };
        match self.peek()? {
            '[' => {}
            found => return Err(self.unexpected(found, "the \"[\" of a property's value")),
        }
        while self.peek()? == '[' {
            let place = self.place;
            let raw = self.value().ok_or(ParseError::OpenValue { place })?;
            game.push_field(node, name.clone(), raw, Some(place));
        }
        Ok(())
    }

    /// What stands between this `[` and its `]`.
    fn value(&mut self) -> Option<&'a str> {
        let length = value_length(&self.rest[1..])?;
        Some(&self.advance(length + 2)[1..][..length])
    }
}

/// The bytes before the first `]` that is not escaped.
fn value_length(text: &str) -> Option<usize> {
    let mut length = 0;
    loop {
        match text.as_bytes().get(length)? {
            b']' => return Some(length),
            b'\\' => length += 2,
            _ => length += 1,
        }
    }
}

/// The text and place of a property that holds for the whole game. A few programs write these in a
/// node after the root, though before any stone.
fn setting(game: &Game, name: &str) -> Option<(String, Place)> {
    let has_stones = |node| game.entries(node).any(|entry| value::is_stone(entry.name));
    let last = game
        .main_line()
        .position(has_stones)
        .unwrap_or(Game::MAX_NODES);
    let mut opening = game.main_line().take(last + 1);
    let entry = opening.find_map(|node| game.entry(node, name))?;
    let text = value::unescape(entry.raw).trim().to_owned();
    Some((text, entry.place?)).filter(|(text, _)| !text.is_empty())
}

fn check_is_go(game: &Game) -> Result<(), ParseError> {
    match setting(game, "GM") {
        Some((text, place)) if text.parse() != Ok(1) && !text.eq_ignore_ascii_case("go") => {
            let text = excerpt(&text);
            Err(ParseError::NotGo { place, text })
        }
        _ => Ok(()),
    }
}

/// The rows and the columns. SGF gives the columns first.
fn size(game: &Game) -> Result<(usize, usize), ParseError> {
    let Some((text, place)) = setting(game, "SZ") else {
        return Ok((19, 19));
    };
    let side = |text: &str| {
        let side = text.trim().parse().ok()?;
        (1..=GoBoard::MAX_SIDE).contains(&side).then_some(side)
    };
    let (cols, rows) = text.split_once(':').unwrap_or((&text, &text));
    side(rows).zip(side(cols)).ok_or_else(|| ParseError::Size {
        place,
        text: excerpt(&text),
    })
}
