//! The table of Kernighan, Church and Gale for one word.

use std::fmt;

use super::features::Feature;
use super::judge::Judge;
use super::suspect::{Candidate, Fault, Suspect};
use crate::channel::{Uniform, align};
use crate::text::fold;

const MAX_ROWS: usize = 6;

pub struct Row {
    pub candidate: String,
    pub edit: String,
    /// P(typed | candidate) and P(candidate | context), where one word stands for one.
    pub channel: Option<f32>,
    pub prior: Option<f32>,
    /// What the network, the trigram, the document and the transformer add to the log odds.
    pub shares: [f32; 4],
    pub posterior: f32,
}

pub struct Explanation {
    pub word: String,
    pub fault: Fault,
    pub is_flagged: bool,
    pub rows: Vec<Row>,
    /// The posterior of the word as typed.
    pub as_typed: f32,
}

impl Judge<'_> {
    pub fn explain(&self, sentence: &str, suspect: &Suspect, is_identifier: bool) -> Explanation {
        let listed = if suspect.fault == Fault::NonWord {
            self.listed_candidates(suspect)
        } else {
            Vec::new()
        };
        let verdict = self.verdict(suspect, &listed);
        let weights = self.model.calibration.weights(suspect.fault);
        let row = |candidate: &Candidate, log_odds: f32| {
            let (features, first) = (&candidate.features, self.first_opinion(suspect, candidate));
            let is_one_word = features[Feature::Letters] < 0.0;
            let agreement = weights.share(features, &[Feature::Agreement]) / 2.0;
            Row {
                candidate: candidate.text.clone(),
                edit: edits(&fold(&candidate.text), &fold(&sentence[candidate.range.clone()])),
                channel: is_one_word
                    .then(|| (features[Feature::Letters] + features[Feature::Pair]).exp()),
                prior: is_one_word.then(|| features[Feature::Fit].exp()),
                shares: [
                    weights.share(features, &[Feature::Network, Feature::Echo]) + agreement,
                    weights.share(features, &[Feature::Trigram, Feature::Respaced]) + agreement,
                    first - candidate.log_odds,
                    log_odds - first,
                ],
                posterior: verdict.posterior(log_odds),
            }
        };
        let claimed: f32 = verdict.ranked.iter().map(|pair| verdict.posterior(pair.1)).sum();
        Explanation {
            word: sentence[suspect.range.clone()].to_owned(),
            fault: suspect.fault,
            is_flagged: self
                .threshold(suspect, is_identifier)
                .is_some_and(|threshold| self.flags(suspect, &listed, threshold)),
            rows: verdict
                .ranked
                .iter()
                .take(MAX_ROWS)
                .map(|(candidate, log_odds)| row(candidate, *log_odds))
                .collect(),
            as_typed: (1.0 - claimed).max(0.0),
        }
    }
}

/// What the writer did to the intended word.
fn edits(intended: &str, typed: &str) -> String {
    let (intended, typed): (Vec<char>, Vec<char>) =
        (intended.chars().collect(), typed.chars().collect());
    let show = |letters: &[char]| {
        letters.iter().map(|&c| if c == ' ' { '␣' } else { c }).collect::<String>()
    };
    let edits = align(&intended, &typed, &Uniform::DAMERAU).edits.into_iter().map(|edit| {
        match (&intended[edit.intended], &typed[edit.typed]) {
            ([], added) => format!("added {}", show(added)),
            (dropped, []) => format!("dropped {}", show(dropped)),
            (meant, written) => format!("{} for {}", show(written), show(meant)),
        }
    });
    edits.collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let verdict = if self.is_flagged { self.fault.code() } else { "not flagged" };
        writeln!(out, "\"{}\": {verdict}", self.word)?;
        if self.fault == Fault::RepeatedWord {
            return Ok(());
        }
        let header = [
            "candidate",
            "edit",
            "P(typed | word)",
            "P(word | context)",
            "posterior",
            "network",
            "trigram",
            "document",
            "transformer",
        ];
        let chance =
            |value: Option<f32>| value.map_or("-".to_owned(), |value| format!("{value:.1e}"));
        let percent = |posterior: f32| format!("{:.1}%", 100.0 * posterior);
        let mut table = vec![header.map(str::to_owned).to_vec()];
        for row in &self.rows {
            let cells = [
                row.candidate.clone(),
                row.edit.clone(),
                chance(row.channel),
                chance(row.prior),
                percent(row.posterior),
            ];
            table.push(
                cells.into_iter().chain(row.shares.map(|share| format!("{share:+.1}"))).collect(),
            );
        }
        table.push(vec![
            self.word.clone(),
            "as typed".to_owned(),
            String::new(),
            String::new(),
            percent(self.as_typed),
        ]);
        let columns = header.len() - usize::from(self.rows.iter().all(|row| row.shares[3] == 0.0));
        let width = |column: usize| {
            table
                .iter()
                .filter_map(|cells| cells.get(column))
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0)
        };
        for cells in &table {
            for (column, cell) in cells.iter().enumerate().take(columns) {
                let width = width(column);
                if column < 2 {
                    write!(out, "  {cell:width$}")
                } else {
                    write!(out, "  {cell:>width$}")
                }?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
