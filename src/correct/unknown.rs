//! Words that the lexicon does not vouch for: their excuses and their fixes.

use super::features::Feature;
use super::sentence::Sentence;
use super::spellings::Reach;
use super::suspect::{Excuse, Fault, Suspect};
use crate::lexicon::{Formation, Lexicon};
use crate::text::{Case, Kind};

/// An unknown word in capitals is an acronym, if it has no more letters than this.
const ACRONYM_LETTERS: usize = 5;
/// Past these log odds of being struck at random, a word has no near neighbours worth a search.
const RANDOM: f32 = 6.0;

impl Sentence<'_> {
    pub fn unknown_word(&self, at: usize) -> Option<Suspect> {
        let (slot, lexicon) = (&self.slots[at], &self.model.lexicon);
        let key = &*slot.key;
        let noun = key.strip_suffix("'s").unwrap_or(key);
        let is_misspelling = lexicon.misspelling(noun).is_some();
        let is_short = |letters: usize| noun.trim_end_matches('s').len() <= letters;
        let is_prefix = Lexicon::is_prefix(key)
            && self.slots.get(at + 1).is_some_and(|next| next.kind == Kind::Hyphen);
        if is_prefix
            || slot.case == Case::Upper
                && is_short(if is_misspelling { 3 } else { ACRONYM_LETTERS })
        {
            return None;
        }

        let mut suspect = self.suspect(at, Fault::NonWord);
        let formation = lexicon.formation(key);
        let gibberish = lexicon.spelling.gibberish(noun);
        let setting = &mut suspect.setting;
        setting[Feature::Spelling] = lexicon.spelling.log_probability(noun);
        setting.mark(Feature::Mistrusted, is_misspelling || setting[Feature::Mistrusted] > 0.0);
        setting.mark(Feature::Prefixed, formation == Some(Formation::Prefixed));
        setting.mark(Feature::Suffixed, formation == Some(Formation::Suffixed));
        setting.mark(Feature::Compound, formation == Some(Formation::Compound));
        let singular = noun.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'y', 'x', 'h']));
        setting.mark(
            Feature::Plural,
            singular.is_some_and(|stem| lexicon.get(stem).is_some()) && !is_misspelling,
        );
        setting.mark(Feature::Obscure, slot.entry.is_some());
        setting.mark(Feature::Opens, slot.opens && slot.case == Case::Capital);
        let is_name = slot.case != Case::Lower
            && !(slot.opens && slot.case == Case::Capital && gibberish > 0.0 && noun.len() > 4);
        // Every short run of letters is somebody's abbreviation.
        let may_be_meant =
            is_name || formation.is_some() || slot.entry.is_some() || noun.len() <= 3;
        suspect.excuse = if slot.entry.is_some_and(|entry| !entry.is_in(self.dialect)) {
            Excuse::Never
        } else if is_misspelling {
            if noun.len() <= 4 && is_name && !slot.opens {
                Excuse::Plausible
            } else {
                Excuse::Never
            }
        } else if may_be_meant {
            Excuse::Plausible
        } else {
            Excuse::None
        };

        let is_likely_right = slot.entry.is_some() || (is_name && !slot.opens && noun.len() < 8);
        let is_near_enough =
            gibberish > RANDOM || (suspect.excuse == Excuse::Plausible && is_likely_right);
        let spellings =
            self.model.spellings(key, if is_near_enough { Reach::Near } else { Reach::Wide });
        for spelling in spellings.iter().filter(|spelling| spelling.word.entry.is_in(self.dialect))
        {
            let mut candidate = self.candidate(at, &suspect, &spelling.word);
            candidate.features[Feature::Letters] = spelling.channel;
            candidate.features.mark(Feature::Listed, spelling.is_listed);
            candidate.features.set_relation(spelling.relation);
            suspect.candidates.push(candidate);
        }
        let splits = self.splits(at, &suspect);
        suspect.candidates.extend(splits);
        Some(suspect)
    }
}
