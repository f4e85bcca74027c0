//! The weights and thresholds that `acress model calibrate` fits.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::features::Weights;
use super::suspect::Fault;
use crate::store::{self, Writer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sensitivity {
    Off,
    Low,
    #[default]
    Normal,
    High,
}

/// The log odds at which a real word is flagged.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Thresholds {
    pub low: f32,
    pub normal: f32,
    pub high: f32,
    /// What another form of the same word needs on top. Such errors are matters of grammar, and
    /// are so common in edited text that they would crowd out the rest.
    pub inflection: f32,
}

impl Thresholds {
    pub fn at(self, sensitivity: Sensitivity) -> f32 {
        match sensitivity {
            Sensitivity::Off => f32::INFINITY,
            Sensitivity::Low => self.low,
            Sensitivity::Normal => self.normal,
            Sensitivity::High => self.high,
        }
    }
}

/// How one transformer's opinion is weighed with that of the embedded models.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Blend {
    /// For real words: the weights of the embedded models' log odds and of the transformer's.
    pub first: f32,
    pub second: f32,
    /// What the features add to those.
    pub features: Weights,
    /// The weight of the transformer in ranking the fixes of a non-word.
    pub ranking: f32,
    pub thresholds: Thresholds,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Calibration {
    pub real_words: Weights,
    pub non_words: Weights,
    pub thresholds: Thresholds,
    /// The log odds at which an unknown word is flagged although it has an excuse.
    pub excused: f32,
    /// The log odds at which a doubled word is flagged.
    pub repeated: f32,
    /// By the transformer's name.
    pub blends: BTreeMap<String, Blend>,
}

impl Calibration {
    pub const PART: &str = "calibration";

    pub fn read(file: &store::File) -> Result<Self, store::Error> {
        let json = file.open(Self::PART)?.array::<u8>()?;
        serde_json::from_slice(&json)
            .map_err(|_| store::Error::Damaged("its weights are unreadable"))
    }

    pub fn write(&self) -> Vec<u8> {
        let json = serde_json::to_vec_pretty(self).expect("its keys are strings");
        Writer::default().section(&json).finish(Self::PART)
    }

    pub fn weights(&self, fault: Fault) -> &Weights {
        if fault == Fault::NonWord { &self.non_words } else { &self.real_words }
    }
}
