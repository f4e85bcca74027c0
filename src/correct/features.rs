//! The evidence for a candidate against the word as typed, and its fitted weights.
//!
//! The noisy channel says that the log odds are `channel + prior(candidate) - prior(typed)`. With
//! imperfect models each term needs a weight, and the other features say when to trust them less.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
        pub enum Feature { $($(#[$doc])* $name),* }

        impl Feature {
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

features! {
    Bias,

    /// log P(typed | candidate), from the letters.
    Letters,
    /// What the rate of this very pair adds to that.
    Pair,
    /// A list of misspellings gives this fix.
    Listed,
    Apostrophe,
    Inflection,
    Ending,
    SoundAlike,
    TwoEdits,
    Far,
    OtherInitial,
    /// The candidate has a space that the text lacks.
    Split,
    /// The text has a space that the candidate lacks.
    Join,

    /// The candidate's log prior less the typed word's, by each model.
    Network,
    Trigram,
    Unigram,
    /// The lesser of the first two.
    Agreement,
    /// What the words on each side gain by the network.
    Echo,
    /// The trigram's difference, where the candidate changes the number of words.
    Respaced,
    /// The candidate's own log prior. If it fits badly too, the fault lies elsewhere.
    Fit,
    /// How well the words on each side fit, less how common they are.
    NeighboursFit,

    /// The network knows the word only by its class.
    TypedIsRare,
    CandidateIsName,
    CandidateIsJargon,
    TypedIsJargon,
    /// A list of misspellings has the typed word.
    Mistrusted,
    /// It has a capital, and does not open the sentence.
    Capitalised,
    /// It has a capital, and so has the word beside it.
    AmongCapitals,
    Upper,
    Quoted,
    Hyphenated,
    BesideCode,
    BesideUnknown,
    First,
    Last,
    /// One over the number of tokens in the sentence.
    Brevity,
    /// One over the number of letters typed.
    Shortness,

    /// For an unknown word: log P(its letters | a new word).
    Spelling,
    Prefixed,
    Suffixed,
    Compound,
    Obscure,
    /// It is a known word with an "s".
    Plural,
    /// The word that opens the sentence has a capital.
    Opens,

    /// The log of how much more the document uses the word than the language does.
    TypedUses,
    CandidateUses,
    /// Minus what the document's subject adds to a real word, beyond what it adds to the candidate.
    /// It only excuses: a rare word is no typo for being near a word that the document likes.
    Subject,
    /// The document's code has the typed word.
    TypedAsCode,
}

const COUNT: usize = Feature::ALL.len();

#[derive(Clone, Debug, PartialEq)]
pub struct Features(pub [f32; COUNT]);

impl Default for Features {
    fn default() -> Self {
        Self([0.0; COUNT])
    }
}

impl Features {
    pub fn mark(&mut self, feature: Feature, holds: bool) {
        self[feature] = f32::from(holds);
    }
}

impl Index<Feature> for Features {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}

/// Stored by name, so that a file stays valid when features are added.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(from = "BTreeMap<Feature, f32>", into = "BTreeMap<Feature, f32>")]
pub struct Weights(pub Features);

impl Weights {
    pub fn log_odds(&self, features: &Features) -> f32 {
        self.0.0.iter().zip(&features.0).map(|(weight, value)| weight * value).sum()
    }

    /// The part of the log odds that comes from some of the features.
    pub fn share(&self, features: &Features, part: &[Feature]) -> f32 {
        part.iter().map(|&feature| self.0[feature] * features[feature]).sum()
    }
}

impl From<BTreeMap<Feature, f32>> for Weights {
    fn from(named: BTreeMap<Feature, f32>) -> Self {
        let mut weights = Features::default();
        named.into_iter().for_each(|(feature, weight)| weights[feature] = weight);
        Self(weights)
    }
}

impl From<Weights> for BTreeMap<Feature, f32> {
    fn from(Weights(weights): Weights) -> Self {
        Feature::ALL
            .iter()
            .map(|&feature| (feature, weights[feature]))
            .filter(|pair| pair.1 != 0.0)
            .collect()
    }
}
