//! The decision: a suspect's scores, weighed with the evidence of its whole document.

use std::borrow::Cow;

use super::calibration::{Blend, Sensitivity, Thresholds};
use super::features::{Feature, Features, Weights};
use super::model::Model;
use super::suspect::{Candidate, Excuse, Fault, Suspect};
use super::usage::Usage;
use crate::channel::Relation;
use crate::language_model::Vocabulary;
use crate::lexicon::WordList;

/// An unknown word that a document uses this often is its own vocabulary.
const RECURS: u32 = 3;
/// A candidate with one of these is another form of what was typed.
const FORMS: [Feature; 4] =
    [Feature::Apostrophe, Feature::Inflection, Feature::Ending, Feature::Join];
/// The log frequency given to a word from the user's lists: that of a fairly common term.
const LISTED_FREQUENCY: f32 = -10.5;

pub struct Judge<'a> {
    pub model: &'a Model,
    pub usage: &'a Usage,
    pub sensitivity: Sensitivity,
    /// The user's words, and those that the document's directives accept.
    pub words: [&'a WordList; 2],
    pub blend: Option<&'a Blend>,
}

pub struct Verdict<'a> {
    /// The candidates with their log odds, the best first.
    pub ranked: Vec<(Cow<'a, Candidate>, f32)>,
    /// The log of the sum of all the odds, the typed word's included where it may be right.
    log_total: f32,
}

impl Verdict<'_> {
    pub fn posterior(&self, log_odds: f32) -> f32 {
        (log_odds - self.log_total).exp()
    }

    pub fn best_log_odds(&self) -> f32 {
        self.ranked.first().map_or(f32::NEG_INFINITY, |best| best.1)
    }
}

