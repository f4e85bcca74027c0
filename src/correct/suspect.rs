//! What the scoring of a sentence leaves: its doubtful words, each with its candidates.

use std::ops::Range;

use serde::Serialize;

use super::features::Features;
use super::usage::fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    NonWord,
    RealWord,
    RepeatedWord,
}

impl Fault {
    pub const ALL: [Self; 3] = [Self::NonWord, Self::RealWord, Self::RepeatedWord];

    pub fn code(self) -> &'static str {
        match self {
            Self::NonWord => "non-word",
            Self::RealWord => "real-word",
            Self::RepeatedWord => "repeated-word",
        }
    }
}

/// What may be said for a word that the lexicon lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    /// It is a known misspelling, or another dialect's spelling.
    Never,
    /// Only the document's use of it can excuse it.
    None,
    /// It may be a name, a derivation, a compound or an obscure word, so the odds decide.
    Plausible,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    /// In its usual case.
    pub text: String,
    /// What it replaces in the sentence, which may be more than the suspect word.
    pub range: Range<usize>,
    pub fingerprint: u64,
    pub log_frequency: f32,
    pub features: Features,
    /// Against the text as typed, from the sentence alone.
    pub log_odds: f32,
    /// The transformer's log prior for it, minus its log prior for the text as typed.
    pub opinion: Option<f32>,
}

impl Candidate {
    pub(super) fn new(
        text: String,
        range: Range<usize>,
        log_frequency: f32,
        features: Features,
    ) -> Self {
        let fingerprint = fingerprint(&text);
        Self { text, range, fingerprint, log_frequency, features, log_odds: 0.0, opinion: None }
    }
}

#[derive(Clone, Debug)]
pub struct Suspect {
    pub fault: Fault,
    /// In the sentence.
    pub range: Range<usize>,
    pub key: String,
    pub fingerprint: u64,
    pub log_frequency: f32,
    /// The word with the token on each side. A word list that has it dismisses the flag.
    pub phrase: String,
    pub excuse: Excuse,
    /// The features that all of its candidates share.
    pub setting: Features,
    /// The best first.
    pub candidates: Vec<Candidate>,
}

impl Suspect {
    pub fn best_log_odds(&self) -> f32 {
        self.candidates.first().map_or(f32::NEG_INFINITY, |best| best.log_odds)
    }
}
