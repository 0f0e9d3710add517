//! A whole or partial tour as text and as SVG.

use std::fmt::{self, Write};

use super::Square;
use super::puzzle::{Cell, Puzzle};

/// Pixels for each square, unless that makes the picture longer than `MAX_PIXELS`.
const SQUARE_PIXELS: f64 = 48.0;
const MAX_PIXELS: f64 = 2400.0;

const LIGHT: &str = "#f3ead7";
const DARK: &str = "#d3bf9a";
const REMOVED: &str = "#4a4540";
const INK: &str = "#1d4e89";
const MARK: &str = "#c0392b";

pub(super) struct Picture<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) path: &'a [Cell],
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzle = self.puzzle;
        let mut steps = vec![0_u32; puzzle.area()];
        for (step, &cell) in (1..).zip(self.path) {
            steps[cell as usize] = step;
        }
        let width = (puzzle.len().ilog10() as usize + 2).max(4);
        for (row, steps) in steps.chunks(puzzle.cols).enumerate() {
            if row > 0 {
                f.write_char('\n')?;
            }
            for (col, &step) in steps.iter().enumerate() {
                let square = Square::new(row, col);
                match step {
                    1.. => write!(f, "{step:>width$}"),
                    0 if !puzzle.has(square) => write!(f, "{:>width$}", '#'),
                    0 if puzzle.end == Some(square) => write!(f, "{:>width$}", 'E'),
                    0 => write!(f, "{:>width$}", '.'),
                }?;
            }
        }
        Ok(())
    }
}

impl Picture<'_> {
    pub(super) fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.write_board(&mut svg)
            .and_then(|()| self.write_path(&mut svg))
            .expect("writing to a String cannot fail");
        svg + "</svg>\n"
    }

    fn write_board(&self, svg: &mut String) -> fmt::Result {
        let (rows, cols) = (self.puzzle.rows, self.puzzle.cols);
        let scale = SQUARE_PIXELS.min(MAX_PIXELS / rows.max(cols) as f64);
        let [width, height] = [cols, rows].map(|squares| (squares as f64 * scale).ceil());
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {cols} {rows}" role="img">
<title>A knight's path over {} squares of a {rows} by {cols} board</title>
<defs><pattern id="dark-squares" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M1 0h1v1H0v1h1z" fill="{DARK}"/></pattern></defs>
<rect width="{cols}" height="{rows}" fill="{LIGHT}"/>
<rect width="{cols}" height="{rows}" fill="url(#dark-squares)"/>"#,
            self.path.len()
        )?;
        if !self.puzzle.is_rectangle() {
            write!(svg, r#"<path fill="{REMOVED}" d=""#)?;
            let squares = (0..self.puzzle.area()).map(|cell| self.puzzle.square(cell as Cell));
            for Square { row, col } in squares.filter(|&square| !self.puzzle.has(square)) {
                write!(svg, "M{col} {row}h1v1h-1z")?;
            }
            writeln!(svg, r#""/>"#)?;
        }
        Ok(())
    }

    fn write_path(&self, svg: &mut String) -> fmt::Result {
        // XML parsers refuse an attribute of many megabytes, so a long path is cut up.
        const MOVES_PER_ELEMENT: usize = 10_000;
        let square = |cell: &Cell| self.puzzle.square(*cell);
        let is_whole = self.path.len() == self.puzzle.len();
        writeln!(
            svg,
            r#"<g transform="translate(.5 .5)" fill="none" stroke="{INK}" stroke-width=".07" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        for first in (0..self.path.len().saturating_sub(1)).step_by(MOVES_PER_ELEMENT) {
            let mut at = square(&self.path[first]);
            write!(svg, r#"<path d="M{} {}l"#, at.col, at.row)?;
            for next in self.path[first + 1..]
                .iter()
                .take(MOVES_PER_ELEMENT)
                .map(square)
            {
                let right = next.col as isize - at.col as isize;
                write!(svg, " {right} {}", next.row as isize - at.row as isize)?;
                at = next;
            }
            writeln!(svg, r#""/>"#)?;
        }
        let first = self.path.first().map(square);
        let last = if is_whole {
            self.path.last().map(square)
        } else {
            self.puzzle.end
        };
        if let (true, Some(from), Some(to)) = (is_whole && self.puzzle.closed, last, first) {
            writeln!(
                svg,
                r#"<path d="M{} {}L{} {}" stroke="{MARK}"/>"#,
                from.col, from.row, to.col, to.row
            )?;
        }
        for (mark, fill) in [(last, LIGHT), (first, MARK)] {
            if let Some(Square { row, col }) = mark {
                writeln!(
                    svg,
                    r#"<circle cx="{col}" cy="{row}" r=".17" fill="{fill}" stroke="{MARK}"/>"#
                )?;
            }
        }
        writeln!(svg, "</g>")
    }
}
