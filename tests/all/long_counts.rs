//! Checkpoints, shards, merges and estimates.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use crate::common::{all_solutions, backends, distinct_solutions};
use queenside::count::Turn;
use queenside::{Algorithm, Backend, Counter, Error, Merge, Shard};
use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};

fn shard(number: usize, parts: usize) -> Shard {
    Shard::new(number, parts).unwrap()
}

fn finished(folder: &TempDir, n: usize, number: usize, parts: usize) -> PathBuf {
    let file = folder.path().join(format!("{n}-{number}-{parts}"));
    Counter::new(n).checkpoint(&file).count_shard(shard(number, parts)).unwrap();
    file
}

/// Counts until this share is done, and returns the share that it started from.
fn run_until(counter: Counter<'_>, shard: Shard, share: f64) -> f64 {
    let (stop, start) = (AtomicBool::new(false), OnceLock::new());
    let counter = counter.stop_on(&stop).on_progress(|progress| {
        start.get_or_init(|| progress.fraction());
        stop.store(progress.fraction() >= share, Ordering::Relaxed);
    });
    assert!(matches!(counter.count_shard(shard), Err(Error::Stopped)));
    *start.get().unwrap()
}

/// A copy in which a piece's sum is larger, under a valid checksum.
fn forged(file: &Path, piece: usize, by: u128) -> PathBuf {
    let text = fs::read_to_string(file).unwrap();
    let mut lines: Vec<_> = text.lines().map(|line| format!("{line}\n")).collect();
    let line =
        piece - 1 + lines.iter().position(|line| line.starts_with(char::is_numeric)).unwrap();
    let (done, sum) = lines[line].trim().split_once(' ').unwrap();
    lines[line] = format!("{done} {}\n", sum.parse::<u128>().unwrap() + by);
    let body = lines[..lines.len() - 1].concat();
    let hash: String = Sha256::digest(&body).iter().map(|byte| format!("{byte:02x}")).collect();
    let copy = file.with_extension("forged");
    fs::write(&copy, format!("{body}sha256 {hash}\n")).unwrap();
    copy
}

fn fixture(name: &str) -> PathBuf {
    fixture_of_format(1, name)
}

fn fixture_of_format(format: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("data/checkpoint-{format}/{name}"))
}

#[test]
fn resumed_count_equals_uninterrupted_count() {
    [1, 2].into_iter().for_each(resume_four_times);
}

fn resume_four_times(plan: u32) {
    let (folder, backends) = (tempdir().unwrap(), Vec::from_iter(backends()));
    let file = folder.path().join("17");
    for (round, share) in [0.2, 0.4, 0.6, 0.8].into_iter().enumerate() {
        let counter =
            Counter::new(17).backend(backends[round % backends.len()]).threads(1 + round % 3);
        let start = run_until(counter.plan(plan).checkpoint(&file), shard(1, 1), share);
        assert!(start >= share - 0.201, "it started again from {start}");
        assert_eq!(Merge::open([&file]).unwrap().total(), None);
    }
    assert_eq!(Counter::new(17).checkpoint(&file).count().unwrap(), all_solutions(17));

    let saved = fs::read(&file).unwrap();
    let again = Counter::new(17).checkpoint(&file).distinct(true);
    assert_eq!(again.count().unwrap(), distinct_solutions(17));
    assert_eq!(fs::read(&file).unwrap(), saved);
}

#[test]
fn shards_from_different_backends_merge_to_the_total() {
    let backends = Vec::from_iter(backends());
    for (n, parts) in (0..=14).flat_map(|n| [1, 3, 16].map(|parts| (n, parts))) {
        let folder = tempdir().unwrap();
        let count = |number: usize| {
            let file = folder.path().join(number.to_string());
            let counter = Counter::new(n).backend(backends[number % backends.len()]).threads(1);
            let counter = counter.plan(1 + (n + parts) as u32 / 2 % 2);
            counter.checkpoint(&file).count_shard(shard(number, parts)).map(|()| file).unwrap()
        };
        let files: Vec<_> = (1..=parts).rev().map(count).collect();
        let merge = Merge::open(files.iter().chain(&files[..1])).unwrap();
        assert_eq!(merge.total(), Some(all_solutions(n)), "n = {n} in {parts}");
        let recheck = Counter::new(n).threads(1).recheck(&merge, usize::MAX, 0).unwrap();
        assert!(recheck.passed() && recheck.pieces == recheck.pieces_stored, "{recheck:?}");
        assert_eq!(recheck.distinct, Some(distinct_solutions(n)));
    }
}

