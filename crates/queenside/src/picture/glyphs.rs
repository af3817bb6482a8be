//! The queen, the marks and the digits, each drawn in a square of side 100.
//!
//! Every mark has a shape of its own, so a picture loses nothing in grey.

use tiny_skia::{Path, PathBuilder};

use super::scene::Colour;
use super::scene::Paint::{self, Fill, Stroke};

pub(super) const BOX: f32 = 100.0;
/// As a share of the square.
pub(super) const DIGIT_WIDTH: f32 = 0.64;

pub(super) struct Glyph {
    pub name: &'static str,
    /// Outlines as `parse` takes them, the lowest first.
    layers: &'static [(&'static str, Paint)],
}

impl Glyph {
    pub fn layers(&self) -> impl Iterator<Item = (Path, Paint)> {
        self.layers.iter().map(|&(outline, paint)| (parse(outline), paint))
    }
}

/// A crown of five points with a pearl on each, a collar and a foot.
pub(super) const CROWN: &str = "\
    M 16 36 L 34.5 54 L 32 25 L 44 50.5 L 50 20 L 56 50.5 L 68 25 L 65.5 54 L 84 36 L 72 67 \
    C 58 63.5 42 63.5 28 67 Z \
    O 16 35 5 O 32 23.5 5 O 50 18.5 5 O 68 23.5 5 O 84 35 5 \
    M 28.6 69.8 C 42 66.4 58 66.4 71.4 69.8 L 70.6 75.6 C 58 72.8 42 72.8 29.4 75.6 Z \
    M 28.4 78.6 C 42 75.6 58 75.6 71.6 78.6 C 75 80.5 77 83 77 86 L 23 86 C 23 83 25 80.5 28.4 78.6 Z";

pub(super) static QUEEN: Glyph = Glyph {
    name: "queen",
    layers: &[(CROWN, Stroke(Colour::PAPER, 4.0)), (CROWN, Fill(Colour::INK))],
};
pub(super) static GIVEN_QUEEN: Glyph =
    Glyph { name: "given", layers: &[(CROWN, Fill(Colour::PAPER))] };
pub(super) static DISC: Glyph =
    Glyph { name: "disc", layers: &[("O 50 50 46", Fill(Colour::BLUE))] };
pub(super) static DOT: Glyph = Glyph { name: "dot", layers: &[("O 50 50 50", Fill(Colour::INK))] };
pub(super) static RING: Glyph = Glyph {
    name: "clash",
    layers: &[
        ("O 50 50 46", Stroke(Colour::PAPER, 11.0)),
        ("O 50 50 46", Stroke(Colour::CLASH, 7.0)),
    ],
};
/// A ring that stands out on a plot, where it is small and the ground may be dark.
pub(super) static BOLD_RING: Glyph = Glyph {
    name: "clashes",
    layers: &[
        ("O 50 50 42", Stroke(Colour::PAPER, 32.0)),
        ("O 50 50 42", Stroke(Colour::CLASH, 16.0)),
    ],
};
pub(super) static PLUS: Glyph = Glyph {
    name: "attacked",
    layers: &[("M 50 37 L 50 63 M 37 50 L 63 50", Stroke(Colour::BLUE, 5.5))],
};
pub(super) static CROSS: Glyph = Glyph {
    name: "blocked",
    layers: &[("M 31 31 L 69 69 M 69 31 L 31 69", Stroke(Colour(0xe9ebee), 7.0))],
};

macro_rules! digits {
    ($($name:literal: $outline:literal,)*) => {
        [$(Glyph { name: $name, layers: &[($outline, Stroke(Colour::LABEL, 9.5))] },)*]
    };
}

pub(super) static DIGITS: [Glyph; 10] = digits! {
    "0": "M 50 12 C 34 12 28 28 28 50 C 28 72 34 88 50 88 C 66 88 72 72 72 50 C 72 28 66 12 50 12 Z",
    "1": "M 36 26 L 54 12 L 54 88",
    "2": "M 30 28 C 32 18 40 12 50 12 C 62 12 70 20 70 31 C 70 50 42 64 30 88 L 72 88",
    "3": "M 31 23 C 35 16 42 12 50 12 C 61 12 68 19 68 29 C 68 41 58 47 46 47 \
          C 61 47 71 54 71 67 C 71 80 62 88 49 88 C 40 88 33 84 29 76",
    "4": "M 62 88 L 62 12 L 27 66 L 74 66",
    "5": "M 67 12 L 36 12 L 32 47 C 37 42 43 40 50 40 C 63 40 71 50 71 63 \
          C 71 78 62 88 49 88 C 40 88 33 84 29 77",
    "6": "M 67 19 C 63 14 58 12 52 12 C 36 12 29 28 29 54 C 29 76 36 88 50 88 \
          C 63 88 71 78 71 65 C 71 51 63 42 51 42 C 40 42 31 49 29 60",
    "7": "M 29 12 L 71 12 C 58 34 48 58 44 88",
    "8": "M 50 47 C 39 47 32 40 32 29 C 32 19 39 12 50 12 C 61 12 68 19 68 29 C 68 40 61 47 50 47 \
          C 37 47 29 55 29 67 C 29 80 37 88 50 88 C 63 88 71 80 71 67 C 71 55 63 47 50 47",
    "9": "M 33 81 C 37 86 42 88 48 88 C 64 88 71 72 71 46 C 71 24 64 12 50 12 \
          C 37 12 29 22 29 35 C 29 49 37 58 49 58 C 60 58 69 51 71 40",
};

/// Takes SVG's `M`, `L`, `C` and `Z`, and `O x y radius` for a circle.
pub(super) fn parse(outline: &str) -> Path {
    let mut path = PathBuilder::new();
    for (at, command) in outline.match_indices(char::is_alphabetic) {
        let words = outline[at + 1..].split_whitespace();
        let numbers: Vec<f32> = words.map_while(|word| word.parse().ok()).collect();
        match (command, &numbers[..]) {
            ("M", &[x, y]) => path.move_to(x, y),
            ("L", &[x, y]) => path.line_to(x, y),
            ("C", &[x1, y1, x2, y2, x, y]) => path.cubic_to(x1, y1, x2, y2, x, y),
            ("O", &[x, y, radius]) => push_circle(&mut path, x, y, radius),
            ("Z", []) => path.close(),
            _ => unreachable!("`{command}` does not take {numbers:?}"),
        }
    }
    path.finish().expect("a glyph has an outline")
}

/// `PathBuilder::push_circle` is too coarse for a glyph that is then enlarged.
fn push_circle(path: &mut PathBuilder, x: f32, y: f32, radius: f32) {
    // The length of handle with which a cubic curve is closest to a quarter circle.
    const HANDLE: f32 = 0.5523;
    let (mut across, mut down) = (radius, 0.0);
    path.move_to(x + across, y + down);
    for _ in 0..4 {
        let (next_across, next_down) = (-down, across);
        path.cubic_to(
            x + across + HANDLE * next_across,
            y + down + HANDLE * next_down,
            x + next_across + HANDLE * across,
            y + next_down + HANDLE * down,
            x + next_across,
            y + next_down,
        );
        (across, down) = (next_across, next_down);
    }
    path.close();
}
