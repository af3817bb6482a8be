//! That the plan has every row set once, and never changes.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::*;
use crate::count::pairs::Parity;

/// If this fails, stored checkpoints would give wrong totals. Add a version; do not change the hash.
#[test]
fn no_version_of_the_plan_ever_changes() {
    let hashes = Version::ALL.map(|version| (version.number(), hash_of(version)));
    assert_eq!(hashes, [(1, 3_911_096_437_606_013_585), (2, 875_427_177_337_310_768)]);
    let blocks = Version::ALL.map(|version| [0, 28, 29].map(|n| version.block_len(n)));
    assert_eq!(blocks, [[1, 56, 58], [64, 1792, 960]]);
}

fn hash_of(version: Version) -> u64 {
    let mut hash = Sha256::new();
    for n in 0..=32 {
        let plan = Plan::new(n, version);
        hash.update(format!("{n} {}\n", plan.len()));
        for number in (0..plan.len()).step_by(1 + plan.len() as usize / 300) {
            let Unit { white_rows: RowSet { even, odd }, weight, group, .. } =
                plan.units(number..number + 1).next().unwrap();
            let lower = plan.groups[group].lower;
            let columns = plan.column_halves(group);
            let sums = Parity::BOTH.map(|parity| {
                [&columns[parity][..lower[parity]], columns[parity]]
                    .map(|sets| sets.iter().map(|set| set.index().pow(2) as u64).sum::<u64>())
            });
            hash.update(format!("{} {} {weight} {sums:?}\n", even.0, odd.0));
        }
    }
    u64::from_be_bytes(hash.finalize()[..8].try_into().unwrap())
}

#[test]
fn every_row_set_is_an_image_of_one_unit_whose_weight_counts_it() {
    for (n, version) in (0..=20).flat_map(|n| Version::ALL.map(|version| (n, version))) {
        let plan = Plan::new(n, version);
        let mut seen = BTreeSet::new();
        for Unit { white_rows, weight, .. } in
            plan.units(0..plan.len()).filter(|unit| unit.weight > 0)
        {
            let rows =
                white_rows.even.on_board(Parity::Even) | white_rows.odd.on_board(Parity::Odd);
            let flipped = |rows: u32| rows.reverse_bits().unbounded_shr(32 - n as u32);
            let mut images = BTreeSet::from([rows, flipped(rows)]);
            if n % 2 == 0 {
                let others = rows ^ ((1 << n) - 1);
                images.extend([others, flipped(others)]);
            }
            assert_eq!(images.len(), weight.into(), "n = {n}, {rows:b}");
            assert!(images.into_iter().all(|image| seen.insert(image)), "n = {n}, {rows:b}");
        }
        let is_possible = |rows: &u32| {
            (rows & 0x5555_5555).count_ones() == (rows & 0xaaaa_aaaa).count_ones() + n as u32 % 2
        };
        assert!(seen.into_iter().eq((0..1 << n).filter(is_possible)), "n = {n}");
    }
}

#[test]
fn the_weights_add_up_to_n_choose_half_of_n() {
    for (n, row_sets) in [(21, 352_716), (22, 705_432), (23, 1_352_078), (24, 2_704_156)] {
        for plan in Version::ALL.map(|version| Plan::new(n, version)) {
            let weights: u64 = plan.units(0..plan.len()).map(|unit| u64::from(unit.weight)).sum();
            assert_eq!(weights, row_sets, "n = {n}");
        }
    }
}

#[test]
fn a_unit_is_the_same_wherever_the_walk_starts() {
    for plan in [11, 12].into_iter().flat_map(|n| Version::ALL.map(|version| Plan::new(n, version)))
    {
        let one_by_one = (0..plan.len()).flat_map(|unit| plan.units(unit..unit + 1));
        assert!(one_by_one.eq(plan.units(0..plan.len())));
    }
}
