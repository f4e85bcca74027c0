//! The channel over letters, after Brill and Moore: each rule says how often a short string, with
//! its neighbours, is typed as another.

use super::distance::{Costs, align};
use crate::store::{self, Array, Writer};

/// The cost, in nats, of a one-letter edit that no rule covers, such as one of a rare accent.
const UNSEEN_COST: f32 = 13.0;

/// An open-addressed table. A slot holds a rule's key and then a byte of log probability.
pub struct Channel {
    slots: Array<u64>,
}

/// The characters of a word between marks for its start and its end.
pub fn marked(word: &str) -> Vec<char> {
    ['^'].into_iter().chain(word.chars()).chain(['$']).collect()
}

fn key(intended: &[char], typed: &[char]) -> u64 {
    let pack = |side: &[char]| side.iter().fold(0, |key, &c| key << 7 | u64::from(c).min(127));
    pack(intended) << 28 | pack(typed)
}

fn home(key: u64, slots: usize) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & (slots - 1)
}

impl Costs for Channel {
    const REACH: usize = 4;

    fn cost(&self, intended: &[char], typed: &[char]) -> f32 {
        let (slots, key) = (&*self.slots, key(intended, typed));
        let mut at = home(key, slots.len());
        while slots[at] != 0 {
            if slots[at] >> 8 == key {
                return -store::dequantise(slots[at] as u8);
            }
            at = (at + 1) & (slots.len() - 1);
        }
        if intended.len() <= 1 && typed.len() <= 1 { UNSEEN_COST } else { f32::INFINITY }
    }
}

impl Channel {
    pub const PART: &str = "channel";

    pub fn read(file: &store::File) -> Result<Self, store::Error> {
        let mut reader = file.open(Self::PART)?;
        let slots: Array<u64> = reader.array()?;
        reader.verify(|| slots.len().is_power_of_two() && slots.contains(&0))?;
        Ok(Self { slots })
    }

    /// The file for rules of the form (intended, typed, log probability).
    pub fn write(rules: &[(Vec<char>, Vec<char>, f32)]) -> Vec<u8> {
        let mut slots = vec![0u64; (2 * rules.len() + 1).next_power_of_two()];
        for (intended, typed, log_probability) in rules {
            let key = key(intended, typed);
            let mut at = home(key, slots.len());
            while slots[at] != 0 {
                at = (at + 1) % slots.len();
            }
            slots[at] = key << 8 | u64::from(store::quantise(*log_probability));
        }
        Writer::default().section(&slots).finish(Self::PART)
    }

    /// log P(typed | intended), given that the writer slips somewhere in the word.
    pub fn log_probability(&self, intended: &str, typed: &str) -> f32 {
        let (intended, typed) = (marked(intended), marked(typed));
        // No rule reaches further than this into what the two words share.
        let spare = |shared: usize| shared.saturating_sub(Self::REACH - 1);
        let same = |(a, b): &(&char, &char)| a == b;
        let prefix = intended.iter().zip(&typed).take_while(same).count();
        let ends = intended[prefix..].iter().rev().zip(typed[prefix..].iter().rev());
        let (start, end) = (spare(prefix), spare(ends.take_while(same).count()));
        -align(&intended[start..intended.len() - end], &typed[start..typed.len() - end], self).cost
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_rule_wins_over_its_letters() {
        let rule = |from: &str, to: &str, p| (from.chars().collect(), to.chars().collect(), p);
        let file =
            Channel::write(&[rule("^ph", "^f", -2.0), rule("ph", "f", -4.0), rule("o", "i", -5.0)]);
        let channel = Channel::read(&store::File::new(&file)).unwrap();
        assert_eq!(channel.log_probability("phone", "fone"), -2.0);
        assert_eq!(channel.log_probability("telephone", "telefine"), -9.0);
        assert_eq!(channel.log_probability("phone", "phones"), -UNSEEN_COST);
    }
}
