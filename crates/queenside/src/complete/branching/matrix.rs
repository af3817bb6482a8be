//! Dense arithmetic in single precision, in blocks that the compiler turns into vectors.
//!
//! Every operation is a plain sum, product, quotient or root in a fixed order. So the results are the
//! same, bit for bit, on every instruction set and platform.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use queenside_core::common::backend::Detected;
use queenside_core::simd::{self, Job, Simd};

const BLOCK: usize = 16;
/// Elimination works on this many rows at once, which share each load of a row above them.
const BAND: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block([f32; BLOCK]);

impl Block {
    #[inline(always)]
    fn minus(mut self, times: f32, other: &Self) -> Self {
        for lane in 0..BLOCK {
            self.0[lane] -= times * other.0[lane];
        }
        self
    }
}

/// Runs code that is inlined throughout with the backend's instructions.
pub(super) fn vectorized<T>(backend: Detected, work: impl FnOnce() -> T) -> T {
    struct Closure<F>(F);
    impl<T, F: FnOnce() -> T> Job for Closure<F> {
        type Output = T;

        #[inline(always)]
        fn run<const LANES: usize, S: Simd<LANES>>(self, _: S) -> T {
            (self.0)()
        }
    }
    simd::run(backend, Closure(work))
}

/// Rows are padded with zeros to whole blocks, and their number to whole bands.
#[derive(Default)]
pub(super) struct Matrix {
    rows: usize,
    blocks_per_row: usize,
    blocks: Vec<Block>,
}

impl Matrix {
    /// Makes it a matrix of zeros, in the memory that it has.
    pub fn reset(&mut self, rows: usize, columns: usize) {
        self.rows = rows;
        self.blocks_per_row = columns.div_ceil(BLOCK).max(1);
        self.blocks.clear();
        self.blocks.resize(rows.next_multiple_of(BAND) * self.blocks_per_row, Block::zeroed());
    }

    /// The length of a padded row.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.blocks_per_row * BLOCK
    }

    /// All entries, row after row.
    #[inline(always)]
    pub fn entries(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.blocks)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        cast_slice(&self.blocks[row * self.blocks_per_row..][..self.blocks_per_row])
    }

    /// Takes a multiple of a padded row from one of its own, from the block of the diagonal on.
    #[inline(always)]
    pub fn subtract_above_diagonal(&mut self, row: usize, times: f32, other: &[f32]) {
        let width = self.width();
        let from = row / BLOCK * BLOCK;
        subtract(&mut self.entries()[row * width..][from..width], times, &other[from..]);
    }
}

/// The Cholesky factor of a symmetric matrix: the upper triangle U with Uᵀ U equal to it.
#[derive(Default)]
pub(super) struct Cholesky {
    /// Before `factor`, the upper triangle of the matrix. After it, U without its diagonal.
    pub matrix: Matrix,
    /// The inverses of U's diagonal. A row that the others determine has 0, which keeps it out.
    inverses: Vec<f32>,
}

impl Cholesky {
    /// A pivot below `least_pivot` counts as rounding noise.
    #[inline(always)]
    pub fn factor(&mut self, least_pivot: f32, backend: Detected) {
        let (rows, stride) = (self.matrix.rows, self.matrix.blocks_per_row);
        self.inverses.clear();
        let mut multipliers = Vec::with_capacity(rows);
        for top in (0..rows).step_by(BAND) {
            self.band_of_columns(top, &mut multipliers);
            let first_block = top / BLOCK;
            let (matrix, multipliers) = (&mut self.matrix, &multipliers);
            simd::run(backend, EliminateBand { matrix, multipliers, first_block });
            let width = self.matrix.width();
            for row in top..rows.min(top + BAND) {
                let (above, rest) = self.matrix.entries().split_at_mut(row * width);
                let (from, own) = (first_block * BLOCK, &mut rest[..stride * BLOCK]);
                for other in above[top * width..].chunks_exact(width) {
                    subtract(&mut own[from..], other[row], &other[from..]);
                }
                let inverse = if own[row] > least_pivot { 1.0 / own[row].sqrt() } else { 0.0 };
                self.inverses.push(inverse);
                scale(&mut own[from..], inverse);
                own[from..=row].fill(0.0);
            }
        }
    }

    /// Divides a padded vector by the matrix.
    #[inline(always)]
    pub fn solve(&self, vector: &mut [f32]) {
        for (row, inverse) in self.inverses.iter().enumerate() {
            let from = row / BLOCK * BLOCK;
            vector[row] *= inverse;
            let times = vector[row];
            subtract(&mut vector[from..], times, &self.matrix.row(row)[from..]);
        }
        for (row, inverse) in self.inverses.iter().enumerate().rev() {
            let from = row / BLOCK * BLOCK;
            let known = dot(&vector[from..], &self.matrix.row(row)[from..]);
            vector[row] = (vector[row] - known) * inverse;
        }
    }

    /// Divides each column by Uᵀ. The squared length of a column v is then vᵀ (Uᵀ U)⁻¹ v.
    #[inline(always)]
    pub fn half_solve(&self, columns: &mut Matrix, backend: Detected) {
        let width = columns.width();
        let mut multipliers = Vec::with_capacity(columns.rows);
        for top in (0..columns.rows).step_by(BAND) {
            self.band_of_columns(top, &mut multipliers);
            let multipliers = &multipliers;
            simd::run(backend, EliminateBand { matrix: columns, multipliers, first_block: 0 });
            for row in top..columns.rows.min(top + BAND) {
                let (above, rest) = columns.entries().split_at_mut(row * width);
                for other in top..row {
                    let times = self.matrix.row(other)[row];
                    subtract(&mut rest[..width], times, &above[other * width..][..width]);
                }
                scale(&mut rest[..width], self.inverses[row]);
            }
        }
    }

