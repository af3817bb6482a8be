//! Boards as pictures, and a search as a page to watch.
//!
//! ```text
//! boards -> a `diagram` or a `plot` of each -> a `sheet` -> one `Scene` -> `svg` or `png`
//! ```
//!
//! A scene is made of outlines alone, digits included, so both formats show the same picture and
//! neither needs a font.

mod clashes;
mod diagram;
mod error;
mod glyphs;
mod markup;
mod plot;
mod png;
mod scene;
mod sheet;
mod svg;
mod trace;

pub use error::PictureError;
pub use trace::Trace;

use crate::{Base, Instance};
use scene::Scene;

/// A drawing of one board, or a numbered sheet of several.
///
/// Up to n = 128 every square is drawn. A larger board is a dot for each queen, and past n = 4096 a
/// density plot. Queens that attack each other are ringed.
///
/// ```
/// use queenside::{Instance, Lister, Picture};
///
/// let distinct = Lister::new(8).distinct(true).solutions()?;
/// let sheet = Picture::new(distinct.map(|solution| Instance::from(&solution)))?;
/// assert!(sheet.title("The twelve").to_svg()?.contains("<title>The twelve</title>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    boards: Vec<Instance>,
    title: Option<String>,
    marks: Marks,
}

/// What is drawn besides a board's own queens and blocked squares.
#[derive(Clone, Debug, Default)]
struct Marks {
    attacks: bool,
    given: Option<Instance>,
    base: Base,
}

impl Marks {
    fn label(&self, line: usize) -> usize {
        line + usize::from(self.base == Base::One)
    }
}

impl Picture {
    /// A picture of these boards.
    ///
    /// # Errors
    ///
    /// If there is no board, or as soon as there are more than a sheet holds: 1,000, and no more
    /// than 250,000 / n² for the largest n, which counts as 128 at most.
    pub fn new(boards: impl IntoIterator<Item = Instance>) -> Result<Self, PictureError> {
        let (mut taken, mut size) = (Vec::new(), 0);
        for board in boards {
            size = size.max(board.size());
            let limit = sheet::capacity(size);
            if taken.len() >= limit {
                return Err(PictureError::TooManyBoards { size, limit });
            }
            taken.push(board);
        }
        if taken.is_empty() {
            return Err(PictureError::NoBoard);
        }
        Ok(Self { boards: taken, title: None, marks: Marks::default() })
    }

    /// Marks every square that a queen reaches with a plus.
    pub fn attacks(mut self, attacks: bool) -> Self {
        self.marks.attacks = attacks;
        self
    }

    /// Draws the boards as answers to `instance`: its queens stand white on a disc, and its blocked
    /// squares are crossed out.
    pub fn given(mut self, instance: Instance) -> Self {
        self.marks.given = Some(instance);
        self
    }

    /// The number of the top row and the left column.
    pub fn base(mut self, base: Base) -> Self {
        self.marks.base = base;
        self
    }

    /// The name that viewers and screen readers give the picture. It is not drawn.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The text of an SVG file, which can also stand inside HTML.
    ///
    /// # Errors
    ///
    /// If a board has another size than the given instance or something that cannot be drawn at its
    /// size, or the memory is not to be had.
    pub fn to_svg(&self) -> Result<String, PictureError> {
        Ok(svg::write(&self.scene()?))
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    ///
    /// As for [`to_svg`](Self::to_svg).
    pub fn to_png(&self) -> Result<Vec<u8>, PictureError> {
        png::write(&self.scene()?)
    }

    fn scene(&self) -> Result<Scene, PictureError> {
        self.boards.iter().try_for_each(|board| self.check(board))?;
        let description = match &self.boards[..] {
            [board] => format!("A board of size {}", board.size()),
            boards => format!("A sheet of {} boards", boards.len()),
        };
        let title = self.title.clone().unwrap_or(description);
        Ok(Scene { title, panel: sheet::draw(&self.boards, &self.marks)? })
    }

    fn check(&self, board: &Instance) -> Result<(), PictureError> {
        let (size, Marks { attacks, given, .. }) = (board.size(), &self.marks);
        if let Some(given) = given.as_ref().map(Instance::size).filter(|&given| given != size) {
            return Err(PictureError::OtherSize { size, given });
        }
        if board.stray.is_some() || given.as_ref().is_some_and(|given| given.stray.is_some()) {
            return Err(PictureError::QueenOffBoard);
        }
        let needs_squares = [
            (*attacks, "attacked squares"),
            (given.is_some(), "given queens"),
            (board.has_blocks(), "blocked squares"),
        ];
        match needs_squares.into_iter().find(|&(wanted, _)| wanted && size > diagram::MAX_SIZE) {
            Some((_, what)) => Err(PictureError::TooFine { what, limit: diagram::MAX_SIZE }),
            None => Ok(()),
        }
    }
}
