//! Recognises a sentence in another language.

use whatlang::Lang;

use super::sentence::{Sentence, Slot};
use crate::lexicon::Entry;
use crate::text::Case;

/// Other languages share many of English's rarer words, so only these count for English.
const EVERYDAY: f32 = -12.5;
/// English sentences are a third or more made of words this common.
const FUNCTION_WORD: f32 = -7.0;

impl Sentence<'_> {
    /// The lexicon speaks first, because a language detector is slow and unsure on short text.
    pub fn is_foreign(&self) -> bool {
        if !self.slots.iter().any(|slot| slot.is_unknown) {
            return false;
        }
        let lexicon = &self.model.lexicon;
        let is_telling = |slot: &&Slot| {
            slot.is_word() && slot.key.len() > 1 && (slot.case == Case::Lower || slot.opens)
        };
        let words: Vec<&Slot> = self.slots.iter().filter(is_telling).collect();
        let is_english = |slot: &Slot| match slot.entry {
            Some(entry) => {
                entry.has(Entry::STANDARD)
                    && entry.has(Entry::LOWER)
                    && entry.log_frequency > EVERYDAY
            }
            None => slot.key.len() > 4 && lexicon.misspelling(&slot.key).is_some(),
        };
        let strange: Vec<&Slot> = words.iter().copied().filter(|slot| !is_english(slot)).collect();
        let function_words =
            words.iter().filter(|slot| slot.log_frequency() > FUNCTION_WORD).count();
        if strange.len() < 2 || 2 * strange.len() < words.len() || 4 * function_words > words.len()
        {
            return false;
        }
        // A language has short words of its own; a run of invented words or of random keys has not.
        let has_particle = strange
            .iter()
            .any(|slot| !slot.key.is_ascii() || (slot.key.len() <= 4 && slot.entry.is_some()));
        let gibberish: f32 = strange.iter().map(|slot| lexicon.spelling.gibberish(&slot.key)).sum();
        let is_random = gibberish > 2.0 * strange.len() as f32 && self.text.is_ascii();
        !is_random
            && whatlang::detect(self.text).is_some_and(|guess| {
                guess.lang() != Lang::Eng && (has_particle || guess.is_reliable())
            })
    }
}
