//! Images in, a table of ResNet-50 features out; or features made elsewhere, brought into the same table.

mod arrays;
mod batches;
mod convolution;
mod images;
mod import;
mod network;
mod pixels;

use rbfnet_ingest::Source;

pub use batches::Extractor;
pub use images::{Image, evenly_spaced, find_images, is_feature_file};
pub use import::{Import, Imported};
pub use network::{FEATURES, ResNet};

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");

/// The weights of `timm/resnet50.a1_in1k`, by Wightman, Touvron and Jégou, under the Apache 2.0 licence.
pub fn pinned_weights() -> Source {
    Source::Remote {
        url: "https://huggingface.co/timm/resnet50.a1_in1k/resolve/main/model.safetensors".into(),
        sha256: "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb".into(),
    }
}
