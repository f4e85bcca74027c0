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

    /// Reads one more word into each memory.
    #[inline(always)]
    fn step(&self, with: Instructions, words: &Quantised, memories: &mut [Memory]) {
        let mut gates = self.input.apply(with, &words.values, &words.scales);
        let states: Vec<[i8; STATE]> = memories.iter().map(|memory| memory.state).collect();
        let scales = vec![1.0 / 127.0; states.len()];
        self.recurrent.add_product(with, states.as_flattened(), &scales, &mut gates);
        for (gates, Memory { cell, state }) in gates.as_chunks::<GATES>().0.iter().zip(memories) {
            let [admit, forget, fresh, emit] = gates.as_chunks::<STATE>().0 else { continue };
            for at in 0..STATE {
                cell[at] = sigmoid(forget[at]) * cell[at] + sigmoid(admit[at]) * tanh(fresh[at]);
                state[at] = nearest(127.0 * sigmoid(emit[at]) * tanh(cell[at])) as i8;
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Memory {
    cell: [f32; STATE],
    /// Between -1 and 1, as multiples of 1/127.
    state: [i8; STATE],
}

/// A vector to multiply a word's by, and its scale.
type Expectation = ([i16; WIDTH], f32);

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
    network: &'a Network,
    vectors: &'a [[i8; WIDTH]],
    scalars: &'a [[f32; 2]],
    words: Vec<Input>,
    /// For each word, what has been read before it, and what after it.
    before: Vec<Memory>,
    after: Vec<Memory>,
    expectations: Vec<Expectation>,
}

/// What changes around a word when another takes its place.
struct Ripple {
    /// Those of the words to its right, and of the words to its left, the nearest first.
    before: Vec<Memory>,
    after: Vec<Memory>,
    expectations: Vec<(usize, Expectation)>,
}

impl Network {
    pub const PART: &str = "network";
    /// More sentences than this at once are no faster.
    pub const BATCH: usize = 16;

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

    /// Reads sentences that have an edge at each end. Each word sees what is before it and what is
    /// after it, and never itself. Several at once are faster, and give the same bits.
    pub fn contexts(&self, sentences: &[&[Input]]) -> Vec<Contexts<'_>> {
        let blank = Memory { cell: [0.0; STATE], state: [0; STATE] };
        let onward = sentences.iter().map(|words| (words[..words.len() - 2].to_vec(), blank));
        let backward =
            sentences.iter().map(|words| (words[2..].iter().rev().copied().collect(), blank));
        let before = self.sweep(&self.before, &onward.collect::<Vec<_>>());
        let after = self.sweep(&self.after, &backward.collect::<Vec<_>>());
        let contexts = |(words, (before, mut after)): (&&[Input], (Vec<Memory>, Vec<Memory>))| {
            after.reverse();
            let around =
                before.iter().zip(&after).map(|(before, after)| [before.state, after.state]);
            Contexts {
                network: self,
                vectors: &self.vectors,
                scalars: &self.scalars,
                words: words[1..words.len() - 1].to_vec(),
                expectations: self.expect(around.collect()),
                before,
                after,
            }
        };
        sentences.iter().zip(before.into_iter().zip(after)).map(contexts).collect()
    }

    /// For each run of words, what is remembered after each word, from a start. The runs advance
    /// in step, because fetching the weights costs more than using them.
    fn sweep(&self, lstm: &Lstm, runs: &[(Vec<Input>, Memory)]) -> Vec<Vec<Memory>> {
        let mut order: Vec<usize> = (0..runs.len()).collect();
        order.sort_by_key(|&run| std::cmp::Reverse(runs[run].0.len()));
        let mut memories: Vec<Memory> = order.iter().map(|&run| runs[run].1).collect();
        let mut trails: Vec<_> = runs.iter().map(|run| Vec::with_capacity(run.0.len())).collect();
        for step in 0..order.first().map_or(0, |&longest| runs[longest].0.len()) {
            let words: Vec<Input> =
                order.iter().map_while(|&run| runs[run].0.get(step).copied()).collect();
            memories.truncate(words.len());
            self.instructions.run(
                #[inline(always)]
                || lstm.step(self.instructions, &self.embed(&words), &mut memories),
            );
            order.iter().zip(&memories).for_each(|(&run, memory)| trails[run].push(*memory));
        }
        trails
    }

    #[inline(always)]
    fn embed(&self, words: &[Input]) -> Quantised {
        let mut embedded = vec![[0.0; WIDTH]; words.len()];
        for (row, input) in embedded.iter_mut().zip(words) {
            let (id, case) = (usize::from(input.id), &self.cases[input.case as usize]);
            let (vector, [scale, _]) = (&self.vectors[id], self.scalars[id]);
            for at in 0..WIDTH {
                row[at] = f32::from(vector[at]) * scale + case[at];
            }
        }
        Quantised::new(embedded.as_flattened(), WIDTH)
    }

    fn expect(&self, around: Vec<[[i8; STATE]; 2]>) -> Vec<Expectation> {
        let with = self.instructions;
        with.run(
            #[inline(always)]
            || {
                let mut hidden = self.hidden.apply(
                    with,
                    around.as_flattened().as_flattened(),
                    &vec![1.0 / 127.0; around.len()],
                );
                for value in &mut hidden {
                    *value = value.max(0.0);
                }
                let Quantised { values, scales } = Quantised::new(&hidden, HIDDEN);
                let output = self.output.apply(with, &values, &scales);
                let mut expectations = vec![([0; WIDTH], 0.0); around.len()];
                for (row, (values, scale)) in
                    output.as_chunks::<WIDTH>().0.iter().zip(&mut expectations)
                {
                    *scale = largest_magnitude(row).max(1e-12) / 4096.0;
                    for at in 0..WIDTH {
                        values[at] = nearest(row[at] / *scale) as i16;
                    }
                }
                expectations
            },
        )
    }
}

impl Contexts<'_> {
    /// log P(word | the rest of the sentence), for the token at `at`, not counting the edge.
    /// Training holds the normaliser near 1, so there is no sum over the vocabulary.
    #[inline(always)]
    pub fn log_probability(&self, at: usize, word: Input) -> f32 {
        self.score(&self.expectations[at], word)
    }

    #[inline(always)]
    fn score(&self, (expected, context_scale): &Expectation, word: Input) -> f32 {
        let (vector, [scale, bias]) =
            (&self.vectors[usize::from(word.id)], self.scalars[usize::from(word.id)]);
        let dot: i32 =
            expected.iter().zip(vector).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
        dot as f32 * context_scale * scale + bias + word.share
    }

    fn ripple(&self, at: usize, word: Input, reach: usize) -> Ripple {
        let network = self.network;
        let (right, left) = (reach.min(self.words.len() - 1 - at), reach.min(at));
        let onward = [&word].into_iter().chain(&self.words[at + 1..]).take(right);
        let backward = [&word].into_iter().chain(self.words[..at].iter().rev()).take(left);
        let before = network
            .sweep(&network.before, &[(onward.copied().collect(), self.before[at])])
            .remove(0);
        let after = network
            .sweep(&network.after, &[(backward.copied().collect(), self.after[at])])
            .remove(0);
        let right = before
            .iter()
            .zip(at + 1..)
            .map(|(memory, place)| (place, [memory.state, self.after[place].state]));
        let left = after
            .iter()
            .zip((0..at).rev())
            .map(|(memory, place)| (place, [self.before[place].state, memory.state]));
        let (places, around): (Vec<usize>, Vec<_>) = right.chain(left).unzip();
        Ripple {
            before,
            after,
            expectations: places.into_iter().zip(network.expect(around)).collect(),
        }
    }

    /// How much better the words within reach on each side fit, with this word in the place of one.
    pub fn echo(&self, at: usize, word: Input, reach: usize) -> f32 {
        let gain = |(place, new): &(usize, Expectation)| {
            self.score(new, self.words[*place]) - self.log_probability(*place, self.words[*place])
        };
        self.ripple(at, word, reach).expectations.iter().map(gain).sum()
    }

    /// Puts a word in the place of one. Only the words within reach see the change.
    pub fn replace(&mut self, at: usize, word: Input, reach: usize) {
        let Ripple { before, mut after, expectations } = self.ripple(at, word, reach);
        after.reverse();
        self.words[at] = word;
        self.before[at + 1..][..before.len()].copy_from_slice(&before);
        self.after[at - after.len()..at].copy_from_slice(&after);
        expectations.into_iter().for_each(|(place, new)| self.expectations[place] = new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replacing_a_word_in_a_batch_equals_reading_the_new_sentence_alone() {
        let network = Network::read(&store::embedded(Network::PART)).unwrap();
        let sentence = |ids: [u16; 7]| ids.map(|id| Input { id, ..Input::EDGE });
        let new = sentence([0, 20, 30, 99, 50, 60, 0]);
        let others = [&new[..4], &sentence([0, 20, 30, 40, 50, 60, 0]), &new[1..], &new, &new];
        let (mut changed, fresh) =
            (network.contexts(&others).remove(1), network.contexts(&[&new]).remove(0));
        changed.replace(2, new[3], 9);
        assert_eq!(changed.expectations, fresh.expectations);
    }
}
