//! Runs the checker over passages whose errors are marked, and labels each suspect.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use ropey::Rope;

use super::inputs::{MarkedError, Passage};
use super::progress_bar;
use crate::check::{Document, Examined, Rules};
use crate::correct::{Depth, Fault, Suspect};
use crate::prose::Format;
use crate::text::fold;

/// A word this many bytes from a real-word error or less is in doubt because of that error.
const NEIGHBOURHOOD: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub enum Truth {
    Clean,
    BesideError,
    Wrong { kind: String, right: Option<usize> },
}

pub struct Example {
    /// Its candidates have the document's evidence in their features and their log odds.
    pub suspect: Suspect,
    pub sentence: String,
    pub truth: Truth,
    /// The document or a word list excuses it outright.
    pub is_excused: bool,
    /// It is flagged whatever its odds.
    pub is_inexcusable: bool,
    /// For each candidate, whether it may be offered.
    pub offered: Vec<bool>,
}

impl Example {
    /// The index and the log odds of the first fix.
    pub fn best(&self) -> Option<(usize, f32)> {
        let offered =
            self.suspect.candidates.iter().enumerate().filter(|&(at, _)| self.offered[at]);
        offered.map(|(at, candidate)| (at, candidate.log_odds)).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn right(&self) -> Option<usize> {
        if let Truth::Wrong { right, .. } = self.truth { right } else { None }
    }
}

impl MarkedError {
    pub fn bytes(&self, text: &Rope) -> Range<usize> {
        let start = text.char_to_byte(self.start.min(text.len_chars()));
        start..start + self.wrong.len()
    }

    /// Whether putting `fix` in place of `span` mends this error.
    pub fn is_mended(&self, text: &Rope, span: &Range<usize>, fix: &str) -> bool {
        let error = self.bytes(text);
        let (start, end) = (error.start.min(span.start), error.end.max(span.end));
        let with = |range: &Range<usize>, word: &str| {
            Some(
                fold(&format!(
                    "{}{word}{}",
                    text.get_byte_slice(start..range.start)?,
                    text.get_byte_slice(range.end..end)?
                ))
                .into_owned(),
            )
        };
        with(span, fix) == with(&error, &self.right)
    }
}

impl Passage {
    pub fn format(&self) -> Format {
        Format::named(&self.language).unwrap_or(Format::Plain)
    }
}

pub fn examples(passages: &[Passage], rules: &Rules, depth: Depth) -> Vec<Example> {
    let progress = progress_bar("Scoring the passages", passages.len() as u64);
    let of_passage = |passage: &Passage| {
        let (text, mut found) = (Rope::from_str(&passage.text), Vec::new());
        let document = Document::new(&text, passage.format(), rules.clone());
        document.examine(0..text.len_bytes(), depth, |examined| {
            found.push(label(examined, passage, &text))
        });
        progress.inc(1);
        found
    };
    passages.par_iter().flat_map_iter(of_passage).collect()
}

fn label(
    Examined { mut suspect, range, spans, sentence, judge, .. }: Examined,
    passage: &Passage,
    text: &Rope,
) -> Example {
    let within = |margin: usize| {
        let range = range.clone();
        move |error: &&MarkedError| {
            let bytes = error.bytes(text);
            bytes.start < range.end + margin && range.start < bytes.end + margin
        }
    };
    let truth = if let Some(error) = passage.errors.iter().find(within(0)) {
        let right = suspect
            .candidates
            .iter()
            .zip(&spans)
            .position(|(fix, span)| error.is_mended(text, span, &fix.text));
        Truth::Wrong { kind: error.kind.clone(), right }
    } else if passage
        .errors
        .iter()
        .filter(within(NEIGHBOURHOOD))
        .any(|error| judge.model.lexicon.id(&fold(&error.wrong)).is_some())
    {
        Truth::BesideError
    } else {
        Truth::Clean
    };
    let threshold = judge.threshold(&suspect, false).filter(|_| !judge.is_accepted(&suspect));
    let offered =
        suspect.candidates.iter().map(|candidate| judge.may_offer(&suspect, candidate)).collect();
    for at in 0..suspect.candidates.len() {
        let candidate = &suspect.candidates[at];
        let (evidence, log_odds) =
            (judge.evidence(&suspect, candidate), judge.first_opinion(&suspect, candidate));
        let candidate = &mut suspect.candidates[at];
        evidence.into_iter().for_each(|(feature, value)| candidate.features[feature] = value);
        candidate.log_odds = log_odds;
    }
    let is_inexcusable = threshold == Some(f32::NEG_INFINITY) && suspect.fault == Fault::NonWord;
    Example {
        suspect,
        sentence: sentence.to_owned(),
        truth,
        is_excused: threshold.is_none(),
        is_inexcusable,
        offered,
    }
}

/// Typos come as short passages, which say nothing about the worth of a document's word counts.
/// This joins those of every other source file with their neighbours in the same project.
pub fn as_documents(passages: &[Passage]) -> Vec<Passage> {
    const DOCUMENT_BYTES: usize = 12_000;
    const OPENING: usize = 25;
    let (mut documents, mut projects) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for passage in passages {
        let (project, file) = (
            passage.source.split('@').next(),
            passage.source.rsplit(':').next().unwrap_or_default(),
        );
        if crc32fast::hash(file.as_bytes()).is_multiple_of(2) && !file.is_empty() {
            projects.entry((project, &passage.language)).or_default().push((file, passage));
        } else {
            documents.push(passage.clone());
        }
    }
    for mut group in projects.into_values() {
        group.sort_by_key(|&(file, _)| file);
        let mut document =
            Passage { text: String::new(), errors: Vec::new(), ..group[0].1.clone() };
        let blank = document.clone();
        for (_, passage) in group {
            // Another version of a passage would give away the fix.
            let mut lines = passage.text.lines().flat_map(|line| {
                [line.get(..OPENING), line.get(line.len().saturating_sub(OPENING)..)]
            });
            if lines.any(|part| {
                part.is_some_and(|part| part.len() == OPENING && document.text.contains(part))
            }) {
                documents.push(passage.clone());
                continue;
            }
            let offset = document.text.chars().count();
            document.errors.extend(
                passage
                    .errors
                    .iter()
                    .map(|error| MarkedError { start: offset + error.start, ..error.clone() }),
            );
            document.text.extend([passage.text.as_str(), "\n\n"]);
            if document.text.len() > DOCUMENT_BYTES {
                documents.push(std::mem::replace(&mut document, blank.clone()));
            }
        }
        documents.push(document);
    }
    documents
}

/// Words of prose, as a passage declares them or else as runs of letters.
pub fn word_count(passages: &[Passage]) -> usize {
    let runs = |text: &str| {
        text.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty()).count()
    };
    passages.iter().map(|passage| passage.words.unwrap_or_else(|| runs(&passage.text))).sum()
}