impl Judge<'_> {
    /// The features that the document adds to those of the sentence.
    pub fn evidence(&self, suspect: &Suspect, candidate: &Candidate) -> [(Feature, f32); 4] {
        let (typed, meant) =
            (self.usage.of(suspect.fingerprint), self.usage.of(candidate.fingerprint));
        // A word and its possessive share their counts, which then cannot tell the two apart.
        let known = f32::from(suspect.fingerprint != candidate.fingerprint);
        // Forms of one word share a subject, and mixing them up is a habit that recurs.
        let is_unrelated = suspect.fault == Fault::RealWord
            && FORMS.iter().all(|&form| candidate.features[form] == 0.0);
        let subject = |count: u32, log_frequency| {
            self.usage.surprise(count.saturating_sub(RECURS), log_frequency).max(0.0)
        };
        let gain = || {
            subject(meant.distinct + 1, candidate.log_frequency)
                - subject(typed.distinct, suspect.log_frequency)
        };
        [
            (Feature::Subject, if is_unrelated { gain().min(0.0) } else { 0.0 }),
            (
                Feature::TypedUses,
                known
                    * self.usage.surprise(typed.distinct.saturating_sub(1), suspect.log_frequency),
            ),
            (
                Feature::CandidateUses,
                known
                    * self
                        .usage
                        .surprise(meant.distinct + meant.code.min(1), candidate.log_frequency),
            ),
            (Feature::TypedAsCode, f32::from(typed.code > 0 && suspect.key.len() > 3)),
        ]
    }

    /// By the embedded models and the document.
    pub fn first_opinion(&self, suspect: &Suspect, candidate: &Candidate) -> f32 {
        if suspect.fault == Fault::RepeatedWord {
            return candidate.log_odds;
        }
        let weights = self.model.calibration.weights(suspect.fault);
        candidate.log_odds + self.weigh_evidence(weights, suspect, candidate)
    }

    fn weigh_evidence(&self, weights: &Weights, suspect: &Suspect, candidate: &Candidate) -> f32 {
        let evidence = self.evidence(suspect, candidate);
        evidence.iter().map(|&(feature, value)| weights.0[feature] * value).sum()
    }

    pub fn log_odds(&self, suspect: &Suspect, candidate: &Candidate) -> f32 {
        let first = self.first_opinion(suspect, candidate);
        let Some(blend) = self.blend_for(suspect) else { return first };
        let log_odds = blend.log_odds(suspect, candidate, first);
        if suspect.fault == Fault::RealWord {
            log_odds + self.weigh_evidence(&blend.features, suspect, candidate)
        } else {
            log_odds
        }
    }

    fn blend_for(&self, suspect: &Suspect) -> Option<&Blend> {
        self.blend.filter(|_| suspect.candidates.first().is_some_and(|best| best.opinion.is_some()))
    }

    fn thresholds(&self, suspect: &Suspect) -> Thresholds {
        self.blend_for(suspect).map_or(self.model.calibration.thresholds, |blend| blend.thresholds)
    }

    /// The log odds that the best candidate needs. `None` if the word is accepted.
    pub fn threshold(&self, suspect: &Suspect, is_identifier: bool) -> Option<f32> {
        let calibration = &self.model.calibration;
        let threshold = match suspect.fault {
            Fault::RepeatedWord => calibration.repeated,
            Fault::RealWord => self.thresholds(suspect).at(self.sensitivity),
            Fault::NonWord => {
                let uses = self.usage.of(suspect.fingerprint);
                match suspect.excuse {
                    Excuse::Never => f32::NEG_INFINITY,
                    // A name is used as code and recurs by its nature, and abbreviates freely.
                    _ if is_identifier => calibration.excused,
                    _ if uses.code > 0 || uses.prose >= RECURS => return None,
                    Excuse::None if uses.prose < 2 => f32::NEG_INFINITY,
                    Excuse::None | Excuse::Plausible => calibration.excused,
                }
            }
        };
        Some(threshold)
    }

    pub fn is_accepted(&self, suspect: &Suspect) -> bool {
        let has_word =
            |list: &WordList| suspect.fault != Fault::RepeatedWord && list.contains(&suspect.key);
        self.words.iter().any(|list| has_word(list) || list.contains(&suspect.phrase))
    }

    /// `listed` are the suspect's [`Self::listed_candidates`].
    pub fn verdict<'s>(&self, suspect: &'s Suspect, listed: &[Candidate]) -> Verdict<'s> {
        let own = suspect
            .candidates
            .iter()
            .filter(|own| listed.iter().all(|word| word.fingerprint != own.fingerprint));
        let candidates = own.map(Cow::Borrowed).chain(listed.iter().cloned().map(Cow::Owned));
        let mut ranked: Vec<_> = candidates
            .map(|candidate| {
                let log_odds = self.log_odds(suspect, &candidate);
                (candidate, log_odds)
            })
            .collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let typed = if suspect.excuse == Excuse::Never
            && suspect.fault == Fault::NonWord
            && !ranked.is_empty()
        {
            f32::NEG_INFINITY
        } else {
            0.0
        };
        let most = ranked.first().map_or(typed, |best| best.1.max(typed));
        let sum: f32 = ranked
            .iter()
            .map(|pair| pair.1)
            .chain([typed])
            .map(|log_odds| (log_odds - most).exp())
            .sum();
        Verdict { ranked, log_total: most + sum.ln() }
    }

    /// Whether a suspect is flagged. This is the path that every suspect takes after every edit.
    pub fn flags(&self, suspect: &Suspect, listed: &[Candidate], threshold: f32) -> bool {
        let thresholds = self.thresholds(suspect);
        let passes = |candidate: &Candidate| {
            let margin = if suspect.fault == Fault::RealWord {
                thresholds.inflection * candidate.features[Feature::Inflection]
            } else {
                0.0
            };
            self.log_odds(suspect, candidate) >= threshold + margin
                && self.may_offer(suspect, candidate)
        };
        (threshold == f32::NEG_INFINITY || suspect.candidates.iter().chain(listed).any(passes))
            && !self.is_accepted(suspect)
    }

    /// A real word's fix must fit the context better than the word does. That difference changes
    /// its sign when the two change places, so a fix never brings a flag that suggests the old word.
    pub fn may_offer(&self, suspect: &Suspect, candidate: &Candidate) -> bool {
        let features = &candidate.features;
        let embedded = features[Feature::Network]
            + features[Feature::Trigram] / 2.0
            + features[Feature::Respaced];
        suspect.fault != Fault::RealWord || embedded + 2.0 * candidate.opinion.unwrap_or(0.0) > 0.0
    }

    /// The user's words that are near a non-word. The models know them only by their class, as
    /// they know the non-word, so what they gain is their frequency.
    pub fn listed_candidates(&self, suspect: &Suspect) -> Vec<Candidate> {
        let edits = if suspect.key.len() > 5 { 2 } else { 1 };
        let near = self.words.iter().flat_map(|list| list.near(&suspect.key, edits));
        let candidate = |word: &str| {
            let key = crate::text::fold(word);
            let mut features: Features = suspect.setting.clone();
            for gain in [Feature::Network, Feature::Trigram, Feature::Unigram, Feature::Agreement] {
                features[gain] = LISTED_FREQUENCY - Vocabulary::UNKNOWN;
            }
            features[Feature::Fit] = LISTED_FREQUENCY;
            features[Feature::Letters] = self.model.channel.log_probability(&key, &suspect.key);
            features.set_relation(Relation::between(&suspect.key, &key));
            let log_odds = self.model.calibration.non_words.log_odds(&features);
            let candidate =
                Candidate::new(word.to_owned(), suspect.range.clone(), LISTED_FREQUENCY, features);
            // The lexicon may have the word too, and know more about it.
            let known =
                suspect.candidates.iter().find(|own| own.fingerprint == candidate.fingerprint);
            Candidate {
                log_odds: known.map_or(log_odds, |own| own.log_odds.max(log_odds)),
                ..candidate
            }
        };
        near.map(candidate).collect()
    }
}
