//! Regular word formation: how an unlisted word may be built from listed ones.

use super::{Entry, Lexicon};

const PREFIXES: [&str; 40] = [
    "anti", "auto", "bi", "bio", "co", "counter", "cross", "de", "dis", "extra", "geo", "hyper",
    "inter", "intra", "macro", "mega", "meta", "micro", "mid", "mini", "mis", "mono", "multi",
    "nano", "neo", "non", "out", "over", "poly", "post", "pre", "pseudo", "re", "semi", "sub",
    "super", "trans", "ultra", "un", "under",
];
const INFLECTIONS: [&str; 6] = ["s", "es", "ed", "ing", "'s", "'"];
const SUFFIXES: [&str; 26] = [
    "er",
    "ers",
    "or",
    "ors",
    "able",
    "ability",
    "ly",
    "ness",
    "less",
    "ful",
    "ish",
    "ize",
    "ise",
    "ization",
    "isation",
    "ify",
    "ification",
    "ity",
    "ism",
    "ist",
    "ic",
    "al",
    "ive",
    "ation",
    "wise",
    "like",
];
/// Shorter parts are found by chance inside too many typos.
const MIN_STEM: usize = 3;
/// The parts of a compound are everyday words: this is about one token in a million.
const MIN_PART_FREQUENCY: f32 = -14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formation {
    /// A prefix on a word, as in "deserializes".
    Prefixed,
    /// An ending on a word, as in "seekable".
    Suffixed,
    /// Two words, as in "keybinding".
    Compound,
}

/// The stems that give `key` when `suffix` is added by the spelling rules of English.
fn stems(key: &str, suffix: &str) -> Vec<String> {
    let Some(base) = key.strip_suffix(suffix).filter(|base| base.len() >= 2 && base.is_ascii())
    else {
        return Vec::new();
    };
    let is_vowel = |byte: u8| b"aeiou".contains(&byte);
    let [.., before, last] = *base.as_bytes() else { return Vec::new() };
    let (shorter, first) = (&base[..base.len() - 1], suffix.as_bytes()[0]);
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|end| base.ends_with(end));
    let plain = match suffix {
        "'s" | "'" | "ing" if last == b'y' => true,
        _ if last == b'y' && !is_vowel(before) => false,
        "s" => !hisses,
        "es" => hisses || last == b'o',
        _ => !(last == b'e' && is_vowel(first)),
    };
    let mut stems = Vec::from_iter(plain.then(|| base.to_owned()));
    if is_vowel(first) && suffix != "es" {
        stems.push(format!("{base}e"));
        stems.extend((before == last).then(|| shorter.to_owned()));
    }
    if last == b'i' && first != b'i' && suffix != "s" {
        stems.push(format!("{shorter}y"));
    }
    stems
}

/// Whether two words are forms of one: "runs" and "running".
pub fn inflects(one: &str, other: &str) -> bool {
    let forms = |key: &str| -> Vec<String> {
        INFLECTIONS.iter().flat_map(|suffix| stems(key, suffix)).chain([key.to_owned()]).collect()
    };
    let others = forms(other);
    forms(one).iter().any(|form| form.len() >= MIN_STEM && others.contains(form))
}

impl Lexicon {
    pub fn formation(&self, key: &str) -> Option<Formation> {
        if self.is_prefixed(key) {
            Some(Formation::Prefixed)
        } else if self.is_suffixed(key, 2) {
            Some(Formation::Suffixed)
        } else {
            self.is_compound(key).then_some(Formation::Compound)
        }
    }

    /// Whether `key` is a form that only stands before a hyphen.
    pub fn is_prefix(key: &str) -> bool {
        PREFIXES.contains(&key)
    }

    fn is_stem(&self, key: &str) -> bool {
        key.len() >= MIN_STEM
            && self.get(key).is_some_and(|entry| entry.has(Entry::STANDARD) || entry.id.is_some())
    }

    fn is_prefixed(&self, key: &str) -> bool {
        let mut rests = PREFIXES.iter().filter_map(|prefix| key.strip_prefix(prefix));
        rests.any(|rest| rest.len() > MIN_STEM && (self.is_stem(rest) || self.is_suffixed(rest, 1)))
    }

    fn is_suffixed(&self, key: &str, depth: u8) -> bool {
        INFLECTIONS.iter().chain(&SUFFIXES).any(|suffix| {
            stems(key, suffix).iter().any(|stem| {
                let inflected = INFLECTIONS.contains(suffix);
                self.is_stem(stem) || (inflected && depth > 1 && self.is_suffixed(stem, depth - 1))
            })
        })
    }

    fn is_compound(&self, key: &str) -> bool {
        let is_part = |part: &str| {
            part.len() >= MIN_STEM
                && self.id(part).is_some_and(|id| self.entry(id).log_frequency > MIN_PART_FREQUENCY)
        };
        key.char_indices().any(|(at, _)| is_part(&key[..at]) && is_part(&key[at..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_one_word_are_recognised() {
        for (one, other) in [("runs", "running"), ("use", "used"), ("entry", "entries")] {
            assert!(inflects(one, other), "{one} {other}");
        }
        assert!(!inflects("form", "from"));
        assert!(!inflects("is", "i"));
    }

    #[test]
    fn endings_follow_the_spelling_rules() {
        assert!(!stems("entrys", "s").contains(&"entry".to_owned()));
        assert!(!stems("useing", "ing").contains(&"use".to_owned()));
        assert!(!stems("patchs", "s").contains(&"patch".to_owned()));
    }
}
