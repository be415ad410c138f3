//! From a study's measurements to its tables, figures and verdicts. It knows no paper and no data set.

mod audit;
mod claims;
mod comparison;
mod convergence;
mod data_figures;
mod figures;
mod findings;
mod front_page;
mod grid;
mod outline;
mod page;
mod results;
mod series;
mod statistic;
mod sweep;
mod tables;
mod wording;
mod worked;

pub use claims::{Claim, FACTOR, POINTS, Rule, Scope};
pub use comparison::Comparison;
pub use front_page::{Paper, Summary, front_page};
pub use grid::Pair;
pub use outline::{Arm, Exhibit, Outline, Printed, Published, Section};
pub use page::{Analysis, analyse};
pub use results::{Fold, Measures, Outcome, Results, Size};
pub use statistic::Statistic;

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");
