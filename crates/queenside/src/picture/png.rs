//! A scene as PNG, at two pixels to the scene's one unless it is very large.

use std::collections::HashMap;

use queenside_core::common::error;
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PixmapMut, Stroke, Transform};

use super::error::PictureError;
use super::paint::Paint;
use super::scene::{Panel, Scene, Shape};

const MAX_AREA_TO_DOUBLE: f32 = 8e6;
/// 96 to the inch.
const CSS_PIXELS_PER_METRE: u32 = 3780;

pub(super) fn write(scene: &Scene) -> Result<Vec<u8>, PictureError> {
    let panel = &scene.panel;
    let zoom = if panel.width * panel.height <= MAX_AREA_TO_DOUBLE { 2 } else { 1 };
    let (width, height) = (panel.width as u32 * zoom, panel.height as u32 * zoom);
    let area = width as usize * height as usize;
    let mut pixels = error::filled(4 * area, u8::MAX).map_err(|_| PictureError::OutOfMemory)?;
    let canvas = PixmapMut::from_bytes(&mut pixels, width, height).expect("a sheet has margins");
    render(panel, canvas, zoom as f32);

    // The paper is opaque, so the fourth channel says nothing.
    (0..area).for_each(|pixel| pixels.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let density = CSS_PIXELS_PER_METRE * zoom;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: density,
        yppu: density,
        unit: png::Unit::Meter,
    }));
    let titled = encoder.add_itxt_chunk("Title".into(), scene.title.replace('\0', "\u{fffd}"));
    titled
        .and_then(|()| encoder.write_header()?.write_image_data(&pixels[..3 * area]))
        .map_err(|_| PictureError::OutOfMemory)?;
    Ok(file)
}

fn render(panel: &Panel, mut canvas: PixmapMut<'_>, zoom: f32) {
    let mut parsed = HashMap::<_, Vec<_>>::new();
    for item in &panel.items {
        let place = Transform::from_row(item.scale, 0.0, 0.0, item.scale, item.x, item.y);
        let mut draw = |path, paint| draw(&mut canvas, path, paint, place.post_scale(zoom, zoom));
        match &item.shape {
            Shape::Path(path, paint) => draw(path, *paint),
            Shape::Glyph(glyph) => {
                let layers = parsed.entry(glyph.name).or_insert_with(|| glyph.layers().collect());
                layers.iter().for_each(|(path, paint)| draw(path, *paint));
            }
        }
    }
}

fn draw(canvas: &mut PixmapMut<'_>, path: &Path, paint: Paint, place: Transform) {
    let (Paint::Fill(colour) | Paint::Tiles(colour) | Paint::Stroke(colour, _)) = paint;
    let [red, green, blue] = colour.channels();
    let anti_alias = !matches!(paint, Paint::Tiles(_));
    let mut ink = tiny_skia::Paint { anti_alias, ..Default::default() };
    ink.set_color_rgba8(red, green, blue, u8::MAX);
    match paint {
        Paint::Fill(_) => canvas.fill_path(path, &ink, FillRule::Winding, place, None),
        Paint::Tiles(_) => canvas.fill_path(path, &ink, FillRule::EvenOdd, place, None),
        Paint::Stroke(_, width) => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, ..Default::default() };
            canvas.stroke_path(path, &ink, &stroke, place, None);
        }
    }
}