#[test]
fn a_merge_names_what_it_lacks() {
    let folder = tempdir().unwrap();
    let begun = folder.path().join("begun");
    run_until(Counter::new(15).threads(1).checkpoint(&begun), shard(4, 5), 0.5);
    let files = [finished(&folder, 15, 1, 5), finished(&folder, 15, 3, 5), begun];
    let merge = Merge::open(&files).unwrap();
    assert_eq!((merge.total(), merge.missing()), (None, &[shard(2, 5), shard(5, 5)][..]));
    assert_eq!(merge.unfinished(), [shard(4, 5)]);
    let recheck = Counter::new(15).recheck(&merge, usize::MAX, 0).unwrap();
    assert!(recheck.passed() && recheck.half_turn.is_none());
}

#[test]
fn splits_that_nest_can_be_mixed_and_no_unit_counts_twice() {
    let folder = tempdir().unwrap();
    let merged = |shards: &[(usize, usize)]| {
        Merge::open(shards.iter().map(|&(number, parts)| finished(&folder, 14, number, parts)))
            .unwrap()
    };
    let total = Some(all_solutions(14));
    assert_eq!(merged(&[(1, 2), (2, 4), (4, 4)]).total(), total);
    assert_eq!(merged(&[(1, 2), (1, 4), (2, 4), (4, 8), (8, 8)]).total(), total);
    assert_eq!(merged(&[(1, 2), (1, 3), (2, 3), (3, 3), (1, 1)]).total(), total);
    assert_eq!(merged(&[(1, 2), (1, 4), (3, 4)]).missing(), [shard(2, 4), shard(4, 4)]);
    assert_eq!(merged(&[(1, 2), (2, 3), (3, 3)]).total(), None);
}

#[test]
fn more_files_never_take_a_total_away() {
    let folder = tempdir().unwrap();
    let shards = [(1, 6), (3, 6), (5, 6), (2, 2), (3, 4), (6, 6)];
    let files = shards.map(|(number, parts)| finished(&folder, 15, number, parts));
    for len in 4..=6 {
        assert_eq!(Merge::open(&files[..len]).unwrap().total(), Some(all_solutions(15)));
    }
    let without_2_of_2 = Merge::open(files.iter().filter(|&file| file != &files[3])).unwrap();
    assert_eq!(without_2_of_2.missing(), [shard(2, 6), shard(4, 6)]);
    assert_eq!(without_2_of_2.unfinished(), []);
}

#[test]
fn files_that_disagree_are_named() {
    let folder = tempdir().unwrap();
    let file = |number, parts| finished(&folder, 14, number, parts);
    let wrong = forged(&file(1, 2), 3, 8);
    for others in [
        vec![file(1, 2)],
        vec![file(1, 4), file(3, 4)],
        vec![file(2, 2), file(1, 3), file(2, 3), file(3, 3)],
        vec![finished(&folder, 13, 2, 2)],
    ] {
        let error = Merge::open(others.iter().chain([&wrong])).unwrap_err();
        assert!(matches!(error, Error::FilesDisagree { .. }), "{error}");
        for file in others.iter().chain([&wrong]) {
            assert!(error.to_string().contains(file.to_str().unwrap()), "{error}");
        }
    }
}

#[test]
fn a_full_recheck_finds_a_wrong_number_under_a_valid_checksum() {
    let folder = tempdir().unwrap();
    for by in [8, 3] {
        let wrong = forged(&finished(&folder, 14, 2, 2), 5, by);
        let merge = Merge::open([&finished(&folder, 14, 1, 2), &wrong]).unwrap();
        let [none, all] =
            [0, usize::MAX].map(|pieces| Counter::new(14).recheck(&merge, pieces, 1).unwrap());
        assert_eq!(none.passed(), by == 8, "only the check modulo 8 has run");
        let [found] = &all.wrong[..] else { panic!("{all:?}") };
        assert_eq!(
            (found.piece, found.stored - found.recomputed, &found.files[0]),
            (5, by, &wrong)
        );
        assert!(!all.passed() && all.share_of_work == 1.0);
    }
}

#[test]
fn a_recheck_takes_another_backend_and_pieces_that_depend_on_the_seed_alone() {
    let folder = tempdir().unwrap();
    let files = [1, 2].map(|number| finished(&folder, 15, number, 2));
    let recheck = |files: [&PathBuf; 2], seed| {
        Counter::new(15).recheck(&Merge::open(files).unwrap(), 9, seed).unwrap()
    };
    let first = recheck([&files[0], &files[1]], 1);
    assert_eq!(first, recheck([&files[1], &files[0]], 1));
    assert_ne!(first.share_of_work, recheck([&files[0], &files[1]], 2).share_of_work);
    assert_eq!(first.pieces, 9);
    assert_eq!(first.backends == [Backend::default()], Vec::from_iter(backends()).len() == 1);
}

