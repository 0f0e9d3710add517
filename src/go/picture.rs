//! Positions as SVG.

use std::fmt::{self, Write};

use super::{Color, GoBoard, Move, Point};

/// The distance between lines, and a stone's width, in the drawing's own units.
const STEP: usize = 40;
const NOTE_HEIGHT: usize = 20;
/// Generous for the notes' font, so that a line of them never leaves the picture.
const NOTE_LETTER_WIDTH: usize = 9;
/// Keeps the picture of a very long game small.
const MAX_NOTES: usize = 200;

const WOOD: &str = "#e3bc72";
const INK: &str = "#3a2c14";
const MARK: &str = "#e03c31";

/// How to draw a position. [`GoBoard::picture`] makes one.
///
/// ```
/// use backtrack::GoBoard;
/// use backtrack::go::Point;
///
/// let mut board = GoBoard::new(9, 9)?;
/// board.play(Point::new(2, 6))?;
/// let svg = board.picture().stone_size(24).move_numbers(true).to_svg();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), backtrack::go::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Picture<'a> {
    board: &'a GoBoard,
    stone_size: u32,
    coordinates: bool,
    mark_last_move: bool,
    /// The moves that come before the one shown as 1; `None` for no numbers.
    unnumbered: Option<usize>,
}

impl GoBoard {
    /// The position as SVG, with coordinates, stones of 38 pixels and a mark on the last move.
    #[must_use]
    pub fn to_svg(&self) -> String {
        self.picture().to_svg()
    }

    /// The picture that [`to_svg`](Self::to_svg) draws, with options to change.
    pub fn picture(&self) -> Picture<'_> {
        Picture {
            board: self,
            stone_size: 38,
            coordinates: true,
            mark_last_move: true,
            unnumbered: None,
        }
    }
}

