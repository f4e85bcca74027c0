//! How often a document uses each word: the cache model.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::text::fold;

/// Stands for a word in any case, and for its possessive.
pub fn fingerprint(word: &str) -> u64 {
    let key = fold(word);
    FxBuildHasher.hash_one(key.strip_suffix("'s").unwrap_or(&key))
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Uses {
    pub prose: u32,
    /// In sentences that differ. A pasted sentence is no new evidence that its words are right.
    pub distinct: u32,
    pub code: u32,
}

#[derive(Default)]
pub struct Usage {
    words: FxHashMap<u64, Uses>,
    /// The number of copies of each sentence.
    sentences: FxHashMap<u64, u32>,
    total: u32,
}

impl Usage {
    /// Counts a sentence in, or with a `step` of -1 out again.
    pub fn count_sentence(&mut self, sentence: u64, words: &[u64], step: i32) {
        let copies = self.sentences.entry(sentence).or_default();
        let was_absent = *copies == 0;
        *copies = copies.wrapping_add_signed(step);
        let distinct = if was_absent || *copies == 0 { step } else { 0 };
        if *copies == 0 {
            self.sentences.remove(&sentence);
        }
        self.total = self.total.wrapping_add_signed(distinct * words.len() as i32);
        for &word in words {
            self.change(word, |uses| {
                uses.prose = uses.prose.wrapping_add_signed(step);
                uses.distinct = uses.distinct.wrapping_add_signed(distinct);
            });
        }
    }

    pub fn count_code(&mut self, words: &[u64], step: i32) {
        for &word in words {
            self.change(word, |uses| uses.code = uses.code.wrapping_add_signed(step));
        }
    }

    fn change(&mut self, word: u64, change: impl FnOnce(&mut Uses)) {
        let mut entry = match self.words.entry(word) {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) => entry.insert_entry(Uses::default()),
        };
        change(entry.get_mut());
        if *entry.get() == Uses::default() {
            entry.remove();
        }
    }

    pub fn of(&self, word: u64) -> Uses {
        self.words.get(&word).copied().unwrap_or_default()
    }

    /// The log of a word's count over what a text of this length would lead one to expect.
    pub fn surprise(&self, count: u32, log_frequency: f32) -> f32 {
        /// Added to both. The smaller it is, the more one use says.
        const SMOOTHING: f32 = 0.3;
        /// A writer may also repeat a mistake, so the evidence has a ceiling.
        const MOST: f32 = 3.5;
        let expected = self.total as f32 * log_frequency.exp();
        ((count as f32 + SMOOTHING) / (expected + SMOOTHING)).ln().clamp(-1.0, MOST)
    }
}