#[test]
fn a_file_that_is_not_this_jobs_is_refused_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let good = fs::read(finished(&folder, 12, 1, 1)).unwrap();
    let mut damaged = good.clone();
    damaged[good.len() / 2] ^= 1;
    for (bytes, cause) in [
        (&damaged[..], "damaged"),
        (&good[..good.len() / 2], "cut off"),
        (&[], "empty"),
        (b"my thesis\n\xff\n", "no checkpoint"),
        (&fs::read(finished(&folder, 11, 1, 1)).unwrap(), "another job: n = 11, not n = 12"),
        (&fs::read(finished(&folder, 12, 1, 2)).unwrap(), "another job: shard 1/2"),
    ] {
        let file = folder.path().join("file");
        fs::write(&file, bytes).unwrap();
        let error = Counter::new(12).checkpoint(&file).count().unwrap_err();
        assert!(
            matches!(&error, Error::Checkpoint { reason, .. } if reason.contains(cause)),
            "{error}"
        );
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
    for place in [folder.path(), &folder.path().join("no/such/folder")] {
        assert!(matches!(
            Counter::new(12).checkpoint(place).count(),
            Err(Error::Checkpoint { .. })
        ));
    }
}

#[test]
fn a_file_that_has_been_through_windows_is_the_same() {
    let folder = tempdir().unwrap();
    let file = finished(&folder, 12, 1, 1);
    let text = format!("\u{feff}{}\r\n", fs::read_to_string(&file).unwrap().replace('\n', "\r\n"));
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        fs::write(&file, bytes).unwrap();
        assert_eq!(Merge::open([&file]).unwrap().total(), Some(all_solutions(12)));
    }
}

#[test]
fn a_file_in_use_is_refused_under_any_name_also_after_a_save() {
    let folder = tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    #[cfg(unix)]
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let refusals = Mutex::new(Vec::new());
    let holder =
        Counter::new(12).checkpoint(&file).checkpoint_every(Duration::ZERO).on_progress(|_| {
            for name in [&file, &link].into_iter().filter(|name| name.exists()) {
                refusals.lock().unwrap().push(Counter::new(12).checkpoint(name).count());
            }
        });
    assert_eq!(holder.count().unwrap(), all_solutions(12));
    let refusals = refusals.lock().unwrap();
    assert!(refusals.len() > 4);
    assert!(
        refusals.iter().all(|end| end
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("another process"))
    );
}

#[test]
#[cfg(unix)]
fn a_link_to_a_file_that_is_not_there_yet_is_followed() {
    let folder = tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("d")).unwrap();
    fs::write(at("usual"), "").unwrap();
    std::os::unix::fs::symlink("d/real", at("link")).unwrap();
    assert_eq!(Counter::new(8).checkpoint(at("link")).count().unwrap(), 92);
    assert!(at("link").is_symlink() && at("d/real.lock").exists());
    assert_eq!(Merge::open([at("d/real")]).unwrap().total(), Some(92));
    let [real, usual] = ["d/real", "usual"].map(|name| at(name).metadata().unwrap().permissions());
    assert_eq!(real, usual);
}

#[test]
fn only_a_finished_checkpoint_is_taken_where_nothing_can_be_written() {
    let folder = tempdir().unwrap();
    let begun = folder.path().join("begun");
    fs::copy(fixture("16-unfinished.checkpoint"), &begun).unwrap();
    let done = folder.path().join("done");
    fs::rename(finished(&folder, 12, 1, 1), &done).unwrap();
    // Permissions do not bind root, but a folder in the lock's place stops anyone.
    for file in [&begun, &done] {
        fs::create_dir(file.with_extension("lock")).unwrap();
    }
    assert_eq!(Counter::new(12).checkpoint(&done).count().unwrap(), all_solutions(12));
    let refusal = Counter::new(16).checkpoint(&begun).count().unwrap_err();
    assert!(refusal.to_string().contains("cannot write beside it"), "{refusal}");
}

