//! A sentence as the models see it, and the features that come from a word's place in it.

use std::borrow::Cow;
use std::ops::Range;

use super::features::{Feature, Features};
use super::model::Model;
use super::score::Question;
use super::suspect::{Candidate, Excuse, Fault, Suspect};
use super::usage::fingerprint;
use crate::language_model::{Contexts, Input, Term, Vocabulary};
use crate::lexicon::{Dialect, Entry, Word};
use crate::text::{self, Case, Kind, styled_like};

/// A word that no everyday dictionary has must be this common to pass without question.
const JARGON_FREQUENCY: f32 = -15.0;

/// How many tokens on each side are read again for a repair, and for a candidate's echo.
const REPAIR_REACH: usize = 5;
const ECHO_REACH: usize = 3;

pub struct Slot<'a> {
    pub range: Range<usize>,
    pub kind: Kind,
    pub key: Cow<'a, str>,
    pub case: Case,
    pub entry: Option<Entry>,
    /// It is a word that the lexicon does not vouch for.
    pub is_unknown: bool,
    /// No word stands before it in its sentence or clause, so a capital says nothing.
    pub opens: bool,
}

impl Slot<'_> {
    pub fn log_frequency(&self) -> f32 {
        self.entry.map_or(Vocabulary::UNKNOWN, |entry| entry.log_frequency)
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }
}

impl Model {
    /// The lexicon's entry for a folded word, or else one made from that of another form of it.
    pub(super) fn entry(&self, key: &str) -> Option<Entry> {
        /// The log of the share of a noun's uses that are possessive, where the text had none.
        const POSSESSIVE: f32 = -4.0;
        self.lexicon.get(key).or_else(|| self.lexicon.british(key)).or_else(|| {
            let noun = self.lexicon.get(key.strip_suffix("'s")?)?;
            Some(Entry {
                id: None,
                log_frequency: (noun.log_frequency + POSSESSIVE).min(JARGON_FREQUENCY + 0.1),
                ..noun
            })
        })
    }

    /// Whether a word as written needs no second look, its context aside.
    pub fn vouches_for(&self, word: &str, dialect: Dialect) -> bool {
        vouches(self.entry(&text::fold(word)), word, Case::of(word), dialect)
    }
}

fn vouches(entry: Option<Entry>, word: &str, case: Case, dialect: Dialect) -> bool {
    word.chars().nth(1).is_none()
        || entry.is_some_and(|entry| {
            (case != Case::Lower || entry.has(Entry::LOWER))
                && (entry.has(Entry::STANDARD) || entry.log_frequency > JARGON_FREQUENCY)
                && entry.is_in(dialect)
        })
}

fn slots<'a>(model: &Model, &Question { text, dialect, .. }: &Question<'a>) -> Vec<Slot<'a>> {
    let mut opens = true;
    let slot = |token: text::Token| {
        let (key, case, is_word) = (token.key(text), token.case(text), token.kind == Kind::Word);
        let entry = is_word.then(|| model.entry(&key)).flatten();
        let is_unknown = is_word && !vouches(entry, token.text(text), case, dialect);
        let slot =
            Slot { range: token.range, kind: token.kind, key, case, entry, is_unknown, opens };
        opens = slot.kind == Kind::Punctuation && (opens || slot.key == ":");
        slot
    };
    text::tokens(text).into_iter().map(slot).collect()
}

fn inputs(vocabulary: &Vocabulary, slots: &[Slot]) -> Vec<Input> {
    let input = |slot: &Slot| {
        let term = Term { key: &slot.key, case: slot.case, entry: slot.entry };
        // The training text has typos too, and a model may have learned one as a word.
        if slot.is_word() && slot.entry.is_none() {
            vocabulary.as_class(term)
        } else {
            vocabulary.input(term)
        }
    };
    [Input::EDGE].into_iter().chain(slots.iter().map(input)).chain([Input::EDGE]).collect()
}

