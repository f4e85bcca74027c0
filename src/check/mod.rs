//! A document in a rope, its cache of scores, and its findings.
//!
//! The law of this layer: after any edits, the findings equal those of the same text opened afresh.

mod change;
mod document;
mod finding;
mod findings;
mod rules;
mod section;
mod silence;

pub use change::Change;
pub use document::{Answer, Document, Referral};
pub use finding::{Finding, Fix};
pub use findings::{Examined, Findings};
pub use rules::Rules;

/// A larger document is not checked.
pub const MAX_BYTES: usize = 32 << 20;

/// Why a text is not checked, if it is not.
pub fn refusal(text: &ropey::Rope) -> Option<&'static str> {
    /// Git looks this far for the zero byte that marks a binary file.
    const SAMPLE: usize = 8000;
    if text.len_bytes() > MAX_BYTES {
        return Some(TOO_LARGE);
    }
    let mut left = SAMPLE;
    let mut start = text.chunks().map_while(|chunk| {
        let taken = &chunk.as_bytes()[..chunk.len().min(left)];
        left -= taken.len();
        (!taken.is_empty()).then_some(taken)
    });
    start.any(|bytes| bytes.contains(&0)).then_some("it is a binary file")
}

pub const TOO_LARGE: &str = "it is larger than 32 MB";

#[cfg(test)]
mod tests;
