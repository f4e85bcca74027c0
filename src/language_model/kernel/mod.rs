//! Products of 8-bit matrices, with the vector instructions that the processor has.
//!
//! Every path adds the same integers, so all give the same bits.

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::store::{self, Array, Reader};

/// A panel holds the weights of this many outputs.
pub const PANEL: usize = 64;
/// Inside a panel, this many consecutive inputs of one output lie together.
const GROUP: usize = 4;
/// Weights are stored plus this, because x86 multiplies unsigned bytes by signed ones.
const BIAS: u8 = 128;
/// Rows that share one pass over a panel.
const TILE: usize = 4;

type Sums<const ROWS: usize> = [[i32; PANEL]; ROWS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// Proof that the processor has a set of instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(Path);

impl Instructions {
    /// The portable path first, and the fastest last.
    pub fn available() -> Vec<Self> {
        let paths = [
            (Path::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Path::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (
                Path::Avx512Vnni,
                is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw"),
            ),
            #[cfg(target_arch = "aarch64")]
            (Path::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        paths.into_iter().filter(|&(_, present)| present).map(|(path, _)| Self(path)).collect()
    }

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self(Path::Portable))
    }

    pub fn name(self) -> String {
        format!("{:?}", self.0)
    }

    /// Runs plain Rust that the compiler may vectorise with these instructions.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: a value of this type exists only for instructions that were detected.
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { x86::with_avx2(work) },
            #[cfg(target_arch = "x86_64")]
            Path::Avx512Vnni => unsafe { x86::with_avx512(work) },
            _ => work(),
        }
    }

    /// For each row and output of the panel, the sum of input × weight.
    #[inline(always)]
    fn sums<const ROWS: usize>(self, panel: &[u8], rows: [&[i8]; ROWS]) -> Sums<ROWS> {
        assert!(rows.iter().all(|row| row.len() * PANEL == panel.len()));
        // SAFETY: a value of this type exists only for instructions that were detected.
        match self.0 {
            Path::Portable => rows.map(|row| portable(panel, row)),
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => rows.map(|row| unsafe { x86::avx2(panel, row) }),
            #[cfg(target_arch = "x86_64")]
            Path::Avx512Vnni => unsafe { x86::avx512(panel, rows) },
            #[cfg(target_arch = "aarch64")]
            Path::Neon => rows.map(|row| unsafe { neon::sums(panel, row) }),
        }
    }
}

fn portable(panel: &[u8], row: &[i8]) -> [i32; PANEL] {
    // A sum for each weight of a group, from 16-bit products, is what compilers can vectorise.
    const LANES: usize = 16;
    let mut sums = [[0; LANES]; PANEL * GROUP / LANES];
    let groups = panel.as_chunks::<{ PANEL * GROUP }>().0;
    for (weights, inputs) in groups.iter().zip(row.as_chunks::<GROUP>().0) {
        let inputs: [i16; LANES] = std::array::from_fn(|lane| inputs[lane % GROUP].into());
        for (sums, weights) in sums.iter_mut().zip(weights.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                sums[lane] +=
                    i32::from((i16::from(weights[lane]) - i16::from(BIAS)) * inputs[lane]);
            }
        }
    }
    let groups = sums.as_flattened().as_chunks::<GROUP>().0;
    std::array::from_fn(|output| groups[output].iter().sum())
}

/// The nearest integer, for magnitudes below 2²². Unlike `round`, it vectorises everywhere.
#[inline(always)]
pub fn nearest(value: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    ((value + SHIFT).to_bits() as i32).wrapping_sub(SHIFT.to_bits() as i32)
}

#[inline(always)]
pub fn largest_magnitude(values: &[f32]) -> f32 {
    f32::from_bits(values.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0))
}

/// The (7, 6) Padé approximant, within 10⁻⁴ of tanh.
#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.97, 4.97);
    let square = x * x;
    x * (135_135.0 + square * (17_325.0 + square * (378.0 + square)))
        / (135_135.0 + square * (62_370.0 + square * (3_150.0 + square * 28.0)))
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

/// Rows of 8-bit numbers from -127 to 127, each with its scale.
pub struct Quantised {
    pub values: Vec<i8>,
    pub scales: Vec<f32>,
}

impl Quantised {
    #[inline(always)]
    pub fn new(rows: &[f32], width: usize) -> Self {
        let mut quantised = Self { values: vec![0; rows.len()], scales: Vec::new() };
        for (row, values) in rows.chunks_exact(width).zip(quantised.values.chunks_exact_mut(width))
        {
            let scale = largest_magnitude(row).max(1e-12) / 127.0;
            let inverse = 1.0 / scale;
            for (value, float) in values.iter_mut().zip(row) {
                *value = nearest(float * inverse) as i8;
            }
            quantised.scales.push(scale);
        }
        quantised
    }
}

