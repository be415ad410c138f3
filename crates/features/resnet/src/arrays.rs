//! The arrays in `.npy`, `.npz` and safetensors files.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use half::{bf16, f16};
use npyz::{DType, NpyFile, Order, TypeChar};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

/// One array, row by row.
pub(crate) struct Array {
    pub name: String,
    pub shape: Vec<usize>,
    pub values: Values,
}

pub(crate) enum Values {
    Numbers(Vec<f64>),
    Text(Vec<String>),
}

/// Every array of a file that is known as `name`.
pub(crate) fn read(path: &Path, name: &str) -> io::Result<Vec<Array>> {
    match name.to_lowercase().rsplit('.').next() {
        Some("npy") => {
            Ok(vec![npy(String::new(), NpyFile::new(BufReader::new(File::open(path)?))?)?])
        }
        Some("npz") => {
            let mut archive = zip::ZipArchive::new(BufReader::new(File::open(path)?))?;
            let count = archive.len();
            let array = |at| {
                let entry = archive.by_index(at)?;
                npy(
                    entry.name().trim_end_matches(".npy").into(),
                    NpyFile::new(BufReader::new(entry))?,
                )
            };
            (0..count).map(array).collect()
        }
        _ => {
            let bytes = std::fs::read(path)?;
            let array = |(name, tensor): (String, TensorView)| {
                let numbers =
                    tensor_numbers(&tensor).ok_or_else(|| unusable(&name, tensor.dtype()))?;
                Ok(Array { name, shape: tensor.shape().into(), values: Values::Numbers(numbers) })
            };
            SafeTensors::deserialize(&bytes)
                .map_err(io::Error::other)?
                .tensors()
                .into_iter()
                .map(array)
                .collect()
        }
    }
}

fn unusable(name: &str, kind: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "the array `{name}` is of type {kind}; save it as plain numbers or text"
    ))
}

fn npy(name: String, file: NpyFile<impl Read>) -> io::Result<Array> {
    let (shape, order) =
        (Vec::from_iter(file.shape().iter().map(|&side| side as usize)), file.order());
    let DType::Plain(kind) = file.dtype() else {
        return Err(unusable(&name, file.dtype().descr()));
    };
    macro_rules! all {
        ($kind:ident, $type:ty, $convert:expr) => {{
            // Grown as it is read, since a damaged header may promise any length.
            let mut values = Vec::new();
            for value in file.data::<$type>().map_err(io::Error::other)? {
                values.push($convert(value?));
            }
            Values::$kind(values)
        }};
    }
    let values = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Float, 2) => all!(Numbers, f16, f64::from),
        (TypeChar::Float, 4) => all!(Numbers, f32, f64::from),
        (TypeChar::Float, 8) => all!(Numbers, f64, f64::from),
        (TypeChar::Int, 1) => all!(Numbers, i8, f64::from),
        (TypeChar::Int, 2) => all!(Numbers, i16, f64::from),
        (TypeChar::Int, 4) => all!(Numbers, i32, f64::from),
        (TypeChar::Int, 8) => all!(Numbers, i64, |value| value as f64),
        (TypeChar::Uint, 1) => all!(Numbers, u8, f64::from),
        (TypeChar::Uint, 2) => all!(Numbers, u16, f64::from),
        (TypeChar::Uint, 4) => all!(Numbers, u32, f64::from),
        (TypeChar::Uint, 8) => all!(Numbers, u64, |value| value as f64),
        (TypeChar::Bool, _) => all!(Numbers, bool, f64::from),
        (TypeChar::UnicodeStr | TypeChar::ByteStr, _) => all!(Text, String, String::from),
        _ => return Err(unusable(&name, kind)),
    };
    let values = match values {
        Values::Numbers(numbers) if order == Order::Fortran => {
            let reversed = Vec::from_iter(shape.iter().rev().copied());
            Values::Numbers(
                ndarray::ArrayView::from_shape(reversed, &numbers)
                    .map_err(io::Error::other)?
                    .t()
                    .iter()
                    .copied()
                    .collect(),
            )
        }
        values => values,
    };
    Ok(Array { name, shape, values })
}

/// A tensor's values, if they are plain numbers.
pub(crate) fn tensor_numbers(tensor: &TensorView) -> Option<Vec<f64>> {
    fn all<const BYTES: usize>(data: &[u8], read: impl Fn([u8; BYTES]) -> f64) -> Option<Vec<f64>> {
        Some(data.as_chunks().0.iter().map(|&bytes| read(bytes)).collect())
    }
    let data = tensor.data();
    match tensor.dtype() {
        Dtype::F16 => all(data, |bytes| f16::from_le_bytes(bytes).into()),
        Dtype::BF16 => all(data, |bytes| bf16::from_le_bytes(bytes).into()),
        Dtype::F32 => all(data, |bytes| f32::from_le_bytes(bytes).into()),
        Dtype::F64 => all(data, f64::from_le_bytes),
        Dtype::U8 | Dtype::BOOL => all(data, |[byte]| byte.into()),
        Dtype::I8 => all(data, |bytes| i8::from_le_bytes(bytes).into()),
        Dtype::I16 => all(data, |bytes| i16::from_le_bytes(bytes).into()),
        Dtype::I32 => all(data, |bytes| i32::from_le_bytes(bytes).into()),
        Dtype::I64 => all(data, |bytes| i64::from_le_bytes(bytes) as f64),
        _ => None,
    }
}
