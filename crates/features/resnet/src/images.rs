//! Finding images: files in a folder per class, CIFAR-10's records, and IDX files.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{Rgb, RgbImage};
use rbfnet_ingest::{DataError, find_files, read_file};

use crate::pixels::decode;

/// Some of these cannot be decoded. They are still found, so that they are named and not lost in silence.
const IMAGES: [&str; 12] = [
    ".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".webp", ".tif", ".tiff", ".heic", ".heif",
    ".avif",
];
const COLLECTIONS: [&str; 4] = [".bin", "-ubyte", "-ubyte.gz", ".tar.gz"];
const FEATURE_FILES: [&str; 6] = [".npy", ".npz", ".safetensors", ".parquet", ".csv", ".tsv"];
const CIFAR_CLASSES: [&str; 10] =
    ["airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck"];
const CIFAR_RECORD: usize = 1 + 3 * 32 * 32;
/// The most bytes that one collection may unpack to.
const LARGEST: u64 = 4 << 30;

/// One image, not yet decoded.
#[derive(Clone, Debug)]
pub struct Image {
    /// Its file, and its number there if the file holds several.
    pub name: String,
    /// Its class, if that is known.
    pub label: Option<String>,
    stored: Stored,
}

#[derive(Clone, Debug)]
enum Stored {
    File(PathBuf),
    /// One grey plane, or a red, a green and a blue one.
    Planes {
        bytes: Arc<[u8]>,
        start: usize,
        planes: usize,
        height: usize,
        width: usize,
    },
}

impl Image {
    /// All that its features depend on: its shape, if its bytes do not say that, and its bytes.
    pub(crate) fn contents(&self) -> Result<([usize; 3], Cow<'_, [u8]>), DataError> {
        match self.stored {
            Stored::File(ref path) => Ok(([0; 3], read_file(path)?.into())),
            Stored::Planes { ref bytes, start, planes, height, width } => {
                Ok(([planes, height, width], bytes[start..][..planes * height * width].into()))
            }
        }
    }

    pub(crate) fn decode(&self, bytes: &[u8]) -> Result<RgbImage, String> {
        match self.stored {
            Stored::File(_) => decode(bytes).map_err(|error| error.to_string()),
            Stored::Planes { planes, height, width, .. } => {
                Ok(RgbImage::from_fn(width as u32, height as u32, |x, y| {
                    Rgb(std::array::from_fn(|colour| {
                        bytes[(colour % planes * height + y as usize) * width + x as usize]
                    }))
                }))
            }
        }
    }
}

