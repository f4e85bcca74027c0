//! Fits the weights on real typos, and sets the thresholds on clean text.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::examples::{Example, Truth, as_documents, examples, word_count};
use super::fit::{Choice, fit};
use super::inputs::Passage;
use super::plant::{Planted, plant};
use crate::check::Rules;
use crate::correct::{Calibration, Depth, Excuse, Fault, Feature, Model, Thresholds, Weights};
use crate::text::fold;

/// False alarms in 1,000 words of clean text that each sensitivity may raise on real words.
const LOW: f32 = 0.07;
const NORMAL: f32 = 0.24;
const HIGH: f32 = 1.0;
/// The part of the normal rate that may go to other forms of the same word.
const INFLECTIONS: f32 = 0.03;
/// Those have a threshold of their own and behave unlike the rest, so they count for less in the fit.
const INFLECTION_WEIGHT: f32 = 0.15;
/// The rate for unknown words that have an excuse.
const EXCUSED: f32 = 0.1;
/// The share of doubled words that may go unflagged, so that "had had" does too.
const DOUBLES_MISSED: f32 = 0.04;
/// One passage in this many gets each kind of planted error, and such an error has this weight.
/// Together they make it about a tenth as common as a real-word error.
const PLANTING: usize = 12;
const PLANTED_WEIGHT: f32 = 0.2;
const PRIOR: [Feature; 4] = [Feature::Network, Feature::Trigram, Feature::Agreement, Feature::Echo];
const MIN_ERRORS: usize = 200;

/// `open` gives the model with a calibration in place of its own.
pub fn calibrate(
    open: impl Fn(&Calibration) -> Result<Model>,
    typos: &[Passage],
    clean: &[Passage],
) -> Result<Calibration> {
    let errors: usize = typos.iter().map(|passage| passage.errors.len()).sum();
    ensure!(
        errors >= MIN_ERRORS,
        "fitting needs {MIN_ERRORS} marked errors or more, and there are {errors}"
    );
    let rules = |calibration: &Calibration| {
        anyhow::Ok(Rules { model: Arc::new(open(calibration)?), ..Rules::default() })
    };
    let planted = |kinds: &[Planted]| -> Vec<Passage> {
        let turns = typos
            .iter()
            .enumerate()
            .filter_map(|(at, passage)| Some((passage, *kinds.get(at % PLANTING)?)));
        turns.filter_map(|(passage, kind)| plant(passage, kind)).collect()
    };
    let (documents, spacing) = (
        as_documents(typos),
        planted(&[Planted::RunTogether, Planted::Split, Planted::MovedSpace]),
    );

    // Real words are scored with the non-words around them mended, so those are fitted first.
    let mut calibration = Calibration::default();
    for fault in [Fault::NonWord, Fault::RealWord] {
        let rules = rules(&calibration)?;
        let real = examples(&documents, &rules, Depth::Screened);
        let made = examples(&spacing, &rules, Depth::Screened);
        let made = made
            .iter()
            .filter(|example| example.right().is_some())
            .map(|example| (example, PLANTED_WEIGHT));
        let all = real
            .iter()
            .map(|example| (example, 1.0))
            .chain(made)
            .filter(|(example, _)| example.suspect.fault == fault);
        let choices: Vec<Choice> =
            all.filter_map(|(example, weight)| choice(example, weight, &rules.model)).collect();
        let mut weights = Weights::default();
        weights.0.0.copy_from_slice(&fit(&choices, Feature::ALL.len()));
        // Typos come in passages too short to have a subject, so they cannot teach its weight.
        // It rescales the prior, and so it takes the prior's.
        weights.0[Feature::Subject] = PRIOR.iter().map(|&feature| weights.0[feature]).sum();
        *(if fault == Fault::NonWord {
            &mut calibration.non_words
        } else {
            &mut calibration.real_words
        }) = weights;
    }

    let doubled = examples(&planted(&[Planted::Doubled]), &rules(&calibration)?, Depth::Doubts);
    let doubled: Vec<f32> = best_odds(&doubled, |example| {
        example.suspect.fault == Fault::RepeatedWord && example.right().is_some()
    });
    calibration.repeated = level(doubled.clone(), (1.0 - DOUBLES_MISSED) * doubled.len() as f32);
    // The thresholds have a small say in the scoring, so a second round settles them.
    for _ in 0..2 {
        let (alarms, words) =
            (examples(clean, &rules(&calibration)?, Depth::Doubts), word_count(clean));
        calibration.thresholds = thresholds(&real_word_alarms(&alarms), words);
        let excused = best_odds(&alarms, |example| {
            example.suspect.fault == Fault::NonWord && !example.is_inexcusable
        });
        calibration.excused = level(excused, EXCUSED * words as f32 / 1000.0);
    }
    Ok(calibration)
}

