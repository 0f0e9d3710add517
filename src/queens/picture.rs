//! Boards as text and as SVG.

use std::fmt::{self, Write};

use bitvec::prelude::*;

use super::{Error, NQueens};

/// A square's side in the SVG's own units.
const UNIT: usize = 20;

/// A crown on its base, drawn from a square's top left corner.
const CROWN: &str = "m5 14l-2.5-8 4 4 1-6.5 2.5 6 2.5-6 1 6.5 4-4-2.5 8zm0 1h10v2h-10z";

/// What there is to see of a board.
pub(super) struct Picture<'a> {
    /// Each row's queen, if it has one.
    pub(super) columns: Vec<Option<usize>>,
    /// Row by row; empty if nothing can be blocked.
    pub(super) blocked: &'a BitSlice,
}

impl Picture<'_> {
    fn blocked_in(&self, row: usize) -> impl Iterator<Item = usize> {
        let size = self.columns.len();
        self.blocked
            .get(row * size..(row + 1) * size)
            .unwrap_or_default()
            .iter_ones()
    }

    pub(super) fn write_text(&self, out: &mut impl Write) -> fmt::Result {
        let empty_row = vec!["*"; self.columns.len()].join(" ");
        let mut line = String::new();
        for (row, queen) in self.columns.iter().enumerate() {
            line.clone_from(&empty_row);
            let marks = self.blocked_in(row).map(|col| (col, "#"));
            for (col, mark) in marks.chain(queen.map(|col| (col, "Q"))) {
                line.replace_range(2 * col..=2 * col, mark);
            }
            write!(out, "{}{line}", if row == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }

    pub(super) fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.write_svg(&mut svg).expect("a String takes any text");
        svg
    }

    /// Uses no `id`, style sheet or font, so that many boards can be nested in one picture.
    fn write_svg(&self, out: &mut String) -> fmt::Result {
        let size = self.columns.len();
        let (side, pixels) = (size * UNIT, size * (800 / size.max(1)).clamp(2, 40));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" viewBox="0 0 {side} {side}">"#
        )?;
        writeln!(
            out,
            r##"<rect width="{side}" height="{side}" fill="#f3e6cc"/>"##
        )?;

        // Stripes cancel where they cross, which makes a chequerboard in linear space.
        out.push_str(r##"<path fill="#cfa878" fill-rule="evenodd" d=""##);
        for at in (UNIT..side).step_by(2 * UNIT) {
            write!(out, "M0 {at}h{side}v{UNIT}H0zM{at} 0v{side}h{UNIT}V0z")?;
        }
        out.push_str("\"/>\n<path fill=\"#5c6470\" d=\"");
        for row in 0..size {
            let blocked: Vec<_> = self.blocked_in(row).collect();
            for run in blocked.chunk_by(|a, b| a + 1 == *b) {
                let (x, y, width) = (run[0] * UNIT, row * UNIT, run.len() * UNIT);
                write!(out, "M{x} {y}h{width}v{UNIT}H{x}z")?;
            }
        }
        out.push_str("\"/>\n<path fill=\"#1b1b1f\" d=\"");
        for (row, queen) in self.columns.iter().enumerate() {
            if let Some(col) = queen {
                write!(out, "M{} {}{CROWN}", col * UNIT, row * UNIT)?;
            }
        }
        out.write_str("\"/>\n</svg>\n")
    }
}

impl NQueens {
    /// The largest board that is drawn, as text or as SVG.
    pub const MAX_DRAWN_SIZE: usize = 10_000;

    /// The board, with the queens placed so far, as an SVG document.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToDraw`] past [`MAX_DRAWN_SIZE`](Self::MAX_DRAWN_SIZE).
    pub fn to_svg(&self) -> Result<String, Error> {
        Ok(self.picture()?.to_svg())
    }

    fn picture(&self) -> Result<Picture<'_>, Error> {
        let (size, max) = (self.size(), Self::MAX_DRAWN_SIZE);
        if size > max {
            return Err(Error::TooLargeToDraw { size, max });
        }
        let columns = (0..size)
            .map(|row| self.columns().get(row).copied())
            .collect();
        Ok(Picture {
            columns,
            blocked: BitSlice::empty(),
        })
    }
}

/// A row a line, in `Q` and `*`, with no newline after the last. Past
/// [`MAX_DRAWN_SIZE`](NQueens::MAX_DRAWN_SIZE), one line with the size and the queens' columns.
impl fmt::Display for NQueens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.picture() {
            Ok(picture) => picture.write_text(f),
            Err(_) => write!(
                f,
                "{0}x{0} board with queens in columns {1:?}",
                self.size(),
                self.columns()
            ),
        }
    }
}
