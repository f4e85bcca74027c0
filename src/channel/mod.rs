//! The noisy channel: P(typed | intended).

mod confusions;
mod distance;
mod letters;

pub use confusions::{Confusion, Confusions, Relation};
pub use distance::{Alignment, Costs, Edit, Uniform, align};
pub use letters::{Channel, marked};
