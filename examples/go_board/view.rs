//! Lays out the window: the status, the part of the board that fits, and the text below it.

use std::ops::Range;

use backtrack::GoBoard;
use backtrack::go::{Color, Point};

use crate::cell::Cells;
use crate::review::Review;
use crate::screen::{Frame, columns};

pub(crate) const HELP: &str = "\
Left click, Enter, Space   Place a stone
Right click, u, Backspace  Take back
Arrows, h j k l            Move the cursor
p                          Pass
r                          Redo
, .  or the wheel          Step back, forward
PageUp PageDown            Ten steps
Home End  or  [ ]          The start, the end
v                          The next variation
g                          The file's next game
c                          Can the chain under the cursor be captured or saved?
n                          Move numbers on or off
+ -                        Larger, smaller cells
s                          Save as SGF
e                          Export as SVG
o                          Open a file
q, Ctrl-C                  Quit";

const KEYS: &str =
    "? help  u back  r redo  p pass  c capture?  n numbers  +/- size  s save  q quit";

/// The columns and rows of a cell at each size.
const CELLS: [(usize, usize); 3] = [(2, 1), (4, 2), (6, 3)];
/// Where the board begins: after the row labels, and under the status and the column labels.
const LEFT: usize = 3;
const TOP: usize = 2;

pub(crate) enum Message {
    Note(String),
    /// The terminal's cursor waits at its end.
    Question(String),
}

pub(crate) struct View {
    pub(crate) cursor: Point,
    pub(crate) numbers: bool,
    zoom: usize,
    /// The part of the board that was last drawn.
    rows: Range<usize>,
    cols: Range<usize>,
}

impl View {
    pub(crate) fn new(board: &GoBoard) -> Self {
        Self {
            cursor: Point::new(board.rows() / 2, board.cols() / 2),
            numbers: false,
            zoom: 0,
            rows: 0..0,
            cols: 0..0,
        }
    }

    pub(crate) fn zoom(&mut self, steps: isize) {
        self.zoom = self.zoom.saturating_add_signed(steps).min(CELLS.len() - 1);
    }

    pub(crate) fn move_cursor(&mut self, board: &GoBoard, down: isize, right: isize) {
        self.cursor = Point::new(
            (self.cursor.row().saturating_add_signed(down)).min(board.rows() - 1),
            (self.cursor.col().saturating_add_signed(right)).min(board.cols() - 1),
        );
    }

    pub(crate) fn point_at(&self, x: usize, y: usize) -> Option<Point> {
        let (width, height) = self.cell();
        let row = self.rows.clone().nth(y.checked_sub(TOP)? / height)?;
        let col = self.cols.clone().nth(x.checked_sub(LEFT)? / width)?;
        Some(Point::new(row, col))
    }

    pub(crate) fn draw(
        &mut self,
        review: &Review,
        message: &Message,
        width: usize,
        height: usize,
    ) -> Frame {
        let board = review.board();
        // Another game may have a smaller board.
        self.move_cursor(board, 0, 0);
        let (Message::Note(text) | Message::Question(text)) = message;
        let mut lines = wrap(text, width, height);
        let (cell_width, cell_height) = self.cell();
        // The message may cover the keys, and then the board; the board keeps its place.
        let rows = height.saturating_sub(TOP + 2) / cell_height;
        let cols = width.saturating_sub(LEFT) / cell_width;
        self.rows = scroll(&self.rows, self.cursor.row(), rows, board.rows());
        self.cols = scroll(&self.cols, self.cursor.col(), cols, board.cols());
        let fits = rows > 0 && cols > 0;
        let below = if fits {
            TOP + self.rows.len() * cell_height
        } else {
            1
        };
        let first = below.min(height - lines.len());

        let mut frame = Frame::new(width, first);
        if fits {
            frame.push(0, &self.status(review), None);
            self.draw_board(board, &mut frame);
        } else {
            frame.push(0, "Too small: enlarge the window or press -", None);
        }
        if let (Message::Question(_), Some(last)) = (message, lines.last()) {
            frame.cursor = Some((last.chars().map(columns).sum(), first + lines.len() - 1));
        }
        lines.push(KEYS.to_owned());
        lines.extend(wrap(&review.comment(), width, height));
        frame.grow(height);
        for (y, line) in (first..).zip(&lines) {
            frame.push(y, line, None);
        }
        frame
    }

