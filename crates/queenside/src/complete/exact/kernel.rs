//! The hot loop of the exact search: place a queen, and choose the line to branch on.
//!
//! Each needy line gets a *key*, and the search branches on the line with the least. For a line with
//! f free squares that is `f + (f - 1) * cost`, where the cost comes from `failures`; so a dead line
//! comes first, and then a forced queen. `lanes` says what a lane holds.
//!
//! It is written on arrays, which the compiler turns into the vectors of the backend.

use std::ops::BitAnd;

use queenside_core::common::backend::Detected;

/// The lanes that are worked on together.
pub(super) const BLOCK: usize = 16;
/// The key of a line with no free square.
pub(super) const DEAD: u16 = 0;
/// The key of a line that has its queen; if it is the least, all have.
pub(super) const SOLVED: u16 = u16::MAX;

pub(super) trait Lane: Copy + BitAnd<Output = Self> + Into<u64> {
    const BITS: usize = 8 * size_of::<Self>();

    fn truncated(bits: u64) -> Self;
    fn ones(self) -> u16;
}

macro_rules! lanes {
    ($($word:ty),*) => {$(
        impl Lane for $word {
            fn truncated(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn ones(self) -> u16 {
                self.count_ones() as u16
            }
        }
    )*};
}

lanes!(u16, u32, u64);

/// From a state, what a square spares and the lines' costs: writes the next state, and returns the
/// least key with its line.
pub(super) type Step<L> =
    fn(&[[L; BLOCK]], &[[L; BLOCK]], &[[u16; BLOCK]], &mut [[L; BLOCK]]) -> (u16, usize);

#[allow(unsafe_code)]
pub(super) fn for_backend<L: Lane>(backend: Detected) -> Step<L> {
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,popcnt")]
    fn with_avx2<L: Lane>(
        state: &[[L; BLOCK]],
        spared: &[[L; BLOCK]],
        costs: &[[u16; BLOCK]],
        next: &mut [[L; BLOCK]],
    ) -> (u16, usize) {
        step(state, spared, costs, next)
    }

    match backend.backend() {
        #[cfg(target_arch = "x86_64")]
        queenside_core::common::Backend::Avx2 | queenside_core::common::Backend::Avx512 => {
            |state, spared, costs, next| {
                // SAFETY: both backends are `Detected` only where the CPU has AVX2 and POPCNT.
                unsafe { with_avx2(state, spared, costs, next) }
            }
        }
        _ => step,
    }
}

#[inline(always)]
fn step<L: Lane>(
    state: &[[L; BLOCK]],
    spared: &[[L; BLOCK]],
    costs: &[[u16; BLOCK]],
    next: &mut [[L; BLOCK]],
) -> (u16, usize) {
    // Each key carries its line in the low half, so that one minimum finds both.
    let mut least = [u32::MAX; BLOCK];
    let mut lines: [u32; BLOCK] = std::array::from_fn(|lane| lane as u32);
    for (((state, spared), costs), next) in state.iter().zip(spared).zip(costs).zip(next) {
        let (state, spared, costs) = (*state, *spared, *costs);
        let mut left = state;
        for lane in 0..BLOCK {
            left[lane] = state[lane] & spared[lane];
            // `ones` is f + 1, for the top bit. It is 0 for a line with its queen, whose key then
            // wraps round to `SOLVED`.
            let ones = left[lane].ones();
            let key =
                ones.saturating_sub(2).wrapping_mul(costs[lane]).wrapping_add(ones).wrapping_sub(1);
            least[lane] = least[lane].min(u32::from(key) << 16 | lines[lane]);
            lines[lane] = lines[lane].wrapping_add(BLOCK as u32);
        }
        *next = left;
    }
    let least = least.into_iter().fold(u32::MAX, u32::min);
    ((least >> 16) as u16, usize::from(least as u16))
}
