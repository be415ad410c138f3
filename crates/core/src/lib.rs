//! The types that every other rbfnet crate shares.

mod dataset;
mod device;
mod evidence;
mod function;
mod layered;
mod layout;
mod lots;
mod method;
mod network;
mod objective;
mod seed;
mod splits;
mod threads;
mod tuned;
mod windowing;

pub mod columns;
pub mod memory;
pub mod names;
pub mod parameters;

pub use dataset::{Answers, Class, Dataset, Kind, Task};
pub use device::{Accelerator, Device};
pub use evidence::{ClassRanges, Evidence, FocalNetwork, Worked};
pub use function::Function;
pub use layered::{Activation, Layer, Layered};
pub use layout::{Layout, gamma_of_width};
pub use lots::{Group, Lots};
pub use method::{Context, Curve, Fit, FitError, Member, Method, MethodInfo, TrainingSet, Visit};
pub use network::{Block, Network, Shape};
pub use objective::{Bounds, IncrementalObjective, PopulationObjective, Score, SmoothObjective};
pub use seed::{Rng, Seed};
pub use splits::{Split, SplitError, SplitId, Splits};
pub use threads::Threads;
pub use tuned::{Calibration, SoftClip, Tuned, relative_exponentials};
pub use windowing::{Band, Windowing};
