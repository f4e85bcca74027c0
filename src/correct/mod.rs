//! Candidates, their ranking, and the decision.
//!
//! [`Model::suspects`] scores one sentence and depends on nothing else, so its result can be kept.
//! A [`Judge`] then weighs each suspect with what is known of the whole document.

mod calibration;
mod explain;
mod features;
mod foreign;
mod judge;
mod known;
mod model;
mod score;
mod second_opinion;
mod sentence;
mod spacing;
mod spellings;
mod suspect;
mod unknown;
mod usage;

pub use calibration::{Blend, Calibration, Sensitivity, Thresholds};
pub use explain::{Explanation, Row};
pub use features::{Feature, Features, Weights};
pub use judge::{Judge, Verdict};
pub use model::{Model, PartError};
pub use score::{Depth, Question};
pub use second_opinion::SecondOpinion;
pub use suspect::{Candidate, Excuse, Fault, Suspect};
pub use usage::{Usage, fingerprint};
