//! Each operation of each instruction set, against its plain twin.

use bytemuck::bytes_of;

use super::*;
use crate::common::random::Random;

struct CheckEachOperation<const WANTS_BYTE_INSTRUCTIONS: bool>;

impl<const WANTS_BYTE_INSTRUCTIONS: bool> Job for CheckEachOperation<WANTS_BYTE_INSTRUCTIONS> {
    type Output = ();
    const WANTS_BYTE_INSTRUCTIONS: bool = WANTS_BYTE_INSTRUCTIONS;

    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let mut random = Random::new(1);
        for by in (0..32).cycle().take(4000) {
            let mut lane = |_| [0, 1 << by, random.below(1 << 32) as u32][random.below(3)];
            let [a, b]: [[u32; LANES]; 2] = [(); 2].map(|()| std::array::from_fn(&mut lane));
            let (x, y) = (simd.load(&a, 0), simd.load(&b, 0));
            let check = |vector, plain: &dyn Fn(u32, u32) -> u32| {
                let expected: [u32; LANES] = std::array::from_fn(|i| plain(a[i], b[i]));
                assert_eq!(must_cast::<S::Vector, [u32; LANES]>(vector), expected);
            };
            check(simd.and(x, y), &|a, b| a & b);
            check(simd.and_not(x, y), &|a, b| a & !b);
            check(simd.or(x, y), &|a, b| a | b);
            check(simd.xor(x, y), &|a, b| a ^ b);
            check(simd.add(x, y), &u32::wrapping_add);
            check(simd.shift_left(x, by), &|a, _| a << by);
            check(simd.shift_right(x, by), &|a, _| a >> by);
            check(simd.float_bits(x), &|a, _| (a as i32 as f32).to_bits());
            check(simd.count_bits(x), &|a, _| {
                u32::from_ne_bytes(a.to_ne_bytes().map(|byte| byte.count_ones() as u8))
            });
            let (p, q) = (bytes_of(&x), bytes_of(&y));
            let sums = Vec::from_iter(p.iter().zip(q).map(|(p, &q)| p.saturating_add(q)));
            assert_eq!(bytes_of(&simd.add_bytes(x, y)), sums);
            for (half, zipped) in simd.zip_bytes(x, y).iter().enumerate() {
                let byte = |i: usize| [p, q][i % 2][i / 16 * 16 + 8 * half + i % 16 / 2];
                assert_eq!(bytes_of(zipped), Vec::from_iter((0..p.len()).map(byte)));
            }

            check(simd.rotate_right(x, by), &|a, _| a.rotate_right(by as u32));
            check(simd.add_shorts(x, y), &|a, b| {
                let half = |shift: u32| ((a >> shift) as u16).saturating_add((b >> shift) as u16);
                u32::from(half(0)) | u32::from(half(16)) << 16
            });
            let check_bytes = |vector: S::Vector, plain: &dyn Fn(usize) -> u8| {
                assert_eq!(bytes_of(&vector), Vec::from_iter((0..p.len()).map(plain)));
            };
            let places = simd.and(y, simd.splat(0x0f0f_0f0f));
            check_bytes(simd.shuffle_bytes(x, places), &|i| {
                p[i / 16 * 16 + usize::from(q[i] % 16)]
            });
            let set = simd.bytes_with_bit(y, by % 8);
            check_bytes(simd.keep_bytes(set, x), &|i| p[i] * (q[i] >> (by % 8) & 1));
            check_bytes(simd.transpose_bits(x), &|i| {
                (0..8).map(|bit| (p[i / 8 * 8 + bit] >> (i % 8) & 1) << bit).sum()
            });
            check_bytes(simd.join_blocks(|block| p.as_chunks().0[block]), &|i| p[i]);
            check_bytes(simd.splat_block(&p.as_chunks().0[0]), &|i| p[i % 16]);
            let eight = std::array::from_fn(|i| simd.rotate_right(x, (by + i) % 32));
            for (pair, vector) in simd.transpose_bytes(eight).into_iter().enumerate() {
                check_bytes(vector, &|i| {
                    bytes_of(&eight[i % 8])[i / 16 * 16 + 2 * pair + i / 8 % 2]
                });
            }
            let some = random.below(1 << LANES) as u32;
            let of_both = some | (random.below(1 << LANES) as u32 & !some) << LANES;
            let members = crate::common::bits::members(of_both.into());
            let expected = Vec::from_iter(members.map(|lane| [a, b][lane / LANES][lane % LANES]));
            let packed = must_cast::<S::Vector, [u32; LANES]>(simd.pack_two(of_both, x, y));
            assert_eq!(packed[..expected.len()], expected);

            let kept: Vec<_> = (0..LANES as u32).filter(|&i| a[i as usize] != 0).collect();
            assert_eq!(simd.nonzero(x), kept.iter().map(|lane| 1 << lane).sum());
            let pick = simd.pick(simd.nonzero(x));
            let front =
                |vector| must_cast::<S::Vector, [u32; LANES]>(vector)[..kept.len()].to_vec();
            assert_eq!(front(simd.picked(pick)), kept);
            let packed: Vec<_> = kept.iter().map(|&lane| b[lane as usize]).collect();
            assert_eq!(front(simd.pack(pick, y)), packed);

            let lanes: [u32; LANES] = std::array::from_fn(|lane| lane as u32);
            let mut parted = [simd.load(&lanes, 0), y];
            simd.part(simd.nonzero(x), &mut parted);
            assert_eq!(front(parted[0]), kept);
            let [mut order, moved] = parted.map(must_cast::<S::Vector, [u32; LANES]>);
            assert_eq!(moved, order.map(|lane| b[lane as usize]));
            order.sort_unstable();
            assert_eq!(order, lanes);
        }
    }
}

#[test]
fn every_operation_equals_its_plain_twin() {
    for backend in Detected::all() {
        run(backend, CheckEachOperation::<false>);
        run(backend, CheckEachOperation::<true>);
    }
}