#[test]
fn a_resume_removes_the_saves_that_were_cut_short_and_nothing_else() {
    let folder = tempdir().unwrap();
    let begun = fs::read(fixture("16-unfinished.checkpoint")).unwrap();
    let further = fs::read(finished(&folder, 16, 1, 1)).unwrap();
    let another_job = fs::read(fixture("17-unfinished.checkpoint")).unwrap();
    let files: [(&str, &[u8], bool); 9] = [
        ("q", &begun, true),
        (".q.a1B2c3", b"", false),
        (".q.Zz09xY", &begun[..100], false),
        (".q.k3k3k3", &begun, false),
        (".q.AAbb11", &further, false),
        (".q.Notes1", b"my notes", true),
        (".q.Other1", &another_job, true),
        (".q.backup", &begun, true),
        (".q2.a1B2c3", b"", true),
    ];
    for (name, content, _) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    Counter::new(16).checkpoint(folder.path().join("q")).count().unwrap();
    for (name, _, stays) in files {
        assert_eq!(folder.path().join(name).exists(), stays, "{name}");
    }
}

#[test]
fn format_1_still_resumes_merges_and_rechecks() {
    let folder = tempdir().unwrap();
    for n in [16, 17] {
        let file = folder.path().join(n.to_string());
        fs::copy(fixture(&format!("{n}-unfinished.checkpoint")), &file).unwrap();
        assert!(run_until(Counter::new(n).checkpoint(&file), shard(1, 1), 0.0) > 0.2);
        assert_eq!(Counter::new(n).checkpoint(&file).count().unwrap(), all_solutions(n));
    }
    let old = fixture("14-shard-2-of-3.checkpoint");
    let merge =
        Merge::open([old, finished(&folder, 14, 1, 3), finished(&folder, 14, 3, 3)]).unwrap();
    assert_eq!(merge.total(), Some(all_solutions(14)));

    let merge = Merge::open([fixture("28-shard-60-of-1000000.checkpoint")]).unwrap();
    let recheck =
        Counter::new(28).backend(Backend::default()).recheck(&merge, usize::MAX, 0).unwrap();
    assert!(recheck.passed() && recheck.pieces == 56, "{recheck:?}");
}

#[test]
fn format_2_still_resumes_merges_and_rechecks() {
    let folder = tempdir().unwrap();
    for (n, name) in
        [(16, "16-begun-in-format-1"), (17, "17-plan-2-unfinished"), (18, "18-plan-2-unfinished")]
    {
        let file = folder.path().join(name);
        fs::copy(fixture_of_format(2, &format!("{name}.checkpoint")), &file).unwrap();
        assert!(run_until(Counter::new(n).checkpoint(&file), shard(1, 1), 0.0) > 0.1);
        assert_eq!(Counter::new(n).checkpoint(&file).count().unwrap(), all_solutions(n));
    }
    let merge = Merge::open([fixture_of_format(2, "28-shard-1-of-10000.checkpoint")]).unwrap();
    let recheck = Counter::new(28).backend(Backend::default()).recheck(&merge, 8, 0).unwrap();
    assert!(recheck.passed() && merge.files()[0].plan == 2, "{recheck:?}");
}

#[test]
fn a_new_shard_takes_the_plan_of_those_beside_it() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let plan_of = |name| Merge::open([at(name)]).unwrap().files()[0].plan;
    let start = |counter: Counter<'_>, name, shard| {
        let end =
            counter.threads(1).checkpoint(at(name)).time_limit(Duration::ZERO).count_shard(shard);
        end.map_or_else(|error| error.to_string(), |()| "finished".into())
    };
    fs::write(at("notes"), "queenside checkpoint 1\nis the first line").unwrap();
    fs::copy(fixture("28-shard-60-of-1000000.checkpoint"), at("old")).unwrap();
    start(Counter::new(28), "same split", shard(61, 1_000_000));
    start(Counter::new(28), "other split", shard(1, 1000));
    start(Counter::new(22), "other size", shard(1, 1000));
    start(Counter::new(22).plan(1), "whole", shard(1, 1));
    assert_eq!(["same split", "other split", "other size", "whole"].map(plan_of), [1, 1, 2, 1]);

    let refusal = start(Counter::new(22).plan(1), "new", shard(2, 1000));
    assert!(
        refusal.contains("other size beside it has plan 2") && !at("new").exists(),
        "{refusal}"
    );
    assert!(start(Counter::new(22).plan(2), "whole", shard(1, 1)).contains("it has plan 1"));
}

