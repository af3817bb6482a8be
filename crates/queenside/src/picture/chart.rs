//! Cost against step: a line for each run of a local search, which ends in a tick or a cross.

use queenside_core::common::small_sort;

use super::glyphs::{self, Glyph};
use super::paint::{Colour, Paint};
use super::scene::{self, Anchor, Panel};

const WIDTH: f32 = 560.0;
const HEIGHT: f32 = 300.0;
const LABEL_SIZE: f32 = 13.0;
const MARK_SIZE: f32 = 15.0;
const GAP: f32 = 10.0;
const SOLVED: Colour = Colour::BLUE;
const STUCK: Colour = Colour(0xd9a09b);

/// A curve is pairs of a step and the cost after it.
pub(super) fn draw(curves: &[Vec<(u64, u64)>]) -> Panel {
    let points = || curves.iter().flatten();
    let last_step = points().map(|&(step, _)| step).max().unwrap_or(0).max(1) as usize;
    let highest_cost = points().map(|&(_, cost)| cost).max().unwrap_or(0).max(1) as usize;
    let x_of = |step: usize| (step as f64 / last_step as f64) as f32 * WIDTH;
    let y_of = |cost: usize| HEIGHT - (cost as f64 / highest_cost as f64) as f32 * HEIGHT;

    let mut area = Panel::new(WIDTH, HEIGHT);
    for cost in scene::round_numbers(highest_cost, 8.0) {
        let y = y_of(cost).round();
        area.lines([[(0.0, y), (WIDTH, y)]], Paint::Stroke(Colour::RULE, 1.0));
        area.number(cost, (-GAP, y), LABEL_SIZE, Anchor::Right);
    }
    let widest_step = scene::number_width(last_step, LABEL_SIZE);
    for step in scene::round_numbers(last_step, WIDTH / (widest_step + 3.0 * GAP)) {
        let x = x_of(step).round();
        area.lines([[(x, HEIGHT), (x, HEIGHT + 4.0)]], Paint::Stroke(Colour::INK, 1.0));
        area.number(step, (x, HEIGHT + GAP + LABEL_SIZE * 0.7), LABEL_SIZE, Anchor::Middle);
    }
    area.polyline([(0.0, 0.0), (0.0, HEIGHT), (WIDTH, HEIGHT)], Paint::Stroke(Colour::INK, 1.0));

    // The runs that succeed lie on top, and the marks on top of all lines.
    let is_solved = |curve: &[(u64, u64)]| matches!(curve.last(), Some((_, 0)));
    let mut curves: Vec<_> = curves.iter().collect();
    small_sort::sort_by_key(&mut curves, |curve| is_solved(curve));
    let place = |&(step, cost): &(u64, u64)| (x_of(step as usize), y_of(cost as usize));
    for curve in &curves {
        let colour = if is_solved(curve) { SOLVED } else { STUCK };
        area.polyline(curve.iter().map(place), Paint::Stroke(colour, 1.5));
    }
    for curve in &curves {
        let mark = if is_solved(curve) { &glyphs::TICK } else { &glyphs::DEAD_END };
        if let Some(end) = curve.last() {
            area.stamp(mark, place(end), MARK_SIZE);
        }
    }

    let left = (scene::number_width(highest_cost, LABEL_SIZE) + GAP).ceil();
    let top = LABEL_SIZE + 2.0 * GAP;
    let right = (widest_step / 2.0).max(MARK_SIZE / 2.0).ceil();
    let mut panel = Panel::new(left + WIDTH + right, top + HEIGHT + 2.0 * (GAP + LABEL_SIZE));
    panel.place(area, left, top);
    panel.words("cost", (0.0, LABEL_SIZE / 2.0), LABEL_SIZE, Anchor::Left);
    let below = (left + WIDTH / 2.0, panel.height - LABEL_SIZE / 2.0);
    panel.words("step", below, LABEL_SIZE, Anchor::Middle);
    panel.place(key("solved", SOLVED, &glyphs::TICK), left + WIDTH - 210.0, 0.0);
    panel.place(key("stuck", STUCK, &glyphs::DEAD_END), left + WIDTH - 90.0, 0.0);
    panel
}

/// A short line with its mark, and what they mean.
fn key(meaning: &str, colour: Colour, mark: &'static Glyph) -> Panel {
    let middle = LABEL_SIZE / 2.0;
    let mut key = Panel::new(90.0, LABEL_SIZE);
    key.lines([[(0.0, middle), (26.0, middle)]], Paint::Stroke(colour, 1.5));
    key.stamp(mark, (26.0, middle), MARK_SIZE);
    key.words(meaning, (40.0, middle), LABEL_SIZE, Anchor::Left);
    key
}