    /// The entries of the columns from `top` on, for each row above `top`.
    #[inline(always)]
    fn band_of_columns(&self, top: usize, multipliers: &mut Vec<[f32; BAND]>) {
        multipliers.clear();
        for row in 0..top {
            multipliers.push(self.matrix.row(row).as_chunks().0[top / BAND]);
        }
    }
}

/// The hot loop. Takes multiples of the rows above it from the band that follows those rows.
struct EliminateBand<'a> {
    matrix: &'a mut Matrix,
    multipliers: &'a [[f32; BAND]],
    first_block: usize,
}

impl Job for EliminateBand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let Self { matrix, multipliers, first_block } = self;
        let stride = matrix.width() / LANES;
        let vectors: &mut [S::Vector] = cast_slice_mut(&mut matrix.blocks);
        let (above, band) = vectors.split_at_mut(multipliers.len() * stride);
        for column in first_block * BLOCK / LANES..stride {
            let mut sums = [band[column]; BAND];
            for row in 0..BAND {
                sums[row] = band[row * stride + column];
            }
            let mut at = column;
            for times in multipliers {
                for row in 0..BAND {
                    sums[row] = simd.minus_product(sums[row], times[row], above[at]);
                }
                at += stride;
            }
            for row in 0..BAND {
                band[row * stride + column] = sums[row];
            }
        }
    }
}

/// Both have whole blocks.
#[inline(always)]
pub(super) fn subtract(from: &mut [f32], times: f32, other: &[f32]) {
    for (from, other) in from.as_chunks_mut().0.iter_mut().zip(other.as_chunks().0) {
        *from = Block(*from).minus(times, &Block(*other)).0;
    }
}

#[inline(always)]
fn scale(entries: &mut [f32], factor: f32) {
    for entry in entries {
        *entry *= factor;
    }
}

/// Both have the same length.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let (a_blocks, a_rest) = a.as_chunks::<BLOCK>();
    let (b_blocks, b_rest) = b.as_chunks::<BLOCK>();
    let mut sums = [0.0; BLOCK];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..BLOCK {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let mut total = 0.0;
    for lane in 0..BLOCK / 4 {
        total += (sums[lane] + sums[lane + 4]) + (sums[lane + 8] + sums[lane + 12]);
    }
    for (a, b) in a_rest.iter().zip(b_rest) {
        total += a * b;
    }
    total
}

/// e to the power x, for x from -30 to 20, and the value at the nearer end beyond those. Unlike
/// `libm`'s it has no branch, so that loops over it become vectors.
#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    /// Adding this rounds to a whole number, which then stands in the low bits of the sum.
    const ROUNDER: f32 = (3 << 22) as f32;
    let power_of_two = x.clamp(-30.0, 20.0) * std::f32::consts::LOG2_E;
    let rounded = power_of_two + ROUNDER;
    let rest = (power_of_two - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    // Taylor's series, for a rest of at most 0.35.
    let mut series = 1.0 / 720.0;
    for coefficient in [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        series = series * rest + coefficient;
    }
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

#[cfg(test)]
mod tests {
    use queenside_core::common::random::Random;

    use super::*;

    #[test]
    fn exp_is_within_rounding_of_libm() {
        for x in (-2900..1900).map(|step| step as f32 / 100.0) {
            assert!((exp(x) / libm::expf(x) - 1.0).abs() < 3e-6, "{x}");
        }
    }

    #[test]
    fn every_backend_solves_a_system_to_the_same_bits() {
        let mut random = Random::new(4);
        for size in [1, 3, 4, 17, 32, 50] {
            let mut any = || random.below(200) as f32 / 100.0 - 1.0;
            let vectors: Vec<Vec<_>> =
                (0..size).map(|_| (0..2 * size + 8).map(|_| any()).collect()).collect();
            let entry = |row: usize, column: usize| dot(&vectors[row], &vectors[column]);
            let wanted: Vec<_> = (0..size).map(|_| any()).collect();
            let product: Vec<f32> = (0..size)
                .map(|row| (0..size).map(|at| entry(row, at) * wanted[at]).sum())
                .collect();

            let solve = |backend| {
                let (mut cholesky, mut column) = (Cholesky::default(), Matrix::default());
                cholesky.matrix.reset(size, size);
                column.reset(size, 1);
                let width = cholesky.matrix.width();
                for (row, &entry_of_product) in product.iter().enumerate() {
                    column.entries()[row * BLOCK] = entry_of_product;
                    for at in row..size {
                        cholesky.matrix.entries()[row * width + at] = entry(row, at);
                    }
                }
                let mut vector = product.clone();
                vector.resize(width, 0.0);
                vectorized(
                    backend,
                    #[inline(always)]
                    || {
                        cholesky.factor(1e-6, backend);
                        cholesky.solve(&mut vector);
                        cholesky.half_solve(&mut column, backend);
                    },
                );
                (vector, column.entries().iter().map(|entry| entry * entry).sum::<f32>())
            };
            let results: Vec<_> = Detected::all().into_iter().map(solve).collect();
            assert!(results.iter().all(|result| *result == results[0]));
            let (solved, length) = &results[0];
            assert!(solved.iter().zip(&wanted).all(|(a, b)| (a - b).abs() < 1e-3));
            assert!((length / dot(&product, &wanted) - 1.0).abs() < 1e-3);
        }
    }
}