pub struct Sentence<'a> {
    pub model: &'a Model,
    pub text: &'a str,
    pub dialect: Dialect,
    pub slots: Vec<Slot<'a>>,
    /// The slots in each model's numbering, with an edge at each end.
    network: Vec<Input>,
    trigram: Vec<Input>,
    contexts: Contexts<'a>,
}

impl<'a> Sentence<'a> {
    pub fn read(model: &'a Model, questions: &[Question<'a>]) -> Vec<Self> {
        let slots: Vec<_> = questions.iter().map(|question| slots(model, question)).collect();
        let network: Vec<_> =
            slots.iter().map(|slots| inputs(&model.network.vocabulary, slots)).collect();
        let contexts =
            model.network.contexts(&network.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let parts = questions.iter().zip(slots).zip(network.into_iter().zip(contexts));
        parts
            .map(|((&Question { text, dialect, .. }, slots), (network, contexts))| {
                let trigram = inputs(&model.trigram.vocabulary, &slots);
                Self { model, text, dialect, slots, network, trigram, contexts }
            })
            .collect()
    }

    /// Lets the other words see a fix in place of what was typed.
    pub fn repair(&mut self, at: usize, fix: &str) {
        let key = text::fold(fix);
        let term = self.term(at, &key, self.model.entry(&key));
        self.network[at + 1] = self.model.network.vocabulary.input(term);
        self.trigram[at + 1] = self.model.trigram.vocabulary.input(term);
        self.contexts.replace(at, self.network[at + 1], REPAIR_REACH);
        self.slots[at].is_unknown = false;
    }

    pub fn echo(&self, at: usize, word: &Word) -> f32 {
        self.contexts.echo(at, self.network_input(at, &word.key, word.entry), ECHO_REACH)
    }

    fn term<'k>(&self, at: usize, key: &'k str, entry: Option<Entry>) -> Term<'k> {
        let usual = entry.map_or(Case::Lower, Entry::usual_case);
        Term {
            key,
            case: if self.slots[at].case == Case::Lower { usual } else { self.slots[at].case },
            entry,
        }
    }

    /// The network's log P(typed | context).
    pub fn typed_fit(&self, at: usize) -> f32 {
        self.contexts.log_probability(at, self.network[at + 1])
    }

    #[inline]
    pub fn fit(&self, at: usize, input: Input) -> f32 {
        self.contexts.log_probability(at, input)
    }

    pub fn network_input(&self, at: usize, key: &str, entry: Entry) -> Input {
        self.model.network.vocabulary.input(self.term(at, key, Some(entry)))
    }

    /// What the trigram gains if these words replace those slots.
    pub fn trigram_gain(&self, slots: Range<usize>, words: &[&Word]) -> f32 {
        let trigram = &self.model.trigram;
        let input = |word: &&Word| {
            trigram.vocabulary.input(self.term(slots.start, &word.key, Some(word.entry)))
        };
        let (before, rest) = self.trigram.split_at(slots.start + 1);
        let (typed, after) = rest.split_at(slots.len());
        trigram.score(before, &words.iter().map(input).collect::<Vec<_>>(), after)
            - trigram.score(before, typed, after)
    }

    /// A suspect with no candidates yet.
    pub fn suspect(&self, at: usize, fault: Fault) -> Suspect {
        let slot = &self.slots[at];
        let around = &self.slots[at.saturating_sub(1)..(at + 2).min(self.slots.len())];
        let mut phrase: Vec<&str> = around.iter().map(|slot| &*slot.key).collect();
        phrase.extend((phrase.len() == 1).then_some("."));
        Suspect {
            fault,
            range: slot.range.clone(),
            key: slot.key.to_string(),
            fingerprint: fingerprint(&slot.key),
            log_frequency: slot.log_frequency(),
            phrase: phrase.join(" "),
            excuse: Excuse::Plausible,
            setting: self.setting(at),
            candidates: Vec::new(),
        }
    }

    fn setting(&self, at: usize) -> Features {
        let slot = &self.slots[at];
        let places = [at.wrapping_sub(1), at + 1];
        let [before, after] = places.map(|place| self.slots.get(place));
        let beside = |test: &dyn Fn(&Slot) -> bool| before.into_iter().chain(after).any(test);
        let is_quote =
            |slot: Option<&Slot>| slot.is_some_and(|slot| matches!(&*slot.key, "\"" | "'"));
        let has = |traits| slot.entry.is_some_and(|entry| entry.has(traits));
        let mut setting = Features::default();
        for (feature, holds) in [
            (Feature::Bias, true),
            (Feature::TypedIsRare, self.network[at + 1].is_class()),
            (Feature::TypedIsJargon, slot.entry.is_some() && !has(Entry::STANDARD)),
            (Feature::Mistrusted, has(Entry::MISTRUSTED)),
            (Feature::Capitalised, slot.case == Case::Capital && !slot.opens),
            (
                Feature::AmongCapitals,
                slot.case != Case::Lower && beside(&|s| s.case != Case::Lower),
            ),
            (Feature::Upper, slot.case == Case::Upper),
            (Feature::Quoted, is_quote(before) && is_quote(after)),
            (Feature::Hyphenated, beside(&|s| s.kind == Kind::Hyphen)),
            (
                Feature::BesideCode,
                beside(&|s| s.kind == Kind::Code || s.key == "<symbol>" || s.key == "="),
            ),
            (Feature::BesideUnknown, beside(&|s| s.is_unknown)),
            (Feature::First, slot.opens),
            (Feature::Last, after.is_none()),
        ] {
            setting.mark(feature, holds);
        }
        let words =
            places.into_iter().filter(|&place| self.slots.get(place).is_some_and(Slot::is_word));
        let association = |place: usize| {
            (self.typed_fit(place) - self.slots[place].log_frequency()).clamp(-4.0, 4.0)
        };
        setting[Feature::NeighboursFit] = words.map(association).sum();
        setting[Feature::Brevity] = 1.0 / self.slots.len() as f32;
        setting[Feature::Shortness] = 1.0 / slot.key.len() as f32;
        setting
    }

    /// One word in place of the suspect, with all that the language models say of it.
    pub fn candidate(&self, at: usize, suspect: &Suspect, word: &Word) -> Candidate {
        let input = self.network_input(at, &word.key, word.entry);
        let mut features = suspect.setting.clone();
        let fit = self.fit(at, input);
        features[Feature::Fit] = fit.min(0.0);
        features[Feature::Network] = fit - self.typed_fit(at);
        features[Feature::Trigram] = self.trigram_gain(at..at + 1, &[word]);
        features[Feature::Agreement] = features[Feature::Network].min(features[Feature::Trigram]);
        features[Feature::Unigram] = word.entry.log_frequency - suspect.log_frequency;
        let is_name = word.entry.usual_case() != Case::Lower
            && word.key != "i"
            && !word.key.starts_with("i'");
        features.mark(Feature::CandidateIsName, is_name && self.slots[at].case == Case::Lower);
        features.mark(Feature::CandidateIsJargon, !word.entry.has(Entry::STANDARD));
        features.mark(Feature::OtherInitial, word.key.chars().next() != suspect.key.chars().next());
        Candidate::new(written(word), suspect.range.clone(), word.entry.log_frequency, features)
    }

    /// Sets the candidates' log odds, and sorts them.
    pub fn rank(&self, suspect: &mut Suspect) {
        let weights = self.model.calibration.weights(suspect.fault);
        for candidate in &mut suspect.candidates {
            candidate.log_odds = weights.log_odds(&candidate.features);
        }
        suspect.candidates.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
    }
}

/// A word with the capitals that it needs.
pub fn written(word: &Word) -> String {
    let is_pronoun = word.key == "i" || word.key.starts_with("i'");
    match word.entry.usual_case() {
        _ if is_pronoun => styled_like(&word.key, "I", '\''),
        _ if word.entry.has(Entry::LOWER) => word.key.clone(),
        Case::Upper => {
            let stem = word.key.strip_suffix("'s").unwrap_or(&word.key);
            stem.to_uppercase() + &word.key[stem.len()..]
        }
        _ => styled_like(&word.key, "Name", '\''),
    }
}