#[test]
fn shards_of_different_plans_are_compared_and_never_added() {
    let folders = [tempdir().unwrap(), tempdir().unwrap()];
    let [first, second] = [1, 2].map(|plan| {
        [1, 2].map(|number| {
            let file = folders[plan - 1].path().join(number.to_string());
            Counter::new(14)
                .plan(plan as u32)
                .checkpoint(&file)
                .count_shard(shard(number, 2))
                .unwrap();
            file
        })
    });
    let total = |files: &[&PathBuf]| Merge::open(files).map(|merge| merge.total());
    let refusal = total(&[&first[0], &second[1]]).unwrap_err().to_string();
    assert!(refusal.contains("different plans"), "{refusal}");
    assert_eq!(total(&[&first[0], &second[0], &second[1]]).unwrap(), Some(all_solutions(14)));
    assert_eq!(total(&[&first[0], &first[1], &second[1]]).unwrap(), Some(all_solutions(14)));
    let wrong = forged(&second[1], 1, 8);
    assert!(matches!(
        total(&[&first[0], &first[1], &second[0], &wrong]),
        Err(Error::FilesDisagree { .. })
    ));
}

#[test]
fn a_checkpoint_says_who_did_its_work_and_how_much_is_left() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("17");
    fs::copy(fixture("17-unfinished.checkpoint"), &file).unwrap();
    let old = Merge::open([&file]).unwrap();
    assert!(old.outlook().time_left.is_none() && old.work().iter().all(|work| work.runs.is_none()));

    for share in [0.7, 0.8] {
        run_until(
            Counter::new(17).backend(Backend::Scalar).threads(1).checkpoint(&file),
            shard(1, 1),
            share,
        );
    }
    let merge = Merge::open([&file, &file]).unwrap();
    let [runs] = &Vec::from_iter(merge.work().into_iter().filter_map(|work| work.runs))[..] else {
        panic!("{:?}", merge.work())
    };
    assert_eq!((runs.build.as_str(), runs.threads), (queenside::count::BUILD, 1));
    assert_eq!(runs.units, merge.files()[0].units_done - old.files()[0].units_done);
    assert!(runs.processor.starts_with(std::env::consts::ARCH));
    assert_eq!(merge.work().len(), old.work().len() + 1);

    let outlook = merge.outlook();
    assert!((0.8..0.85).contains(&outlook.share_done), "{outlook:?}");
    let timed_share = outlook.share_done * runs.units as f64 / merge.files()[0].units_done as f64;
    let at_that_speed = runs.time.as_secs_f64() * (1.0 - outlook.share_done) / timed_share;
    assert!((outlook.time_left.unwrap().as_secs_f64() - at_that_speed).abs() < 1e-6);
}

#[test]
fn work_that_two_splits_have_counts_once_in_the_share_done() {
    let folder = tempdir().unwrap();
    let share = |shards: &[(usize, usize)]| {
        let files = shards.iter().map(|&(number, parts)| finished(&folder, 15, number, parts));
        Merge::open(files).unwrap().outlook().share_done
    };
    let half = share(&[(1, 2)]);
    assert!((0.45..0.55).contains(&half) && (share(&[(1, 2), (1, 4)]) - half).abs() < 1e-9);
    assert!((0.7..0.8).contains(&share(&[(1, 2), (2, 4)])));
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    let folder = tempdir().unwrap();
    let saved = || Counter::new(8).checkpoint(folder.path().join("file"));
    for end in [
        Counter::new(8).count_shard(shard(1, 2)),
        saved().distinct(true).count_shard(shard(1, 2)),
        saved().algorithm(Algorithm::Backtrack).count().map(drop),
        Counter::new(8).algorithm(Algorithm::Tuned).estimate().map(drop),
        Counter::new(8).backend(Backend::Scalar).devices([0]).count().map(drop),
        Counter::new(8).plan(3).count().map(drop),
        saved().symmetric(Turn::Half).count().map(drop),
        Counter::new(8).symmetric(Turn::Half).distinct(true).count().map(drop),
        Merge::open([""; 0]).map(drop),
    ] {
        assert!(matches!(end, Err(Error::Options(_))), "{end:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    for (number, parts) in [(0, 4), (5, 4), (0, 0), (1, 1_000_001)] {
        assert!(matches!(Shard::new(number, parts), Err(Error::NoSuchShard)));
    }
}

#[test]
fn an_estimate_names_its_backend_and_can_be_stopped() {
    for (n, plan) in [(0, 1), (3, 2), (9, 1), (9, 2), (16, 1), (16, 2)] {
        let estimate = Counter::new(n)
            .plan(plan)
            .backend(Backend::Scalar)
            .estimate_shard(shard(1, 2))
            .unwrap();
        assert!(
            estimate.backend() == Backend::Scalar && (n < 9 || estimate.time() > Duration::ZERO)
        );
    }
    let stop = AtomicBool::new(true);
    assert!(matches!(Counter::new(26).threads(1).stop_on(&stop).estimate(), Err(Error::Stopped)));
}
