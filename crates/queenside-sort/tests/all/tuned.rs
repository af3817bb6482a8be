//! The tuned sort against the definition of a stable sort, and its bounds by counting.

use std::cmp::Ordering;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use allocation_counter::measure;
use fastrand::Rng;
use proptest::prelude::*;
use queenside_sort::{Deque, Key, sort, sort_by_key, sort_by_key_with_stats};

const SHAPES: u8 = 12;

/// Bit patterns of `width` bits, in shapes that take every path of the sort.
fn patterns(shape: u8, n: usize, width: u32, seed: u64) -> Vec<u128> {
    let mut random = Rng::with_seed(seed);
    let (all, bits) = (u128::MAX >> (128 - width), random.u32(1..=width));
    let centres: Vec<_> = (0..random.usize(1..40)).map(|_| random.u128(..=all)).collect();
    let mut pattern = |i: usize| {
        let (centre, noise) = (centres[random.usize(..centres.len())], random.u128(..=all));
        match shape {
            0 => noise,
            1 => centre,
            2 => centre ^ noise >> (width - bits),
            3 => noise >> random.u32(..width),
            4 if i == n / 2 => centre,
            4 => noise >> (width - bits),
            5 => [0, 1, all / 2, all / 2 + 1, all][random.usize(..5)],
            6 => (i / 3) as u128,
            7 => ((n - i) / 3) as u128,
            8 if i < n / 10 * 9 => i as u128,
            // Each pass splits off only an outlier or two.
            9 if i < width as usize => 1 << i,
            9 => noise % 5,
            10 => centres[0],
            11 => (random.f64() * 2.0 - 1.0).to_bits().into(),
            _ => noise,
        }
    };
    (0..n).map(|i| pattern(i) & all).collect()
}

/// Only one order of the records is ascending and keeps equal keys as they were: the stable sort's.
fn check<K: Key>(keys: Vec<K>, order: impl Fn(&K, &K) -> Ordering) {
    let mut records: Vec<(K, usize)> = keys.iter().copied().zip(0..).collect();
    sort_by_key(&mut records, |record| record.0);
    let mut sorted = keys.clone();
    sort(&mut sorted);
    for (at, (key, old_place)) in records.iter().enumerate() {
        assert!(order(key, &keys[*old_place]).is_eq(), "record {at} has changed");
        assert!(order(key, &sorted[at]).is_eq(), "key {at} is not that of its record");
        if let Some((next_key, next_old_place)) = records.get(at + 1) {
            assert!(order(key, next_key).then(old_place.cmp(next_old_place)).is_lt(), "at {at}");
        }
    }
}

fn check_type(type_number: u8, shape: u8, n: usize, seed: u64) {
    macro_rules! keys {
        ($type:ty) => {
            patterns(shape, n, <$type>::BITS, seed).into_iter().map(|bits| bits as $type)
        };
    }
    match type_number {
        0 => check(keys!(u64).map(f64::from_bits).collect(), f64::total_cmp),
        1 => check(keys!(u32).map(f32::from_bits).collect(), f32::total_cmp),
        2 => check(keys!(u8).collect(), Ord::cmp),
        3 => check(keys!(i8).collect(), Ord::cmp),
        4 => check(keys!(u16).collect(), Ord::cmp),
        5 => check(keys!(i16).collect(), Ord::cmp),
        6 => check(keys!(u32).collect(), Ord::cmp),
        7 => check(keys!(i32).collect(), Ord::cmp),
        8 => check(keys!(u64).collect(), Ord::cmp),
        9 => check(keys!(i64).collect(), Ord::cmp),
        10 => check(keys!(u128).collect(), Ord::cmp),
        11 => check(keys!(i128).collect(), Ord::cmp),
        12 => check(keys!(usize).collect(), Ord::cmp),
        _ => check(keys!(isize).collect(), Ord::cmp),
    }
}

proptest! {
    #![proptest_config(crate::common::seeded(3000))]

    #[test]
    fn short_slices_sort_stably(key in 0..14u8, shape in 0..SHAPES, n in prop_oneof![0..100usize, 0..3000usize], seed: u64) {
        check_type(key, shape, n, seed);
    }
}

fn check_long_slices(type_numbers: Range<u8>) {
    for (key, shape) in type_numbers.flat_map(|key| (0..SHAPES).map(move |shape| (key, shape))) {
        let seed = u64::from(key * SHAPES + shape);
        let len = [40_000, 40_001, 70_000, 150_000][(seed + seed / 12) as usize % 4];
        check_type(key, shape, len, seed);
    }
}

#[test]
fn long_slices_of_floats_and_narrow_integers_sort_stably() {
    check_long_slices(0..8);
}

