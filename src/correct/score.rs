//! Scores one sentence, so that one error neither hides another nor condemns its neighbour.

use std::ops::Range;

use super::features::Feature;
use super::model::Model;
use super::sentence::Sentence;
use super::suspect::{Candidate, Excuse, Fault, Suspect};
use crate::lexicon::Dialect;

/// Below these log odds, neither the document nor a transformer brings a real word to a flag.
/// A few words in a hundred reach them.
const DOUBT: f32 = -5.5;
/// Nearly every noun and verb has another form that fits too, so that needs this much more.
pub(super) const INFLECTION_HANDICAP: f32 = 3.5;
/// The least log odds of a candidate that stands behind a doubt.
const REMOTE: f32 = -7.0;
/// A candidate this far behind the best is not kept.
const BEHIND: f32 = 12.0;
const MAX_CANDIDATES: usize = 8;
/// How many real words in a sentence are mended to see whether the other doubts remain.
const MAX_REPAIRS: usize = 3;

/// How much of the scoring is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// What could become a finding.
    Doubts,
    /// All that passes the first screen, with no real word mended: for fitting the weights.
    Screened,
    /// Every word with its best candidates: for explaining.
    Everything,
}

#[derive(Clone)]
pub struct Question<'a> {
    pub text: &'a str,
    /// The rest of the text is only context.
    pub judged: Range<usize>,
    pub dialect: Dialect,
    /// The parts of an identifier follow no grammar, so only their spelling is checked.
    pub is_identifier: bool,
    pub depth: Depth,
}

impl Model {
    /// The doubtful words of each sentence, in order.
    pub fn suspects(&self, questions: &[Question]) -> Vec<Vec<Suspect>> {
        let sentences = Sentence::read(self, questions).into_iter().zip(questions);
        sentences.map(|(sentence, question)| self.suspects_in(sentence, question)).collect()
    }

    fn suspects_in(&self, mut sentence: Sentence, question: &Question) -> Vec<Suspect> {
        if sentence.is_foreign() && !question.is_identifier {
            return Vec::new();
        }
        let is_judged = |at: &usize| {
            sentence.slots[*at].is_word()
                && question.judged.contains(&sentence.slots[*at].range.start)
        };
        let (unknown, known): (Vec<usize>, Vec<usize>) = (0..sentence.slots.len())
            .filter(is_judged)
            .partition(|&at| sentence.slots[at].is_unknown);
        let mut suspects = Vec::new();
        if !question.is_identifier {
            suspects.extend(known.iter().filter_map(|&at| sentence.repetition(at)));
        }
        let non_words: Vec<(usize, Suspect)> =
            unknown.iter().filter_map(|&at| Some((at, sentence.weigh(at, question)?))).collect();
        if !question.is_identifier && !known.is_empty() {
            for (at, suspect) in &non_words {
                let least = if suspect.excuse == Excuse::Never {
                    f32::MIN
                } else {
                    self.calibration.excused
                };
                if suspect.best_log_odds() > least {
                    sentence.mend(*at, suspect);
                }
            }
            suspects.extend(sentence.real_words(&known, question));
        }
        suspects.extend(non_words.into_iter().map(|(_, suspect)| suspect));
        suspects.sort_by_key(|suspect| suspect.range.start);
        suspects
    }
}

impl Sentence<'_> {
    fn weigh(&self, at: usize, question: &Question) -> Option<Suspect> {
        let is_unknown = self.slots[at].is_unknown;
        let mut suspect = if is_unknown {
            Some(self.unknown_word(at)?)
        } else {
            self.known_word(at, question.depth)
        };
        if !question.is_identifier {
            self.joins(at, &mut suspect);
        }
        let mut suspect = suspect?;
        self.rank(&mut suspect);
        if question.depth == Depth::Doubts {
            let is_certain = suspect.fault == Fault::NonWord && suspect.excuse != Excuse::Plausible;
            let least =
                (suspect.best_log_odds() - BEHIND).max(if is_certain { f32::MIN } else { REMOTE });
            suspect.candidates.retain(|candidate| candidate.log_odds > least);
            suspect.candidates.truncate(MAX_CANDIDATES);
            suspect.candidates.shrink_to_fit();
            let is_doubt = |candidate: &Candidate| {
                candidate.log_odds
                    > DOUBT + INFLECTION_HANDICAP * candidate.features[Feature::Inflection]
            };
            if !is_unknown && !suspect.candidates.iter().any(is_doubt) {
                return None;
            }
        }
        Some(suspect)
    }

    /// Puts the best fix in the suspect's place, if it is one word for one.
    fn mend(&mut self, at: usize, suspect: &Suspect) -> bool {
        let best = suspect
            .candidates
            .first()
            .filter(|best| best.range == suspect.range && !best.text.contains(' '));
        best.map(|best| self.repair(at, &best.text)).is_some()
    }

    /// Where several words look wrong, mends the worst and looks at the others again.
    fn real_words(&mut self, places: &[usize], question: &Question) -> Vec<Suspect> {
        let mut open: Vec<(usize, Suspect)> =
            places.iter().filter_map(|&at| Some((at, self.weigh(at, question)?))).collect();
        let mut settled = Vec::new();
        let level = self.model.calibration.thresholds.high;
        while settled.len() < MAX_REPAIRS && question.depth != Depth::Screened && open.len() > 1 {
            open.sort_by(|a, b| a.1.best_log_odds().total_cmp(&b.1.best_log_odds()));
            let [.., (_, rival), (at, worst)] = &open[..] else { break };
            if worst.best_log_odds() < level
                || rival.best_log_odds() < level - 3.0
                || !self.mend(*at, worst)
            {
                break;
            }
            settled.extend(open.pop());
            open = open
                .into_iter()
                .filter_map(|(at, _)| Some((at, self.weigh(at, question)?)))
                .collect();
        }
        settled.into_iter().chain(open).map(|(_, suspect)| suspect).collect()
    }
}
