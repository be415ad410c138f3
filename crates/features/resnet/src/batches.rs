//! Extraction in batches, each kept under a hash of its images, the weights and this crate's code.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use rbfnet_core::Threads;
use rbfnet_ingest::{DataError, FeatureTable, Marks, read_file, sha256_of_file};

use crate::network::Spare;
use crate::pixels::square;
use crate::{FEATURES, Image, ResNet};

/// A batch ends after an image whose hash is a multiple of this, so that adding or removing an
/// image leaves the other batches as they were.
const USUAL_BATCH: u8 = 64;
const MOST_BATCH_BYTES: usize = 256 << 20;
const MOST_BATCH_IMAGES: usize = 256;

/// Takes the features of images.
pub struct Extractor {
    weights: PathBuf,
    /// What every batch's hash starts from.
    identity: blake3::Hasher,
    folder: PathBuf,
    /// Loaded by the first batch that is not cached.
    network: OnceLock<Result<ResNet, String>>,
    spare: Mutex<Vec<Spare>>,
}

impl Extractor {
    /// What the batches' folder is called inside a cache.
    pub const FOLDER: &str = "features";
    /// With the weights in a safetensors file. Finished batches are kept in `folder`.
    pub fn new(weights: &Path, folder: &Path) -> Result<Self, DataError> {
        let (mut identity, own_code) = (
            blake3::Hasher::new(),
            crate::CODE.split(',').find(|entry| entry.starts_with(env!("CARGO_PKG_NAME"))),
        );
        identity
            .update(sha256_of_file(weights)?.as_bytes())
            .update(own_code.unwrap_or_default().as_bytes());
        Ok(Self {
            weights: weights.into(),
            identity,
            folder: folder.into(),
            network: OnceLock::new(),
            spare: Mutex::default(),
        })
    }

    /// Writes a table with a row for each image to `sink`, and tells `progress` how many are done.
    pub fn table<W: Write + Send>(
        &self,
        images: &[Image],
        sink: W,
        threads: Threads,
        progress: impl Fn(usize),
    ) -> Result<W, DataError> {
        let (names, is_labelled) = (
            Vec::from_iter((0..FEATURES).map(|at| format!("f{at}"))),
            images.iter().any(|image| image.label.is_some()),
        );
        let mut table = FeatureTable::single(
            Marks { source: "image".into(), window: None },
            &names,
            is_labelled,
            sink,
        )?;
        let (mut batch, mut hasher, mut size) = (Vec::new(), self.identity.clone(), 0);
        for (done, image) in (1..).zip(images) {
            let (shape, bytes) = image.contents()?;
            let hash = blake3::hash(&bytes);
            hasher.update(format!("{shape:?}{hash}").as_bytes());
            size += bytes.len();
            batch.push((image, bytes));
            if hash.as_bytes()[0].is_multiple_of(USUAL_BATCH)
                || size > MOST_BATCH_BYTES
                || batch.len() == MOST_BATCH_IMAGES
                || done == images.len()
            {
                let features = self.cached(
                    &self.folder.join(&hasher.finalize().to_hex()[..32]),
                    &batch,
                    threads,
                )?;
                for ((image, _), features) in
                    batch.drain(..).zip(features.as_chunks::<4>().0.chunks(FEATURES))
                {
                    table.push(
                        &image.name,
                        features.iter().map(|&bytes| f32::from_le_bytes(bytes).into()),
                        image.label.as_deref(),
                    )?;
                }
                (hasher, size) = (self.identity.clone(), 0);
                progress(done);
            }
        }
        table.finish()
    }

    /// A batch's features as bytes. In its file a checksum precedes them, so a damaged one is made again.
    fn cached(
        &self,
        file: &Path,
        batch: &[(&Image, Cow<[u8]>)],
        threads: Threads,
    ) -> Result<Vec<u8>, DataError> {
        let kept = fs::read(file).unwrap_or_default();
        if let Some((_, features)) = kept
            .split_first_chunk()
            .filter(|(checksum, features)| blake3::hash(features) == **checksum)
        {
            return Ok(features.into());
        }
        let load = || ResNet::load(&read_file(&self.weights).map_err(|error| error.to_string())?);
        let network = self
            .network
            .get_or_init(load)
            .as_ref()
            .map_err(|cause| DataError::in_file(self.weights.display(), cause))?;
        let extract = |at: usize| {
            let (image, bytes) = &batch[at];
            let unreadable = |cause| {
                DataError::in_file(
                    &image.name,
                    format!(
                        "cannot read this image ({cause}); save it as JPEG or PNG, or remove it"
                    ),
                )
            };
            let pixels =
                image.decode(bytes).and_then(|image| square(&image)).map_err(unreadable)?;
            let spares = || self.spare.lock().expect("nothing panics while it is held");
            let mut spare = spares().pop().unwrap_or_default();
            let features = network.features(&pixels, &mut spare);
            spares().push(spare);
            Ok(features.into_iter().flat_map(f32::to_le_bytes).collect())
        };
        let features = threads
            .map(batch.len(), extract)
            .into_iter()
            .collect::<Result<Vec<Vec<u8>>, DataError>>()?
            .concat();
        let keep = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            fs::write(file, [blake3::hash(&features).as_bytes(), &features[..]].concat())
        };
        keep().map_err(|error| DataError::in_file(file.display(), error))?;
        Ok(features)
    }
}
