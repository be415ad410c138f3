//! PDF and PNG from a figure's SVG, with the font embedded so that every machine draws the same.

use resvg::{tiny_skia, usvg};

/// At this resolution a figure is seven inches wide: the text width of a page.
const UNITS_PER_INCH: f32 = 200.0;
const PNG_DOTS_PER_INCH: f32 = 300.0;

/// A figure could not be converted.
#[derive(Debug, thiserror::Error)]
#[error("cannot convert a figure: {0}")]
pub struct RenderError(String);

fn failed(cause: impl ToString) -> RenderError {
    RenderError(cause.to_string())
}

pub(crate) fn pdf_and_png(svg: &str) -> Result<(Vec<u8>, Vec<u8>), RenderError> {
    let mut options = usvg::Options::default();
    let font = std::sync::Arc::new(dejavu::sans::regular());
    options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(font));
    let tree = usvg::Tree::from_str(svg, &options).map_err(failed)?;

    let page = svg2pdf::PageOptions { dpi: UNITS_PER_INCH };
    let pdf =
        svg2pdf::to_pdf(&tree, svg2pdf::ConversionOptions::default(), page).map_err(failed)?;

    let zoom = PNG_DOTS_PER_INCH / UNITS_PER_INCH;
    let (width, height) =
        ((tree.size().width() * zoom) as u32, (tree.size().height() * zoom) as u32);
    let mut pixels =
        tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed("it has no size"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(zoom, zoom), &mut pixels.as_mut());
    Ok((pdf, pixels.encode_png().map_err(failed)?))
}
