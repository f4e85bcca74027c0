//! Pretrained transformers, run in 8 bits on the same kernel as the context network.

mod architectures;
mod causal;
mod checkpoint;
mod layers;
mod masked;
mod stack;

use std::io::{Read, Seek};

use anyhow::{Result, anyhow};
use tokenizers::{EncodeOptions, Tokenizer};

use architectures::{Config, Kind};
use checkpoint::Checkpoint;

/// A language model that compares a few wordings of one place in a text.
pub trait Rescorer: Send + Sync {
    /// For each middle, log P(middle | before, after) plus a term that all of them share.
    /// `None` if the text cannot be read.
    fn log_priors(&self, before: &str, middles: &[String], after: &str) -> Option<Vec<f32>>;
}

/// The `model_type` in the text of a `config.json`.
pub fn family(config: &str) -> Result<String> {
    Ok(serde_json::from_str::<Config>(config)?.model_type)
}

/// From the contents of `config.json`, `tokenizer.json` and `model.safetensors`.
pub fn load(config: &str, tokenizer: &str, weights: impl Read + Seek) -> Result<Box<dyn Rescorer>> {
    let config: Config = serde_json::from_str(config)?;
    let (stack, kind) = architectures::build(&config, &mut Checkpoint::open(weights)?)?;
    let tokenizer =
        tokenizers::from_str(tokenizer).map_err(|error| anyhow!("tokenizer.json: {error}"))?;
    let special = |names: &[&str]| {
        names
            .iter()
            .find_map(|name| tokenizer.token_to_id(name))
            .ok_or_else(|| anyhow!("the tokenizer has no {}", names[0]))
    };
    Ok(match kind {
        Kind::Masked => {
            let (mask, edges) =
                (special(&["[MASK]", "<mask>"])?, [config.bos_token_id, config.eos_token_id]);
            Box::new(masked::Masked { stack, tokenizer, mask, edges })
        }
        Kind::Causal => Box::new(causal::Causal { stack, tokenizer, start: config.bos_token_id }),
    })
}

/// Several wordings as tokens: what they share, and the whole words in which they differ.
struct Wordings {
    before: Vec<u32>,
    middles: Vec<Vec<u32>>,
    after: Vec<u32>,
}

impl Wordings {
    /// Tokens on each side. With the middles, they stay inside ModernBERT's local window.
    const CONTEXT: usize = 26;
    const MAX_MIDDLE: usize = 10;

    fn new(tokenizer: &Tokenizer, before: &str, middles: &[String], after: &str) -> Option<Self> {
        // A user's text is text, even where it spells a special token.
        let mut options = EncodeOptions::default();
        (options.add_special_tokens, options.encode_special_tokens) = (false, true);
        let encode = |text: &str| {
            Some(tokenizer.encode(text, &options).wait().ok()?.first()?.ids().to_vec())
        };
        // A space belongs to the token after it.
        let (head, space) = before.split_at(before.trim_end().len());
        let middles: Vec<Vec<u32>> = middles
            .iter()
            .map(|middle| encode(&[space, middle].concat()))
            .collect::<Option<_>>()?;
        let (mut before, mut after) = (encode(head)?, encode(after)?);
        before.drain(..before.len().saturating_sub(Self::CONTEXT));
        after.truncate(Self::CONTEXT);
        middles
            .iter()
            .all(|middle| (1..=Self::MAX_MIDDLE).contains(&middle.len()))
            .then_some(Self { before, middles, after })
    }
}
