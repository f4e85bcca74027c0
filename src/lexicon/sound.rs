//! A key that words with the same sound share.

use rphonetic::{DoubleMetaphone, Encoder};
use unicode_normalization::UnicodeNormalization;

pub fn sound_of(key: &str) -> String {
    let letters: String = key.nfd().filter(char::is_ascii_alphabetic).collect();
    DoubleMetaphone::new(Some(16)).encode(&letters)
}
