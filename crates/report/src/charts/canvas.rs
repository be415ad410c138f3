//! Drawing in figure units, with one font and one palette.

use std::sync::LazyLock;

use plotters::coord::Shift;
use plotters::prelude::*;
pub(super) use plotters::style::text_anchor::HPos;
use plotters::style::text_anchor::{Pos, VPos};
use plotters::style::{FontStyle, register_font};

pub(super) const WIDTH: f64 = 1400.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 34.0;
pub(super) const MARGIN: f64 = 24.0;
pub(super) const INK: RGBColor = RGBColor(28, 28, 28);
pub(super) const FAINT: RGBColor = RGBColor(225, 227, 230);

const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
const FONT_SIZE: f64 = 30.0;
const IN_MEMORY: &str = "drawing into a string cannot fail";

pub(super) type Point = (f64, f64);

/// Mostly Okabe and Ito's colours, which colour-blind readers tell apart, ordered so that neighbours differ in grey too.
pub(super) fn colour(series: usize) -> RGBColor {
    const COLOURS: [(u8, u8, u8); 10] = [
        (0, 114, 178),
        (230, 159, 0),
        (0, 118, 86),
        (204, 121, 167),
        (60, 60, 60),
        (86, 180, 233),
        (190, 74, 0),
        (93, 58, 155),
        (150, 150, 150),
        (102, 68, 0),
    ];
    let (red, green, blue) = COLOURS[series % COLOURS.len()];
    RGBColor(red, green, blue)
}

fn font() -> FontDesc<'static> {
    static REGISTERED: LazyLock<bool> =
        LazyLock::new(|| register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular()).is_ok());
    assert!(*REGISTERED, "the embedded font is valid");
    FontDesc::new(FontFamily::Name(FAMILY), FONT_SIZE, FontStyle::Normal)
}

/// Text that XML can hold, cut to a length that leaves room for the chart.
fn drawable(text: &str) -> String {
    const MOST: usize = 60;
    let letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    letters.take(MOST).chain((text.chars().count() > MOST).then_some('…')).collect()
}

pub(super) fn text_width(text: &str) -> f64 {
    font().box_size(&drawable(text)).map_or(0.0, |(width, _)| width.into())
}

pub(super) fn widest<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> f64 {
    texts.into_iter().map(|text| text_width(text.as_ref())).fold(0.0, f64::max)
}

fn pixel((x, y): Point) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

/// A white sheet. Its origin is at the top left.
pub(super) struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

impl Canvas<'_> {
    /// The SVG of what `draw` draws.
    pub fn sheet(size: Point, draw: impl FnOnce(&Canvas)) -> String {
        let mut svg = String::new();
        {
            let canvas = Canvas(
                SVGBackend::with_string(&mut svg, (size.0 as u32, size.1 as u32))
                    .into_drawing_area(),
            );
            canvas.0.fill(&WHITE).expect(IN_MEMORY);
            draw(&canvas);
            canvas.0.present().expect(IN_MEMORY);
        }
        svg
    }

    pub fn line(&self, points: impl IntoIterator<Item = Point>, colour: RGBColor, width: u32) {
        let points: Vec<_> = points.into_iter().map(pixel).collect();
        self.0.draw(&PathElement::new(points, colour.stroke_width(width))).expect(IN_MEMORY);
    }

    pub fn fill(&self, [(left, top), (right, bottom)]: [Point; 2], colour: impl Color) {
        self.0
            .draw(&Rectangle::new([pixel((left, top)), pixel((right, bottom))], colour.filled()))
            .expect(IN_MEMORY);
    }

    /// A marker whose shape, like its colour, says which series it belongs to.
    pub fn marker(&self, (x, y): Point, series: usize, radius: f64, colour: impl Color) {
        let (corners, turn) = match series % 5 {
            0 => {
                return self
                    .0
                    .draw(&Circle::new(pixel((x, y)), radius as i32, colour.filled()))
                    .expect(IN_MEMORY);
            }
            1 => (3, 0.0),
            2 => (4, 0.5),
            3 => (4, 0.0),
            _ => (3, 0.5),
        };
        let corner = |corner| {
            let (sin, cos) =
                ((f64::from(corner) + turn) * std::f64::consts::TAU / f64::from(corners)).sin_cos();
            (x + 1.35 * radius * sin, y - 1.35 * radius * cos)
        };
        self.polygon((0..corners).map(corner), colour);
    }

    pub fn polygon(&self, corners: impl IntoIterator<Item = Point>, colour: impl Color) {
        let corners: Vec<_> = corners.into_iter().map(pixel).collect();
        self.0.draw(&Polygon::new(corners, colour.filled())).expect(IN_MEMORY);
    }

    /// Text centred on the height of `at`.
    pub fn text(&self, text: &str, at: Point, anchor: HPos) {
        self.write(text, at, anchor, font());
    }

    /// Text that reads upwards.
    pub fn upright_text(&self, text: &str, at: Point, anchor: HPos) {
        self.write(text, at, anchor, font().transform(FontTransform::Rotate270));
    }

    fn write(&self, text: &str, at: Point, anchor: HPos, font: FontDesc) {
        let style = font.color(&INK).pos(Pos::new(anchor, VPos::Center));
        self.0.draw_text(&drawable(text), &style, pixel(at)).expect(IN_MEMORY);
    }
}