#[test]
fn long_slices_of_wide_integers_sort_stably() {
    check_long_slices(8..14);
}

#[test]
fn floats_of_every_kind_are_in_total_order() {
    let tiny = f64::from_bits(1);
    let kinds = [
        -f64::NAN,
        f64::NEG_INFINITY,
        f64::MIN,
        -1.0,
        -tiny,
        -0.0,
        0.0,
        tiny,
        1.0,
        f64::MAX,
        f64::INFINITY,
        f64::NAN,
    ];
    for n in [12, 1200] {
        check((0..n).map(|i| kinds[i * 5 % 12]).collect(), f64::total_cmp);
    }
    check(vec![7.0, 7.0, 7.0], f64::total_cmp);
}

#[test]
fn deques_sort_like_slices_and_drop_each_record_once() {
    let (alive, mut random) = (Rc::new(()), Rng::with_seed(1));
    let mut records: Vec<_> =
        (0..5000).map(|place| (random.i16(-300..300), place, Rc::clone(&alive))).collect();
    let (mut deque, mut keys) =
        (Deque::from(records.clone()), records.iter().map(|record| record.0).collect::<Deque<_>>());
    records.sort_by_key(|record| record.0);
    deque.sort_by_key(|record| record.0);
    keys.sort();
    assert!(
        deque.iter().eq(&records) && keys.into_iter().eq(records.iter().map(|record| record.0))
    );
    drop((deque, records));
    assert_eq!(Rc::strong_count(&alive), 1);
}

#[test]
fn a_key_that_panics_leaves_the_records_untouched() {
    let original: Vec<_> = (0..2000).rev().map(|number| number.to_string()).collect();
    let key = |text: &String| if text == "3" { panic!("no key") } else { text.len() };
    let (mut slice, mut deque) = (original.clone(), Deque::from(original.clone()));
    assert!(catch_unwind(AssertUnwindSafe(|| sort_by_key(&mut slice, key))).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| deque.sort_by_key(key))).is_err());
    assert!(slice == original && deque.iter().eq(&original));
}

#[test]
fn the_key_is_asked_once_even_of_zero_sized_records() {
    let (mut deque, mut random, mut calls) = (Deque::from([(); 500]), Rng::with_seed(1), 0);
    deque.sort_by_key(|()| (random.f64(), calls += 1).0);
    assert_eq!((deque.len(), calls), (500, 500));
}

#[test]
fn spread_out_keys_take_a_constant_number_of_moves_each() {
    for n in [1000, 30_000, 1_000_000] {
        let mut random = Rng::with_seed(1);
        let mut keys: Vec<_> = (0..n).map(|_| random.f64()).collect();
        let stats = sort_by_key_with_stats(&mut keys, |&key| key);
        assert!(keys.is_sorted() && (3 * n..9 * n).contains(&stats.moves()), "n = {n}: {stats:?}");
        assert!(stats.left_to_comparison_sort() <= n / 10, "n = {n}: {stats:?}");
    }
}

#[test]
fn hostile_keys_take_a_bounded_number_of_moves_and_then_a_comparison_sort() {
    let mut reached_comparison_sort = false;
    for (shape, n) in (0..SHAPES).flat_map(|shape| [(shape, 2000), (shape, 100_000)]) {
        let stats = sort_by_key_with_stats(&mut patterns(shape, n, 128, 1), |&key| key);
        // Six passes of up to four moves, under 16 in the insertion pass, and a swap.
        assert!(
            stats.moves() <= 42 * n as u64 && stats.left_to_comparison_sort() <= 2 * n as u64,
            "{shape}, {n}"
        );
        reached_comparison_sort |= shape == 9 && stats.left_to_comparison_sort() > n as u64 / 2;
    }
    assert!(reached_comparison_sort);
}

#[test]
fn extra_memory_is_at_most_twice_the_input() {
    fn check<K: Key>(mut keys: Vec<K>) {
        let extra = measure(|| sort(&mut keys)).bytes_max as usize;
        assert!(
            extra <= 2 * size_of_val(&keys[..]),
            "{extra} bytes for {} keys of {}",
            keys.len(),
            size_of::<K>()
        );
    }
    for (shape, n) in
        (0..SHAPES).flat_map(|shape| [41, 100, 1000, 40_000, 40_001, 300_000].map(|n| (shape, n)))
    {
        check(
            patterns(shape, n, 64, 1).into_iter().map(|bits| f64::from_bits(bits as u64)).collect(),
        );
        check(patterns(shape, n, 16, 1).into_iter().map(|bits| bits as i16).collect());
        check(patterns(shape, n, 8, 1).into_iter().map(|bits| bits as u8).collect());
    }
}