impl Picture<'_> {
    /// Sets a stone's width in pixels, which is also the distance between lines. 0 counts as 1.
    pub fn stone_size(mut self, pixels: u32) -> Self {
        self.stone_size = pixels.max(1);
        self
    }

    /// Shows or hides the labels round the board.
    pub fn coordinates(mut self, shown: bool) -> Self {
        self.coordinates = shown;
        self
    }

    /// Shows or hides the mark on the last move.
    pub fn mark_last_move(mut self, shown: bool) -> Self {
        self.mark_last_move = shown;
        self
    }

    /// Shows or hides each stone's move number. The first 200 numbered moves that have no stone,
    /// passes and captured ones, are listed under the board.
    pub fn move_numbers(mut self, shown: bool) -> Self {
        self.unnumbered = shown.then_some(0);
        self
    }

    /// Shows [move numbers](Self::move_numbers) for a sequence: the first `moves` moves get none,
    /// and the next is shown as 1.
    pub fn move_numbers_after(mut self, moves: usize) -> Self {
        self.unnumbered = Some(moves);
        self
    }

    /// Draws the picture.
    #[must_use]
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.write(&mut svg)
            .expect("writing to a String cannot fail");
        svg
    }

    /// From the picture's edge to the outer lines.
    fn margin(&self) -> usize {
        if self.coordinates {
            STEP * 3 / 2
        } else {
            STEP * 3 / 4
        }
    }

    fn centre(&self, point: Point) -> (usize, usize) {
        let along = |line| self.margin() + line * STEP;
        (along(point.col()), along(point.row()))
    }

    fn write(&self, svg: &mut String) -> fmt::Result {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let span = |lines: usize| 2 * self.margin() + (lines - 1) * STEP;
        let (width, board_height) = (span(cols), span(rows));
        let notes = self.note_lines((width - STEP / 2) / NOTE_LETTER_WIDTH);
        let height = board_height + notes.len() * NOTE_HEIGHT;
        let pixels = |units: usize| units as f64 * f64::from(self.stone_size) / STEP as f64;
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">
<title>A Go position of {rows} rows and {cols} columns</title>
<rect width="{width}" height="{height}" fill="{WOOD}"/>"#,
            pixels(width),
            pixels(height),
        )?;
        self.write_grid(svg)?;
        if self.coordinates {
            self.write_coordinates(svg, width, board_height)?;
        }
        self.write_stones(svg)?;
        for (line, text) in notes.iter().enumerate() {
            let (x, y) = (width / 2, board_height + line * NOTE_HEIGHT + 10);
            writeln!(
                svg,
                r#"<text class="note" x="{x}" y="{y}" font-size="15" fill="{INK}">{text}</text>"#
            )?;
        }
        writeln!(svg, "</svg>")
    }

    fn write_grid(&self, svg: &mut String) -> fmt::Result {
        let (rows, cols, start) = (self.board.rows(), self.board.cols(), self.margin());
        let (across, down) = ((cols - 1) * STEP, (rows - 1) * STEP);
        write!(
            svg,
            r#"<path class="grid" stroke="{INK}" stroke-linecap="square" d=""#
        )?;
        for row in 0..rows {
            write!(svg, "M{start} {}h{across}", start + row * STEP)?;
        }
        for col in 0..cols {
            write!(svg, "M{} {start}v{down}", start + col * STEP)?;
        }
        writeln!(
            svg,
            r#""/>
<path fill="none" stroke="{INK}" stroke-width="2" d="M{start} {start}h{across}v{down}H{start}z"/>"#
        )?;
        for star in self.board.star_points() {
            let (x, y) = self.centre(star);
            writeln!(
                svg,
                r#"<circle class="star" cx="{x}" cy="{y}" r="4" fill="{INK}"/>"#
            )?;
        }
        Ok(())
    }

    fn write_coordinates(&self, svg: &mut String, width: usize, height: usize) -> fmt::Result {
        const INSET: usize = STEP / 2 + 2;
        writeln!(
            svg,
            r#"<g class="coordinates" font-size="16" fill="{INK}">"#
        )?;
        let mut label = |x: usize, y: usize, text: &str| {
            writeln!(svg, r#"<text x="{x}" y="{}">{text}</text>"#, y + 6)
        };
        for col in 0..self.board.cols() {
            let (x, text) = (self.margin() + col * STEP, self.board.col_label(col));
            label(x, INSET, &text)?;
            label(x, height - INSET, &text)?;
        }
        for row in 0..self.board.rows() {
            let (y, text) = (self.margin() + row * STEP, self.board.row_label(row));
            label(INSET, y, &text)?;
            label(width - INSET, y, &text)?;
        }
        writeln!(svg, "</g>")
    }

    fn write_stones(&self, svg: &mut String) -> fmt::Result {
        let last = Some(self.board.moves().len()).filter(|_| self.mark_last_move);
        for (point, color) in self.board.stones() {
            let (x, y) = self.centre(point);
            let (class, fill, contrast) = match color {
                Color::Black => ("black", "#111", "#fff"),
                Color::White => ("white", "#fff", "#111"),
            };
            writeln!(
                svg,
                r##"<circle class="{class}" cx="{x}" cy="{y}" r="19.5" fill="{fill}" stroke="#111"/>"##
            )?;
            let Some(played) = self.board.move_number(point) else {
                continue;
            };
            let number = (self.unnumbered.filter(|&skipped| played > skipped))
                .map(|skipped| played - skipped);
            if Some(played) == last {
                // The ring goes round a number, rather than through it.
                let radius = if number.is_some() { 18 } else { 10 };
                writeln!(
                    svg,
                    r#"<circle class="last" cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{MARK}" stroke-width="3"/>"#
                )?;
            }
            if let Some(number) = number {
                let size = (48 / (number.ilog10() as usize + 1)).min(20);
                let y = y + size * 9 / 25;
                writeln!(
                    svg,
                    r#"<text class="number" x="{x}" y="{y}" font-size="{size}" fill="{contrast}">{number}</text>"#
                )?;
            }
        }
        Ok(())
    }

    /// The numbered moves that no stone shows, in lines of about `letters` letters.
    fn note_lines(&self, letters: usize) -> Vec<String> {
        let Some(skipped) = self.unnumbered else {
            return Vec::new();
        };
        let board = self.board;
        let notes = (1..).zip(board.moves()).skip(skipped);
        let notes = notes.filter_map(|(played, (_, play))| match play {
            Move::Pass => Some(format!("{} pass", played - skipped)),
            Move::Play(point) if board.move_number(point) == Some(played) => None,
            Move::Play(point) => Some(format!("{} at {}", played - skipped, board.name(point))),
        });
        let mut lines: Vec<String> = Vec::new();
        for (index, note) in notes.take(MAX_NOTES + 1).enumerate() {
            let note = if index < MAX_NOTES { &note } else { "…" };
            match lines.last_mut() {
                Some(line) if line.len() + 2 + note.len() <= letters => line.extend([", ", note]),
                _ => lines.push(note.to_owned()),
            }
        }
        lines
    }
}
