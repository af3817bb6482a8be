//! The tuned sort against others, each on one thread and checked against the standard stable sort.

use std::hint::black_box;

use fastrand::Rng;
use queenside_sort::{Deque, textbook};
use rdst::RadixSort as _;
use voracious_radix_sort::RadixSort as _;

use super::{race, seconds};

type Sort<T> = fn(&mut Vec<T>);

/// For each sort, nanoseconds per element and the ratio of its time to the first one's. Short
/// inputs are many and all different, so that the branch predictor cannot learn one.
fn compare<T: Clone + PartialEq>(
    n: usize,
    make: impl Fn(&mut Rng, usize) -> Vec<T>,
    sorts: &[Sort<T>],
) -> Vec<(f64, f64)> {
    let mut random = Rng::with_seed(1);
    let inputs: Vec<_> = (0..200_000usize.div_ceil(n)).map(|_| make(&mut random, n)).collect();
    let mut expected = inputs.clone();
    expected.iter_mut().for_each(sorts[1]);
    let entrant = |&sort: &Sort<T>| {
        let (inputs, expected) = (&inputs, &expected);
        move || {
            let mut copies = inputs.clone();
            let seconds = seconds(|| black_box(&mut copies).iter_mut().for_each(sort));
            assert!(copies == *expected, "a sort disagrees with the standard one");
            seconds * 1e9 / (n * inputs.len()) as f64
        }
    };
    let mut entrants: Vec<_> = sorts.iter().map(entrant).collect();
    let rounds = if n > 1_000_000 { 5 } else { 15 };
    race(rounds, &mut entrants.iter_mut().map(|run| run as _).collect::<Vec<_>>())
}

const TUNED: Sort<f64> = |keys| queenside_sort::sort(keys);
const STABLE: Sort<f64> = |keys| keys.sort_by(f64::total_cmp);

fn each<T>(key: impl Fn(&mut Rng) -> T) -> impl Fn(&mut Rng, usize) -> Vec<T> {
    move |random, n| (0..n).map(|_| key(random)).collect()
}

fn normal(random: &mut Rng) -> f64 {
    (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (std::f64::consts::TAU * random.f64()).cos()
}

pub fn uniform(shrink: usize) {
    let sorts: [(&str, Sort<f64>); 8] = [
        ("Tuned", TUNED),
        ("Standard stable", STABLE),
        ("Standard unstable", |keys| keys.sort_unstable_by(f64::total_cmp)),
        ("voracious_radix_sort", |keys| keys.voracious_sort()),
        ("voracious_radix_sort, stable", |keys| keys.voracious_stable_sort()),
        ("rdst", |keys| keys.radix_sort_unstable()),
        ("radsort", |keys| radsort::sort(keys)),
        ("Textbook", |keys| {
            let mut deque = Deque::from(std::mem::take(keys));
            textbook::bucket_sort(&mut deque).unwrap();
            *keys = deque.into();
        }),
    ];
    let sizes = [1_000, 1_000_000 / shrink, 10_000_000 / shrink];
    // The textbook sort would need gigabytes at the largest size.
    let results = sizes.map(|n| {
        compare(
            n,
            each(Rng::f64),
            &sorts.map(|(_, sort)| sort)[..if n > 1_000_000 { 7 } else { 8 }],
        )
    });
    println!(
        "| Uniform `f64`: ns each (ratio) | {} | {} | {} |\n|---|---:|---:|---:|",
        sizes[0], sizes[1], sizes[2]
    );
    for (i, (name, _)) in sorts.iter().enumerate() {
        let cell = |result: &Vec<(f64, f64)>| {
            result.get(i).map_or(String::new(), |(ns, ratio)| format!("{ns:.1} ({ratio:.2})"))
        };
        println!("| {name} | {} |", results.each_ref().map(cell).join(" | "));
    }
}

fn print_pair(name: &str, result: &[(f64, f64)]) {
    println!("| {name} | {:.1} | {:.1} | {:.2} |", result[0].0, result[1].0, result[1].1);
}

const PAIR_HEADER: &str = "Tuned, ns | Standard stable, ns | Ratio |\n|---|---:|---:|---:|";

pub fn patterns(shrink: usize) {
    let n = 1_000_000 / shrink;
    let row = |name, make: &dyn Fn(&mut Rng, usize) -> Vec<f64>| {
        print_pair(name, &compare(n, make, &[TUNED, STABLE]))
    };
    let edited = |edit: fn(&mut Vec<f64>)| {
        move |random: &mut Rng, n| {
            let mut keys = each(Rng::f64)(random, n);
            edit(&mut keys);
            keys
        }
    };
    println!("| {n} `f64` | {PAIR_HEADER}");
    row("Sorted", &edited(STABLE));
    row("Reversed", &edited(|keys| keys.sort_by(|a, b| b.total_cmp(a))));
    row("Equal", &each(|_| 0.5));
    for values in [2, 16, 1000] {
        print_pair(
            &format!("{values} values"),
            &compare(n, each(|random| f64::from(random.u32(..values)) / 7.0), &[TUNED, STABLE]),
        );
    }
    row("10 tight clusters", &each(|random| f64::from(random.u8(1..=10)) + random.f64() * 1e-9));
    row("One outlier", &edited(|keys| keys[7] = 1e300));
    row("Log-normal, sigma 3", &each(|random| (3.0 * normal(random)).exp()));
    row("Normal", &each(normal));
    row(
        "Sorted but for the last 1%",
        &edited(|keys| {
            let sorted = keys.len() / 100 * 99;
            keys[..sorted].sort_by(f64::total_cmp);
        }),
    );
}

pub fn types(shrink: usize) {
    let n = 1_000_000 / shrink;
    fn integers<K: queenside_sort::Key + Ord>(n: usize, name: &str, key: fn(&mut Rng) -> K) {
        print_pair(
            name,
            &compare(n, each(key), &[|keys| queenside_sort::sort(keys), |keys| keys.sort()]),
        );
    }
    println!("| {n} uniform keys | {PAIR_HEADER}");
    integers(n, "`u8`", |random| random.u8(..));
    integers(n, "`u32`", |random| random.u32(..));
    integers(n, "`i64`", |random| random.i64(..));
    integers(n, "`u128`", |random| random.u128(..));
    let by_key: [Sort<(f64, [u64; 3])>; 2] = [
        |records| queenside_sort::sort_by_key(records, |record| record.0),
        |records| records.sort_by(|a, b| a.0.total_cmp(&b.0)),
    ];
    print_pair(
        "Records of 32 bytes, by an `f64`",
        &compare(n, each(|random| (random.f64(), [random.u64(..); 3])), &by_key),
    );
}
