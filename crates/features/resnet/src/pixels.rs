//! From an image's bytes to the square that the network sees.

use std::io::Cursor;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Rgb, RgbImage};

/// The side of the network's input.
pub(crate) const SIDE: usize = 224;
/// The shorter side before cropping, as timm has it for these weights: 224 / 0.95.
const RESIZED: f64 = 235.0;

/// An image file as a viewer shows it: upright, and over white wherever it is transparent.
pub(crate) fn decode(bytes: &[u8]) -> ImageResult<RgbImage> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    if !image.color().has_alpha() {
        return Ok(image.into_rgb8());
    }
    let image = image.into_rgba8();
    Ok(RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue]
            .map(|colour| ((colour * alpha + 255 * (255 - alpha) + 127) / 255) as u8))
    }))
}

/// The central square, resized bicubically, row by row.
pub(crate) fn square(image: &RgbImage) -> Result<Vec<[u8; 3]>, String> {
    let (width, height) = (f64::from(image.width()), f64::from(image.height()));
    // Where torchvision's resizing and then its cropping, both in whole pixels, would cut the original.
    let [(left, across), (top, down)] = [width, height].map(|side| {
        let resized = (RESIZED * side / width.min(height)).floor();
        (
            ((resized - SIDE as f64) / 2.0).round_ties_even() * side / resized,
            SIDE as f64 * side / resized,
        )
    });
    let bicubic = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom));
    let source = TypedImageRef::<U8x3>::from_buffer(image.width(), image.height(), image.as_raw())
        .map_err(|error| error.to_string())?;
    // Only the rows that the second pass reads are kept, however tall the image is.
    let reach = 2.0 * (down / SIDE as f64).max(1.0) + 1.0;
    let first = (top - reach).floor().max(0.0);
    let kept = (top + down + reach).ceil().min(height) - first;
    let [mut narrowed, mut square] =
        [kept as u32, SIDE as u32].map(|rows| TypedImage::<U8x3>::new(SIDE as u32, rows));
    // Across and then down, as Pillow does. Each pass rounds to bytes, and on an enlarged image the
    // network can tell in which order.
    let mut resizer = Resizer::new();
    resizer
        .resize_typed(&source, &mut narrowed, &bicubic.crop(left, first, across, kept))
        .and_then(|()| {
            resizer.resize_typed(
                &narrowed,
                &mut square,
                &bicubic.crop(0.0, top - first, SIDE as f64, down),
            )
        })
        .map_err(|error| error.to_string())?;
    Ok(square.pixels().iter().map(|pixel| pixel.0).collect())
}

#[cfg(test)]
mod tests {
    use image::codecs::png::PngEncoder;
    use image::{ExtendedColorType, ImageEncoder};

    use super::*;

    fn shown(values: &[u8], kind: ExtendedColorType, exif: &[u8]) -> ((u32, u32), Vec<u8>) {
        let mut file = Vec::new();
        let mut encoder = PngEncoder::new(&mut file);
        encoder.set_exif_metadata(exif.into()).unwrap();
        encoder.write_image(values, 2, 1, kind).unwrap();
        let image = decode(&file).unwrap();
        (image.dimensions(), image.into_raw())
    }

    #[test]
    fn grey_transparent_and_turned_images_load_as_a_viewer_shows_them() {
        assert_eq!(
            shown(&[10, 200], ExtendedColorType::L8, &[]),
            ((2, 1), vec![10, 10, 10, 200, 200, 200])
        );
        assert_eq!(
            shown(&[0x80, 0x80, 0xff, 0xff], ExtendedColorType::L16, &[]).1,
            [128, 128, 128, 255, 255, 255]
        );
        assert_eq!(
            shown(&[9, 9, 9, 0, 0, 255, 55, 102], ExtendedColorType::Rgba8, &[]).1,
            [255, 255, 255, 153, 255, 175]
        );
        // One EXIF entry: orientation 8, a quarter turn anticlockwise.
        let turned = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0\0\0\0\0";
        assert_eq!(
            shown(&[10, 200], ExtendedColorType::L8, turned),
            ((1, 2), vec![200, 200, 200, 10, 10, 10])
        );
    }

    #[test]
    fn any_shape_gives_a_square() {
        for (width, height) in [(1, 1), (1, 20_000), (4000, 3)] {
            assert_eq!(
                square(&RgbImage::from_pixel(width, height, Rgb([1, 2, 3]))).unwrap(),
                vec![[1, 2, 3]; SIDE * SIDE]
            );
        }
    }
}