fn best_odds(examples: &[Example], wanted: impl Fn(&Example) -> bool) -> Vec<f32> {
    examples
        .iter()
        .filter(|example| !example.is_excused && wanted(example))
        .filter_map(|example| Some(example.best()?.1))
        .collect()
}

/// The log odds that just `count` of these exceed.
fn level(mut log_odds: Vec<f32>, count: f32) -> f32 {
    log_odds.sort_by(|a, b| b.total_cmp(a));
    log_odds.get(count as usize).or(log_odds.last()).map_or(0.0, |level| level + 1e-3)
}

/// A clean word's best log odds, and whether that fix is another form of it.
pub(super) type Alarm = (f32, bool);

pub(super) fn real_word_alarms(examples: &[Example]) -> Vec<Alarm> {
    let alarm = |example: &Example| {
        let (best, log_odds) = example
            .best()
            .filter(|_| example.suspect.fault == Fault::RealWord && !example.is_excused)?;
        Some((log_odds, example.suspect.candidates[best].features[Feature::Inflection] > 0.0))
    };
    examples.iter().filter_map(alarm).collect()
}

/// The threshold that gives a rate of alarms in so many words, with this margin for inflections.
pub(super) fn threshold(alarms: &[Alarm], margin: f32, rate: f32, words: usize) -> f32 {
    let levels = alarms
        .iter()
        .map(|&(log_odds, is_inflection)| log_odds - margin * f32::from(is_inflection));
    level(levels.collect(), rate * words as f32 / 1000.0)
}

pub(super) fn thresholds(alarms: &[Alarm], words: usize) -> Thresholds {
    let (forms, others): (Vec<Alarm>, Vec<Alarm>) = alarms.iter().partition(|alarm| alarm.1);
    let inflection = (threshold(&forms, 0.0, INFLECTIONS, words)
        - threshold(&others, 0.0, NORMAL - INFLECTIONS, words))
    .max(0.0);
    let [low, normal, high] =
        [LOW, NORMAL, HIGH].map(|rate| threshold(alarms, inflection, rate, words));
    Thresholds { low, normal, high, inflection }
}

/// `Some(None)` for a word that is right as typed, and `None` for one that teaches nothing.
pub(super) fn lesson(example: &Example) -> Option<Option<usize>> {
    match example.truth {
        _ if example.is_excused || example.suspect.candidates.is_empty() => None,
        // A known misspelling that is not marked is one that the typo's author overlooked.
        Truth::Clean if example.suspect.excuse != Excuse::Never => Some(None),
        Truth::Wrong { right: Some(right), .. } => Some(Some(right)),
        _ => None,
    }
}

/// The channel has counted this very typo, so it is taken out again.
pub(super) fn held_out(example: &Example, model: &Model) -> Option<crate::correct::Suspect> {
    let mut suspect = example.suspect.clone();
    if let Some(right) = example.right().filter(|_| suspect.fault == Fault::RealWord)
        && let candidate = &mut suspect.candidates[right]
        && let (Some(typed), Some(meant)) =
            (model.lexicon.id(&suspect.key), model.lexicon.id(&fold(&candidate.text)))
        && let Some(pair) = model.confusions.of(typed).iter().find(|pair| pair.intended() == meant)
        && candidate.range == suspect.range
    {
        candidate.features.set_confusion(pair.without_one_sighting()?);
        candidate.log_odds = model.calibration.real_words.log_odds(&candidate.features);
    }
    Some(suspect)
}

fn choice(example: &Example, weight: f32, model: &Model) -> Option<Choice> {
    let right = lesson(example)?;
    let options = held_out(example, model)?
        .candidates
        .iter()
        .map(|candidate| candidate.features.0.to_vec())
        .collect();
    Some(Choice { options, right, weight: weight * importance(example) })
}

pub(super) fn importance(example: &Example) -> f32 {
    let candidate = &example.suspect.candidates[example.right().unwrap_or(0)];
    let is_inflection =
        example.suspect.fault == Fault::RealWord && candidate.features[Feature::Inflection] > 0.0;
    if is_inflection { INFLECTION_WEIGHT } else { 1.0 }
}
