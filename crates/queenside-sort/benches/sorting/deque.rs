//! The same work on `Deque` and on `VecDeque`.

use std::collections::VecDeque;
use std::hint::black_box;

use queenside_sort::Deque;

use super::{race, seconds};

/// Races a body on both deques. It gets an empty one, and returns its seconds.
macro_rules! on_both {
    (|$deque:ident| $body:expr) => {{
        let mut standard = || {
            let $deque = &mut VecDeque::<u64>::new();
            $body
        };
        let mut ours = || {
            let $deque = &mut Deque::<u64>::new();
            $body
        };
        race(5, &mut [&mut standard, &mut ours])
    }};
}

pub fn table(shrink: usize) {
    let n = 10_000_000 / shrink as u64;
    let coins: Vec<u8> = std::iter::repeat_with({
        let mut random = fastrand::Rng::with_seed(1);
        move || random.u8(0..4)
    })
    .take(n as usize)
    .collect();

    let stack = on_both!(|deque| seconds(|| {
        (0..n).for_each(|value| deque.push_back(value));
        while black_box(deque.pop_back()).is_some() {}
    }));
    let both_ends = on_both!(|deque| seconds(|| {
        (0..n).for_each(|value| {
            if value % 2 == 0 { deque.push_back(value) } else { deque.push_front(value) }
        });
        while black_box(deque.pop_front()).and(black_box(deque.pop_back())).is_some() {}
    }));
    let queue = |len| {
        on_both!(|deque| seconds(|| {
            deque.extend(0..len);
            for value in 0..n {
                deque.push_back(value);
                black_box(deque.pop_front());
            }
        }))
    };
    let random = on_both!(|deque| seconds(|| {
        deque.extend(0..10_000);
        for &coin in &coins {
            match coin {
                0 => deque.push_front(0),
                1 => deque.push_back(1),
                2 => _ = black_box(deque.pop_front()),
                _ => _ = black_box(deque.pop_back()),
            }
        }
    }));
    let sum = on_both!(|deque| {
        deque.extend(0..n);
        seconds(|| _ = black_box(black_box(&deque).iter().sum::<u64>()))
    });
    let pause = on_both!(|deque| {
        let mut burst =
            || (0..128).for_each(|value| (deque.push_back(value), deque.push_front(value)).0);
        (0..n / 256).map(|_| seconds(&mut burst)).fold(0.0, f64::max)
    });

    println!("| {n} steps on `u64` | `VecDeque`, ms | `Deque`, ms | Ratio |\n|---|---:|---:|---:|");
    let print = |name, [standard, ours, ratio]: [f64; 3]| {
        println!("| {name} | {:.2} | {:.2} | {ratio:.3} |", standard * 1e3, ours * 1e3)
    };
    let figures = |result: &[(f64, f64)]| [result[0].0, result[1].0, result[1].1];
    let (mut totals, works) = (
        [0.0; 2],
        [
            ("Fill and empty one end", stack),
            ("Fill and empty both ends", both_ends),
            ("A queue of 100", queue(100)),
            ("A queue of 100,000", queue(100_000)),
            ("Random pushes and pops", random),
            ("Sum by iterator", sum),
        ],
    );
    for (name, result) in works {
        totals = [totals[0] + result[0].0, totals[1] + result[1].0];
        print(name, figures(&result));
    }
    print("All of these", [totals[0], totals[1], totals[1] / totals[0]]);
    print("Worst 256 pushes while growing", figures(&pause));
}