pub(crate) fn ends_in(name: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// Whether a file's name says that it holds features already.
pub fn is_feature_file(name: &str) -> bool {
    ends_in(name, &FEATURE_FILES)
}

/// The images in the given files and folders. `name_of` gives the name that a file is known by.
pub fn find_images(
    paths: &[PathBuf],
    name_of: impl Fn(&Path) -> String,
) -> Result<Vec<Image>, DataError> {
    let (mut images, mut idx_files, mut idx_labels) = (Vec::new(), Vec::new(), Vec::new());
    for (path, label) in find_files(paths, &[&IMAGES[..], &COLLECTIONS].concat())? {
        let name = name_of(&path);
        let fault = |cause: io::Error| DataError::in_file(&name, cause);
        if !ends_in(&name, &COLLECTIONS) {
            images.push(Image { name, label, stored: Stored::File(path) });
            continue;
        }
        let bytes = unpack(&path, &name).map_err(fault)?;
        match bytes[..] {
            _ if !name.contains("-ubyte") => {
                images.extend(cifar(&name, bytes.into()).map_err(fault)?)
            }
            [0, 0, 8, 1, _, _, _, _, ref labels @ ..] => idx_labels.push((name, labels.to_vec())),
            _ => idx_files.push((idx_images(&name, bytes.into()).map_err(fault)?, name)),
        }
    }

    // Files of images and of labels pair up in their order.
    if let Some((name, _)) = idx_labels.first().filter(|_| idx_labels.len() != idx_files.len()) {
        return Err(DataError::in_file(name, "give one IDX file of labels for each of images"));
    }
    for ((images, file), (name, labels)) in idx_files.iter_mut().zip(idx_labels) {
        if images.len() != labels.len() {
            return Err(DataError::in_file(
                name,
                format!(
                    "it has {} labels, but {file} has {} images; give the matching files",
                    labels.len(),
                    images.len()
                ),
            ));
        }
        images
            .iter_mut()
            .zip(labels)
            .for_each(|(image, label)| image.label = Some(label.to_string()));
    }
    images.extend(idx_files.into_iter().flat_map(|(images, _)| images));
    match images.iter().find(|image| image.label.is_none()) {
        Some(Image { name, .. }) if images.iter().any(|image| image.label.is_some()) => {
            Err(DataError::in_file(
                name,
                "other images have a class, but this one has none; move it into its class's folder",
            ))
        }
        _ => Ok(images),
    }
}

/// A file's bytes, unzipped. An archive gives those of its `.bin` files.
fn unpack(path: &Path, name: &str) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let reader: Box<dyn Read> = if ends_in(name, &[".gz"]) {
        Box::new(flate2::read::GzDecoder::new(file))
    } else {
        Box::new(file)
    };
    let mut reader = reader.take(LARGEST);
    if ends_in(name, &[".tar.gz"]) {
        for entry in tar::Archive::new(&mut reader).entries()? {
            let mut entry = entry?;
            if entry.path_bytes().ends_with(b".bin") {
                entry.read_to_end(&mut bytes)?;
            }
        }
    } else {
        reader.read_to_end(&mut bytes)?;
    }
    if reader.limit() == 0 {
        Err(io::Error::other("it unpacks to more than the limit of 4 GiB; split it"))
    } else {
        Ok(bytes)
    }
}

fn cifar(name: &str, bytes: Arc<[u8]>) -> io::Result<Vec<Image>> {
    let image = |number: usize| {
        let (label, start) = (
            CIFAR_CLASSES.get(usize::from(bytes[number * CIFAR_RECORD]))?,
            number * CIFAR_RECORD + 1,
        );
        let stored =
            Stored::Planes { bytes: bytes.clone(), start, planes: 3, height: 32, width: 32 };
        Some(Image { name: format!("{name}#{number}"), label: Some(label.to_string()), stored })
    };
    let images: Option<Vec<Image>> = (0..bytes.len() / CIFAR_RECORD).map(image).collect();
    images.filter(|images| !images.is_empty() && bytes.len().is_multiple_of(CIFAR_RECORD)).ok_or_else(|| {
        io::Error::other("these are not whole CIFAR-10 records, each a label from 0 to 9 and 3,072 bytes; get the file again")
    })
}

fn idx_images(name: &str, bytes: Arc<[u8]>) -> io::Result<Vec<Image>> {
    let header = bytes.first_chunk::<16>().map(|header| {
        std::array::from_fn(|at| u32::from_be_bytes(header.as_chunks().0[at]) as usize)
    });
    match header {
        Some([0x803, count @ (1..), height @ (1..), width @ (1..)])
            if count.checked_mul(height * width) == Some(bytes.len() - 16) =>
        {
            let stored = |number| Stored::Planes {
                bytes: bytes.clone(),
                start: 16 + number * height * width,
                planes: 1,
                height,
                width,
            };
            Ok((0..count)
                .map(|number| Image {
                    name: format!("{name}#{number}"),
                    label: None,
                    stored: stored(number),
                })
                .collect())
        }
        _ => Err(io::Error::other(
            "this is not a whole IDX file of images or of labels; get the file again",
        )),
    }
}

/// So many of the images, in their order, with each class keeping its share.
pub fn evenly_spaced(images: Vec<Image>, count: usize) -> Vec<Image> {
    let (mut order, count) = (Vec::from_iter(0..images.len()), count.min(images.len()));
    order.sort_by_key(|&at| &images[at].label);
    let mut is_kept = vec![false; images.len()];
    (0..count).for_each(|kept| is_kept[order[kept * order.len() / count]] = true);
    images
        .into_iter()
        .zip(is_kept)
        .filter_map(|(image, is_kept)| is_kept.then_some(image))
        .collect()
}
