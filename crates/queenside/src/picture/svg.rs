//! A scene as SVG. Each glyph is defined once, and used by name.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use tiny_skia::{Path, PathSegment, Point};

use super::markup;
use super::paint::{Colour, Paint};
use super::scene::{Item, Panel, Scene, Shape};

pub(super) fn write(scene: &Scene) -> String {
    fmt::from_fn(|out| document(out, scene)).to_string()
}

fn document(out: &mut Formatter<'_>, scene: &Scene) -> fmt::Result {
    let Panel { width, height, items } = &scene.panel;
    // `xlink:href`, since some editors and converters do not know plain `href`.
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    writeln!(out, "<title>{}</title>\n<defs>", markup::escape(&scene.title))?;
    let glyphs = items.iter().filter_map(|item| match item.shape {
        Shape::Glyph(glyph) => Some((glyph.name, glyph)),
        Shape::Path(..) => None,
    });
    for (name, glyph) in glyphs.collect::<BTreeMap<_, _>>() {
        write!(out, r#"<g id="queenside-{name}">"#)?;
        glyph.layers().try_for_each(|(path, paint)| write!(out, "{}/>", open_tag(&path, paint)))?;
        writeln!(out, "</g>")?;
    }
    let paper = Colour::PAPER;
    writeln!(out, "</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{paper}\"/>")?;
    for Item { x, y, scale, shape } in items {
        match shape {
            Shape::Path(path, paint) => write!(out, "{}", open_tag(path, *paint))?,
            Shape::Glyph(glyph) => write!(out, r##"<use xlink:href="#queenside-{}""##, glyph.name)?,
        }
        let (x, y, scale) = (rounded(*x, 2), rounded(*y, 2), rounded(*scale, 4));
        writeln!(out, r#" transform="matrix({scale} 0 0 {scale} {x} {y})"/>"#)?;
    }
    writeln!(out, "</svg>")
}

fn open_tag(path: &Path, paint: Paint) -> impl Display {
    fmt::from_fn(move |out| {
        write!(out, r#"<path d="{}" "#, path_data(path))?;
        match paint {
            Paint::Fill(colour) => write!(out, r#"fill="{colour}""#),
            Paint::Tiles(colour) => {
                write!(out, r#"fill="{colour}" fill-rule="evenodd" shape-rendering="crispEdges""#)
            }
            Paint::Stroke(colour, width) => {
                write!(out, r#"fill="none" stroke="{colour}" stroke-width="{}""#, rounded(width, 2))
            }
        }
    })
}

pub(super) fn path_data(path: &Path) -> impl Display {
    let at = |Point { x, y }| format!("{} {}", rounded(x, 2), rounded(y, 2));
    fmt::from_fn(move |out| {
        path.segments().try_for_each(|segment| match segment {
            PathSegment::MoveTo(to) => write!(out, "M{}", at(to)),
            PathSegment::LineTo(to) => write!(out, "L{}", at(to)),
            PathSegment::QuadTo(by, to) => write!(out, "Q{} {}", at(by), at(to)),
            PathSegment::CubicTo(a, b, to) => write!(out, "C{} {} {}", at(a), at(b), at(to)),
            PathSegment::Close => out.write_str("Z"),
        })
    })
}

fn rounded(value: f32, decimals: u32) -> f64 {
    let unit = f64::from(10u32.pow(decimals));
    (f64::from(value) * unit).round() / unit
}

impl Display for Colour {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}
