//! Errors that change the number of words: run together, split, or doubled.

use std::ops::Range;

use super::features::Feature;
use super::sentence::{Sentence, written};
use super::suspect::{Candidate, Fault, Suspect};
use crate::lexicon::{Entry, Word};
use crate::text::{Case, Kind};

/// Almost any two letters are some abbreviation, so a short part must be this common.
const SHORT_PART_FREQUENCY: f32 = -8.5;
const PART_FREQUENCY: f32 = -13.5;
/// Two real words are joined only if the trigram gains this much. Without a screen, "a round"
/// and "in to" would be doubted wherever they stand.
const JOIN_SCREEN: f32 = 2.0;

impl Sentence<'_> {
    fn part(&self, key: &str) -> Option<Word> {
        let word = self.model.lexicon.word(self.model.lexicon.id(key)?);
        let least = if key.len() <= 2 { SHORT_PART_FREQUENCY } else { PART_FREQUENCY };
        let is_word =
            if key.len() == 1 { key == "a" || key == "i" } else { word.entry.has(Entry::STANDARD) };
        (is_word && word.entry.log_frequency > least && word.entry.is_in(self.dialect))
            .then_some(word)
    }

    fn respaced(
        &self,
        slots: Range<usize>,
        suspect: &Suspect,
        words: &[&Word],
        kind: Feature,
    ) -> Candidate {
        let mut features = suspect.setting.clone();
        features[kind] = 1.0;
        features[Feature::Respaced] = self.trigram_gain(slots.clone(), words);
        let text = words.iter().map(|word| written(word)).collect::<Vec<_>>().join(" ");
        let range = self.slots[slots.start].range.start..self.slots[slots.end - 1].range.end;
        Candidate::new(
            text,
            range,
            words.iter().map(|word| word.entry.log_frequency).sum(),
            features,
        )
    }

    fn pairs_in(&self, letters: &str) -> Vec<[Word; 2]> {
        let pair = |(cut, _)| Some([self.part(&letters[..cut])?, self.part(&letters[cut..])?]);
        letters.char_indices().skip(1).filter_map(pair).collect()
    }

    /// `alot` as "a lot".
    pub fn splits(&self, at: usize, suspect: &Suspect) -> Vec<Candidate> {
        let pairs = self.pairs_in(&suspect.key);
        pairs
            .iter()
            .map(|[one, other]| self.respaced(at..at + 1, suspect, &[one, other], Feature::Split))
            .collect()
    }

    /// Whether this slot and the next are words with nothing but a space between them.
    fn is_pair(&self, first: usize) -> bool {
        matches!(self.slots.get(first..), Some([one, other, ..]) if one.is_word() && other.is_word()
            && self.text[one.range.end..other.range.start].trim().is_empty())
    }

    /// `th e` as "the" and, if one of the two is unknown, `th efile` as "the file".
    pub fn joins(&self, at: usize, suspect: &mut Option<Suspect>) {
        let is_unknown = self.slots[at].is_unknown;
        // The unknown one of a pair answers for both, or else the first.
        let starts = [is_unknown.then(|| at.wrapping_sub(1)), Some(at)];
        for first in starts.into_iter().flatten().filter(|&first| self.is_pair(first)) {
            let (one, other) = (&self.slots[first], &self.slots[first + 1]);
            if other.case == Case::Capital || (!is_unknown && other.is_unknown) {
                continue;
            }
            let letters = [&*one.key, &*other.key].concat();
            let lexicon = &self.model.lexicon;
            let whole = lexicon
                .id(&letters)
                .map(|id| lexicon.word(id))
                .filter(|word| word.entry.is_in(self.dialect) && word.entry.has(Entry::LOWER));
            let moved = if is_unknown { self.pairs_in(&letters) } else { Vec::new() };
            let moved =
                moved.iter().filter(|[start, _]| start.key.len().abs_diff(one.key.len()) == 1);
            for words in
                whole.iter().map(|word| vec![word]).chain(moved.map(|pair| pair.iter().collect()))
            {
                if is_unknown || self.trigram_gain(first..first + 2, &words) > JOIN_SCREEN {
                    let suspect = suspect.get_or_insert_with(|| self.suspect(at, Fault::RealWord));
                    let mut candidate =
                        self.respaced(first..first + 2, suspect, &words, Feature::Join);
                    candidate.features.mark(Feature::Split, words.len() > 1);
                    // Two words that both stand well alone are a matter of style: "file name".
                    let rarer = one.log_frequency().min(other.log_frequency());
                    let is_fragment = |slot: &super::sentence::Slot| self.part(&slot.key).is_none();
                    candidate.features[Feature::Unigram] =
                        (candidate.log_frequency - rarer).max(0.0);
                    // After a word, a letter stands well as a variable: `the y offset`.
                    let stands = !is_fragment(other) || other.key.len() == 1;
                    candidate.features.mark(Feature::Compound, !is_fragment(one) && stands);
                    suspect.candidates.push(candidate);
                }
            }
        }
    }

    /// A doubled word. Its log odds are what the models gain without the second one, which is
    /// little for "had had".
    pub fn repetition(&self, at: usize) -> Option<Suspect> {
        let first = at.checked_sub(1).filter(|&first| self.is_pair(first))?;
        let (one, other) = (&self.slots[first], &self.slots[at]);
        let is_joined = |place: usize| {
            self.slots.get(place).is_some_and(|slot| slot.kind == Kind::Hyphen || slot.key == "/")
        };
        let is_quote = |place: usize| self.slots.get(place).is_some_and(|slot| slot.key == "\"");
        // A change of case marks a name, as in "the file File", and so do two capitals.
        let is_name = other.case != Case::Lower || (one.case != Case::Lower && !one.opens);
        let is_letter = one.key.len() == 1 && one.key != "a";
        if one.key != other.key
            || is_name
            || is_letter
            || one.is_unknown
            || is_joined(first.wrapping_sub(1))
            || is_joined(at + 1)
            || (is_quote(first.wrapping_sub(1)) && is_quote(at + 1))
        {
            return None;
        }
        let mut suspect = self.suspect(at, Fault::RepeatedWord);
        suspect.range.start = one.range.start;
        let mut candidate = Candidate::new(
            one.key.to_string(),
            suspect.range.clone(),
            one.log_frequency(),
            Default::default(),
        );
        let network = -self.typed_fit(first).max(self.typed_fit(at));
        candidate.log_odds = (self.trigram_gain(at..at + 1, &[]) + network) / 2.0;
        suspect.candidates.push(candidate);
        Some(suspect)
    }
}
