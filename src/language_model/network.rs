//! The context network: a bidirectional LSTM that predicts each word from both sides in one pass,
//! so that a candidate costs one dot product. `model/trainer/network.py` is its other half.

use super::kernel::{Instructions, Matrix, Quantised, largest_magnitude, nearest, sigmoid, tanh};
use super::vocabulary::{Input, Vocabulary};
use crate::store::{self, Array, Reader};

const WIDTH: usize = 128;
const STATE: usize = 256;
const GATES: usize = 4 * STATE;
const HIDDEN: usize = 512;
const CASES: usize = 4;

struct Linear {
    matrix: Matrix,
    bias: Array<f32>,
}

impl Linear {
    fn read(reader: &mut Reader, inputs: usize, outputs: usize) -> Result<Self, store::Error> {
        Ok(Self { matrix: Matrix::read(reader, inputs, outputs)?, bias: reader.array_of(outputs)? })
    }

    #[inline(always)]
    fn apply(&self, with: Instructions, values: &[i8], scales: &[f32]) -> Vec<f32> {
        let mut output = self.bias.repeat(scales.len());
        self.matrix.add_product(with, values, scales, &mut output);
        output
    }
}

struct Lstm {
    input: Linear,
    recurrent: Matrix,
}

impl Lstm {
    fn read(reader: &mut Reader) -> Result<Self, store::Error> {
        let input = Linear::read(reader, WIDTH, GATES)?;
        Ok(Self { input, recurrent: Matrix::read(reader, STATE, GATES)? })
    }

    /// One step. A state lies between -1 and 1, and is kept as a multiple of 1/127.
    #[inline(always)]
    fn step(
        &self,
        with: Instructions,
        gates: &mut [f32],
        cell: &mut [f32; STATE],
        state: &mut [i8; STATE],
    ) {
        self.recurrent.add_product(with, state, &[1.0 / 127.0], gates);
        let [admit, forget, fresh, emit] = gates.as_chunks::<STATE>().0 else { return };
        for at in 0..STATE {
            cell[at] = sigmoid(forget[at]) * cell[at] + sigmoid(admit[at]) * tanh(fresh[at]);
            state[at] = nearest(127.0 * sigmoid(emit[at]) * tanh(cell[at])) as i8;
        }
    }
}

pub struct Network {
    pub vocabulary: Vocabulary,
    /// One vector a word, for input and output alike.
    vectors: Array<[i8; WIDTH]>,
    /// Each vector's scale, and its word's bias.
    scalars: Array<[f32; 2]>,
    cases: Array<[f32; WIDTH]>,
    before: Lstm,
    after: Lstm,
    hidden: Linear,
    output: Linear,
    pub instructions: Instructions,
}

/// What the network expects at each place in a sentence.
pub struct Contexts<'a> {
    vectors: &'a [[i8; WIDTH]],
    scalars: &'a [[f32; 2]],
    expectations: Vec<([i16; WIDTH], f32)>,
}

impl Network {
    pub const PART: &str = "network";

    pub fn read(file: &store::File) -> Result<Self, store::Error> {
        let reader = &mut file.open(Self::PART)?;
        let vocabulary = Vocabulary::read(reader)?;
        Ok(Self {
            vectors: reader.array_of(vocabulary.size())?,
            scalars: reader.array_of(vocabulary.size())?,
            vocabulary,
            cases: reader.array_of(CASES)?,
            before: Lstm::read(reader)?,
            after: Lstm::read(reader)?,
            hidden: Linear::read(reader, 2 * STATE, HIDDEN)?,
            output: Linear::read(reader, HIDDEN, WIDTH)?,
            instructions: Instructions::best(),
        })
    }

    /// Reads a sentence that has an edge at each end.
    pub fn contexts(&self, sentence: &[Input]) -> Contexts<'_> {
        let expectations = self.instructions.run(
            #[inline(always)]
            || self.expectations(sentence),
        );
        Contexts { vectors: &self.vectors, scalars: &self.scalars, expectations }
    }

    #[inline(always)]
    fn expectations(&self, sentence: &[Input]) -> Vec<([i16; WIDTH], f32)> {
        let (with, length) = (self.instructions, sentence.len() - 2);
        let mut embedded = vec![[0.0; WIDTH]; sentence.len()];
        for (row, input) in embedded.iter_mut().zip(sentence) {
            let (id, case) = (usize::from(input.id), &self.cases[input.case as usize]);
            let (vector, [scale, _]) = (&self.vectors[id], self.scalars[id]);
            for at in 0..WIDTH {
                row[at] = f32::from(vector[at]) * scale + case[at];
            }
        }
        let Quantised { values, scales } = Quantised::new(embedded.as_flattened(), WIDTH);

        // Each word sees the state just before it and the state just after it, and never itself.
        let mut around = vec![[[0; STATE]; 2]; length];
        for (side, lstm) in [&self.before, &self.after].into_iter().enumerate() {
            let first = 2 * side;
            let mut gates =
                lstm.input.apply(with, &values[first * WIDTH..], &scales[first..][..length]);
            let (mut cell, mut state) = ([0.0; STATE], [0; STATE]);
            for step in 0..length {
                let at = if side == 0 { step } else { length - 1 - step };
                lstm.step(with, &mut gates[at * GATES..][..GATES], &mut cell, &mut state);
                around[at][side] = state;
            }
        }

        let around = around.as_flattened().as_flattened();
        let mut hidden = self.hidden.apply(with, around, &vec![1.0 / 127.0; length]);
        for value in &mut hidden {
            *value = value.max(0.0);
        }
        let Quantised { values, scales } = Quantised::new(&hidden, HIDDEN);
        let output = self.output.apply(with, &values, &scales);
        let mut expectations = vec![([0; WIDTH], 0.0); length];
        for (row, (values, scale)) in output.as_chunks::<WIDTH>().0.iter().zip(&mut expectations) {
            *scale = largest_magnitude(row).max(1e-12) / 4096.0;
            for at in 0..WIDTH {
                values[at] = nearest(row[at] / *scale) as i16;
            }
        }
        expectations
    }
}

impl Contexts<'_> {
    /// log P(word | the rest of the sentence), for the token at `at`, not counting the edge.
    /// Training holds the normaliser near 1, so there is no sum over the vocabulary.
    #[inline]
    pub fn log_probability(&self, at: usize, word: Input) -> f32 {
        let (expected, context_scale) = &self.expectations[at];
        let (vector, [scale, bias]) =
            (&self.vectors[usize::from(word.id)], self.scalars[usize::from(word.id)]);
        let dot: i32 =
            expected.iter().zip(vector).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
        dot as f32 * context_scale * scale + bias + word.share
    }
}