    fn cell(&self) -> (usize, usize) {
        let (width, height) = CELLS[self.zoom];
        (if self.numbers { width.max(4) } else { width }, height)
    }

    fn status(&self, review: &Review) -> String {
        let board = review.board();
        let (made, ahead) = (board.moves().len(), review.moves_ahead());
        let mut moves = format!("Move {made}");
        if ahead > 0 {
            moves += &format!("/{}", made + ahead);
        }
        if let Some((_, play)) = board.last_move() {
            moves += &format!(" {}", board.name(play));
        }
        let [black, white] = [Color::Black, Color::White].map(|color| board.prisoners(color));
        let is_whole = (self.rows.len(), self.cols.len()) == (board.rows(), board.cols());
        let parts = [
            Some(format!("{} to play", board.turn())),
            Some(moves),
            Some(format!("Taken B:{black} W:{white}")),
            Some(format!("[{}]", board.name(self.cursor))),
            review
                .variation()
                .map(|(this, all)| format!("variation {this}/{all}")),
            review
                .game_number()
                .map(|(this, all)| format!("game {this}/{all}")),
            (!review.is_saved()).then(|| "unsaved".to_owned()),
            (!is_whole).then(|| "arrows scroll".to_owned()),
            Some(board.rules().to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    fn draw_board(&self, board: &GoBoard, frame: &mut Frame) {
        let (width, height) = self.cell();
        let cells = Cells {
            board,
            stars: board.star_points(),
            cursor: self.cursor,
            numbers: self.numbers,
            width,
            height,
        };
        let (across, down) = cells.middle();
        frame.push(TOP - 1, &" ".repeat(LEFT + across), None);
        for col in self.cols.clone() {
            frame.push(TOP - 1, &format!("{:width$}", board.col_label(col)), None);
        }
        for (y, line) in (TOP..).zip(0..self.rows.len() * height) {
            let (row, part) = (self.rows.start + line / height, line % height);
            let label = (part == down).then(|| board.row_label(row));
            frame.push(y, &format!("{:>2} ", label.unwrap_or_default()), None);
            for col in self.cols.clone() {
                cells.draw(frame, y, Point::new(row, col), part);
            }
        }
        frame.cursor = Some((
            LEFT + (self.cursor.col() - self.cols.start) * width + across,
            TOP + (self.cursor.row() - self.rows.start) * height + down,
        ));
    }
}

pub(crate) fn help(width: usize, height: usize) -> Frame {
    let mut frame = Frame::new(width, height);
    let lines = HELP.lines().chain(["", "Any key returns to the board."]);
    lines
        .enumerate()
        .for_each(|(y, line)| frame.push(y, line, None));
    frame
}

/// The lines to show, of `lines` in all, moved from `shown` just enough to take in the cursor.
fn scroll(shown: &Range<usize>, cursor: usize, room: usize, lines: usize) -> Range<usize> {
    let room = room.min(lines);
    let start = (shown
        .start
        .min(cursor)
        .max((cursor + 1).saturating_sub(room)))
    .min(lines - room);
    start..start + room
}

/// Breaks text into at most `most` lines, between words where it can.
fn wrap(text: &str, width: usize, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while lines.len() < most {
            let mut used = 0;
            let Some((over, _)) = rest.char_indices().find(|&(at, c)| {
                used += columns(c);
                used > width && at > 0
            }) else {
                lines.push(rest.to_owned());
                break;
            };
            let (line, after) =
                rest.split_at(rest[..over].rfind(' ').map_or(over, |space| space + 1));
            lines.push(line.to_owned());
            rest = after;
        }
    }
    lines
}
