//! Fits the weights and thresholds for one transformer.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::calibrate::{held_out, importance, lesson, thresholds};
use super::examples::{Example, examples, word_count};
use super::fit::{Choice, fit};
use super::inputs::Passage;
use super::progress_bar;
use crate::check::Rules;
use crate::correct::{Blend, Candidate, Depth, Fault, Feature, SecondOpinion, Suspect};

/// A clean word with lower log odds than this seldom becomes an alarm, and there are many such,
/// so only a sample of them is put to the transformer.
const SAMPLED_BELOW: f32 = -3.0;
const THINNING: usize = 3;
/// The features whose weights change when a transformer has its say. There are too few examples
/// to fit them all again.
const REWEIGHED: [Feature; 11] = [
    Feature::Bias,
    Feature::Letters,
    Feature::Pair,
    Feature::Apostrophe,
    Feature::Inflection,
    Feature::Ending,
    Feature::Join,
    Feature::Unigram,
    Feature::TypedIsJargon,
    Feature::Shortness,
    Feature::TypedUses,
];

fn terms(candidate: &Candidate) -> Vec<f32> {
    let opinions = [candidate.log_odds, candidate.opinion.unwrap_or(0.0)];
    opinions.into_iter().chain(REWEIGHED.map(|feature| candidate.features[feature])).collect()
}

/// Keeps at most `count` of each group, evenly spaced, each weighted for those that it stands for.
fn sample<T, K: Ord>(items: Vec<T>, count: usize, group: impl Fn(&T) -> K) -> Vec<(T, f32)> {
    let mut groups: BTreeMap<K, Vec<T>> = BTreeMap::new();
    items.into_iter().for_each(|item| groups.entry(group(&item)).or_default().push(item));
    let thin = |items: Vec<T>| {
        let step = items.len().div_ceil(count.max(1));
        items.into_iter().step_by(step).map(move |item| (item, step as f32))
    };
    groups.into_values().flat_map(thin).collect()
}

/// `size` bounds the examples of each kind, and so the time that this takes.
pub fn fit_blend(
    rules: &Rules,
    opinion: &SecondOpinion,
    typos: &[Passage],
    clean: &[Passage],
    size: usize,
) -> Blend {
    let doubts = |passages| -> Vec<Example> {
        let all = examples(passages, rules, Depth::Doubts).into_iter();
        all.filter(|example| !example.is_excused && SecondOpinion::wanted(&example.suspect) > 0)
            .collect()
    };
    let is_remote = |example: &Example| example.suspect.best_log_odds() < SAMPLED_BELOW;
    let taught = doubts(typos).into_iter().filter(|example| match example.suspect.fault {
        Fault::RealWord => lesson(example).is_some(),
        _ => example.right().is_some(),
    });
    let mut taught = sample(taught.collect(), size, |example| {
        (
            example.suspect.fault == Fault::RealWord,
            example.right().is_some(),
            example.right().is_none() && is_remote(example),
        )
    });
    let alarms =
        doubts(clean).into_iter().filter(|example| example.suspect.fault == Fault::RealWord);
    let (remote, near): (Vec<Example>, Vec<Example>) = alarms.partition(is_remote);
    let remote = remote.into_iter().step_by(THINNING).map(|example| (example, THINNING as f32));
    let mut alarms: Vec<(Example, f32)> =
        near.into_iter().map(|example| (example, 1.0)).chain(remote).collect();

    let progress = progress_bar("Asking the transformer", (taught.len() + alarms.len()) as u64);
    taught.par_iter_mut().chain(&mut alarms).for_each(|(example, _)| {
        opinion.give(&example.sentence, &mut example.suspect);
        progress.inc(1);
    });

    let seen = |suspect: &Suspect| {
        suspect.candidates.iter().take_while(|candidate| candidate.opinion.is_some()).count()
    };
    let (mut real_words, mut non_words) = (Vec::new(), Vec::new());
    for (example, weight) in &taught {
        let (right, weight) = (example.right(), weight * importance(example));
        let Some(suspect) =
            held_out(example, &rules.model).filter(|suspect| right.unwrap_or(0) < seen(suspect))
        else {
            continue;
        };
        let candidates = suspect.candidates[..seen(&suspect)].iter();
        if suspect.fault == Fault::RealWord {
            let options = candidates.map(terms).collect();
            real_words.push(Choice { options, right, weight });
        } else {
            // The constant lifts the candidates clear of the text as typed: only their order counts.
            let best = suspect.best_log_odds();
            let options = candidates
                .map(|c| vec![10.0, c.log_odds - best, c.opinion.unwrap_or(0.0)])
                .collect();
            non_words.push(Choice { options, right, weight });
        }
    }
    let weights = fit(&real_words, 2 + REWEIGHED.len());
    let features: BTreeMap<_, _> =
        REWEIGHED.into_iter().zip(weights[2..].iter().copied()).collect();
    let mut blend = Blend {
        first: weights[0],
        second: weights[1],
        features: features.into(),
        ..Blend::default()
    };
    if let [_, first, second] = fit(&non_words, 3)[..]
        && first > 0.0
    {
        blend.ranking = second / first;
    }
    let worst = |(Example { suspect, .. }, weight): &(Example, f32)| {
        let candidates = suspect.candidates[..seen(suspect)].iter();
        let alarms = candidates.map(|c| {
            (blend.log_odds(suspect, c, c.log_odds), c.features[Feature::Inflection] > 0.0)
        });
        alarms.max_by(|a, b| a.0.total_cmp(&b.0)).map(|alarm| vec![alarm; *weight as usize])
    };
    let alarms: Vec<_> = alarms.iter().filter_map(worst).flatten().collect();
    Blend { thresholds: thresholds(&alarms, word_count(clean)), ..blend }
}