/// The weights of a linear layer, with a scale for each output.
pub struct Matrix {
    weights: Array<u8>,
    scales: Array<f32>,
    inputs: usize,
}

impl Matrix {
    pub fn read(reader: &mut Reader, inputs: usize, outputs: usize) -> Result<Self, store::Error> {
        Ok(Self {
            weights: reader.array_of(inputs * outputs)?,
            scales: reader.array_of(outputs)?,
            inputs,
        })
    }

    /// From one row of weights for each output. `None` unless the shape fills whole panels.
    pub fn quantise(rows: &[f32], inputs: usize) -> Option<Self> {
        if !inputs.is_multiple_of(GROUP) || !rows.len().is_multiple_of(inputs * PANEL) {
            return None;
        }
        let Quantised { values, scales } = Quantised::new(rows, inputs);
        let mut weights = Vec::with_capacity(values.len());
        for panel in values.chunks_exact(inputs * PANEL) {
            for start in (0..inputs).step_by(GROUP) {
                let groups = panel.chunks_exact(inputs).flat_map(|row| &row[start..start + GROUP]);
                weights.extend(groups.map(|&weight| weight as u8 ^ BIAS));
            }
        }
        Some(Self { weights: weights.into(), scales: scales.into(), inputs })
    }

    pub fn outputs(&self) -> usize {
        self.scales.len()
    }

    /// The weights of one output.
    pub fn row(&self, output: usize) -> Vec<f32> {
        let panel = &self.weights[output / PANEL * PANEL * self.inputs..][..PANEL * self.inputs];
        let groups = panel.as_chunks::<GROUP>().0.iter().skip(output % PANEL).step_by(PANEL);
        groups
            .flatten()
            .map(|&weight| f32::from((weight ^ BIAS) as i8) * self.scales[output])
            .collect()
    }

    /// Adds the product with each row of `values`, times that row's scale, to a row of `output`.
    #[inline(always)]
    pub fn add_product(
        &self,
        with: Instructions,
        values: &[i8],
        scales: &[f32],
        output: &mut [f32],
    ) {
        let row = |at: usize| &values[at * self.inputs..][..self.inputs];
        let outputs = self.outputs();
        let panels = self.weights.chunks_exact(PANEL * self.inputs);
        for (index, (panel, columns)) in panels.zip(self.scales.as_chunks().0).enumerate() {
            let mut at = 0;
            while at + TILE <= scales.len() {
                let tile = with.sums(panel, [row(at), row(at + 1), row(at + 2), row(at + 3)]);
                for sums in &tile {
                    add_scaled(
                        sums,
                        scales[at],
                        columns,
                        &mut output[at * outputs + index * PANEL..],
                    );
                    at += 1;
                }
            }
            for at in at..scales.len() {
                let [sums] = &with.sums(panel, [row(at)]);
                add_scaled(sums, scales[at], columns, &mut output[at * outputs + index * PANEL..]);
            }
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &[i32; PANEL], scale: f32, columns: &[f32; PANEL], output: &mut [f32]) {
    for ((output, &sum), column) in output[..PANEL].iter_mut().zip(sums).zip(columns) {
        *output += sum as f32 * scale * column;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_gives_the_exact_product() {
        let mut chance = fastrand::Rng::with_seed(3);
        let (inputs, outputs, rows) = (44, 2 * PANEL, 7);
        // Each row starts with the largest values, so that its scale is 1 and sums would saturate.
        let mut numbers = |count: usize| -> Vec<f32> {
            let number = |at| if at % inputs < 4 { -127 } else { chance.i8(-127..=127) };
            (0..count * inputs).map(number).map(f32::from).collect()
        };
        let (weights, values) = (numbers(outputs), numbers(rows));
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let products =
            values.chunks(inputs).flat_map(|row| weights.chunks(inputs).map(|w| dot(row, w)));
        let expected: Vec<f32> = products.collect();
        let (matrix, values) =
            (Matrix::quantise(&weights, inputs).unwrap(), Quantised::new(&values, inputs));
        for path in Instructions::available() {
            let mut output = vec![0.0; rows * outputs];
            matrix.add_product(path, &values.values, &values.scales, &mut output);
            assert_eq!(output, expected, "{path:?}");
        }
    }
}
