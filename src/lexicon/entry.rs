//! What the lexicon records about a word.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::store::dequantise;
use crate::text::Case;

/// A common word's rank by frequency.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(pub u16);

impl WordId {
    pub const LIMIT: usize = u16::MAX as usize;

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Any,
    Us,
    Gb,
    Ca,
    Au,
}

impl Dialect {
    /// The traits that mark a word as a spelling of this dialect.
    pub const fn traits(self) -> u16 {
        match self {
            Self::Us => 1,
            Self::Gb => 2,
            Self::Ca => 4,
            Self::Au => 8,
            Self::Any => 15,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub id: Option<WordId>,
    /// The natural logarithm of its share of all tokens.
    pub log_frequency: f32,
    pub traits: u16,
}

impl Entry {
    /// It may be written in lower case.
    pub const LOWER: u16 = 1 << 4;
    /// It is usually written with a capital.
    pub const NAME: u16 = 1 << 5;
    /// It is usually written in capitals.
    pub const ACRONYM: u16 = 1 << 6;
    /// It is one of several accepted spellings.
    pub const VARIANT: u16 = 1 << 7;
    /// An everyday dictionary has it.
    pub const STANDARD: u16 = 1 << 8;
    /// It is a word, but a list of misspellings has it too.
    pub const MISTRUSTED: u16 = 1 << 9;

    /// A rare word is stored as its quantised frequency and its traits.
    pub fn pack_rare(frequency: u8, traits: u16) -> u64 {
        u64::from(frequency) << 16 | u64::from(traits)
    }

    pub(super) fn rare(packed: u64) -> Self {
        Self { id: None, log_frequency: dequantise((packed >> 16) as u8), traits: packed as u16 }
    }

    pub fn has(self, traits: u16) -> bool {
        self.traits & traits != 0
    }

    pub fn is_in(self, dialect: Dialect) -> bool {
        self.has(dialect.traits())
    }

    /// Whether some writers spell it another way.
    pub fn varies(self) -> bool {
        self.has(Self::VARIANT) || !self.traits & Dialect::Any.traits() != 0
    }

    pub fn usual_case(self) -> Case {
        if self.has(Self::ACRONYM) {
            Case::Upper
        } else if self.has(Self::NAME) {
            Case::Capital
        } else {
            Case::Lower
        }
    }
}
