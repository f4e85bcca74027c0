//! Real words: is one of a word's neighbours far more probable in its place?

use super::features::Feature;
use super::score::{Depth, INFLECTION_HANDICAP};
use super::sentence::Sentence;
use super::suspect::{Fault, Suspect};
use crate::channel::{Confusion, Relation};
use crate::language_model::Input;
use crate::lexicon::{Entry, sound_of};
use crate::text::Case;

/// The plain noisy channel, with the network alone, screens the candidates. Below these log odds
/// the other evidence never makes up the difference.
const SCREEN: f32 = -7.0;
const MAX_CANDIDATES: usize = 6;
/// An echo costs as much as reading four words, so only a candidate that is near a flag gets one.
/// For the others it is taken to equal the gain of the word itself, as it would in a perfect model.
const ECHO_SCREEN: f32 = -3.5;

fn handicap(confusion: Confusion) -> f32 {
    if confusion.relation() == Relation::Inflection { INFLECTION_HANDICAP } else { 0.0 }
}

impl Sentence<'_> {
    pub fn known_word(&self, at: usize, depth: Depth) -> Option<Suspect> {
        let (slot, model) = (&self.slots[at], self.model);
        let rare_confusions;
        let confusions = match slot.entry?.id {
            Some(id) => model.confusions.of(id),
            None => {
                rare_confusions = self.confusions_of_rare(&slot.key, slot.entry?);
                &rare_confusions
            }
        };
        let typed_fit = self.typed_fit(at);
        let screen = if depth == Depth::Everything { f32::NEG_INFINITY } else { SCREEN };
        // No candidate's log prior is much above zero.
        let floor = screen + typed_fit - 1.0;
        let mut likely: Vec<(f32, Confusion)> = Vec::new();
        model.network.instructions.run(
            #[inline(always)]
            || {
                for &confusion in confusions.iter().filter(|confusion| confusion.rate() > floor) {
                    let id = confusion.intended();
                    let input = match model.network.vocabulary.recall(id) {
                        Some(id) => Input { id, case: Case::Lower, share: 0.0 },
                        None => {
                            self.network_input(at, model.lexicon.key(id), model.lexicon.entry(id))
                        }
                    };
                    let log_odds =
                        confusion.rate() - handicap(confusion) + self.fit(at, input) - typed_fit;
                    if log_odds > screen && model.lexicon.entry(id).is_in(self.dialect) {
                        likely.push((log_odds, confusion));
                    }
                }
            },
        );
        if likely.is_empty() {
            return None;
        }
        likely.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut suspect = self.suspect(at, Fault::RealWord);
        for (_, confusion) in likely.into_iter().take(MAX_CANDIDATES) {
            let word = model.lexicon.word(confusion.intended());
            let mut candidate = self.candidate(at, &suspect, &word);
            let features = &mut candidate.features;
            features.set_confusion(confusion);
            // Weights are fitted on typos that the pair's rate has counted, so this leaves one out.
            let rate =
                confusion.without_one_sighting().map_or(confusion.letters(), Confusion::rate);
            let prior = (2.0 * features[Feature::Network] + features[Feature::Trigram]) / 3.0;
            features[Feature::Echo] = if rate - handicap(confusion) + prior > ECHO_SCREEN {
                self.echo(at, &word)
            } else {
                features[Feature::Network]
            };
            suspect.candidates.push(candidate);
        }
        Some(suspect)
    }

    /// The table of confusions covers only the common words.
    fn confusions_of_rare(&self, key: &str, entry: Entry) -> Vec<Confusion> {
        let (lexicon, mut found) = (&self.model.lexicon, Vec::new());
        lexicon.common_near(key, 1, |id, distance| {
            let word = lexicon.key(id);
            let is_other_spelling = entry.varies() && sound_of(key) == sound_of(word);
            if distance > 0 && lexicon.entry(id).has(Entry::LOWER) && !is_other_spelling {
                let letters = self.model.channel.log_probability(word, key);
                found.push(self.model.confusions.unseen(id, Relation::between(key, word), letters));
            }
        });
        found
    }
}

impl super::Features {
    pub fn set_confusion(&mut self, confusion: Confusion) {
        self[Feature::Letters] = confusion.letters();
        self[Feature::Pair] = confusion.rate() - confusion.letters();
        self.set_relation(confusion.relation());
    }

    pub(super) fn set_relation(&mut self, relation: Relation) {
        let feature = match relation {
            Relation::Slip => return,
            Relation::Apostrophe => Feature::Apostrophe,
            Relation::Inflection => Feature::Inflection,
            Relation::Ending => Feature::Ending,
            Relation::SoundAlike => Feature::SoundAlike,
            Relation::TwoEdits => Feature::TwoEdits,
            Relation::Far => Feature::Far,
        };
        self[feature] = 1.0;
    }
}
