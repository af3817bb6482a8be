//! What the written scripts ask of Slurm. `.ci/slurm` runs them on a real one.
#![cfg(unix)]

mod common;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use common::{queenside, run_in};
use tempfile::tempdir;

const HOSTILE: &str = "it's \"$(touch oops)\" `touch oops` $HOME; *";

/// Submits to a Slurm that only takes notes, and returns the arguments of each `sbatch`.
fn submit(folder: &Path, config: &str) -> Vec<Vec<String>> {
    let tools = tempdir().unwrap();
    let sbatch = r#"printf '%s\n' "$@" '' >>"$NOTES"; echo "$(grep -c '^$' "$NOTES");cluster""#;
    for (name, text) in [("sbatch", sbatch), ("scontrol", r#"echo "$CONFIG""#), ("squeue", "")] {
        fs::write(tools.path().join(name), format!("#!/bin/sh\n{text}\n")).unwrap();
        fs::set_permissions(tools.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let (notes, path) = (
        tools.path().join("notes"),
        format!("{}:{}", tools.path().display(), std::env::var("PATH").unwrap()),
    );
    let mut script = Command::new("bash");
    let end = script
        .arg(folder.join("submit.sh"))
        .env("PATH", path)
        .env("NOTES", &notes)
        .env("CONFIG", config)
        .output()
        .unwrap();
    assert!(end.status.success(), "{end:?}");
    let notes = fs::read_to_string(notes).unwrap();
    notes.split_terminator("\n\n").map(|call| call.lines().map(String::from).collect()).collect()
}

fn has(call: &[String], words: &[&str]) -> bool {
    call.windows(words.len()).any(|some| some == words)
}

// One test, since a script cannot be run while another thread's child holds it open for writing.
#[test]
fn only_missing_shards_are_submitted_in_arrays_that_fit_and_text_stays_text() {
    let home = tempdir().unwrap();
    let folder = home.path().join(HOSTILE);
    let mut write =
        queenside("slurm 14 --shards 7 --threads 4 --time 2:00:00 --gpus h100:2 --output");
    write.arg(&folder).args(["--partition", HOSTILE, "--", "--comment", HOSTILE]);
    assert!(write.output().unwrap().status.success());

    let calls = submit(&folder, "MaxArraySize            = 5");
    let [first, second, merge] = &calls[..] else { panic!("{calls:?}") };
    assert!(has(first, &["--array=0-4", "task.sh", "1", "2", "3", "4", "5"]));
    assert!(has(second, &["--array=0-1", "task.sh", "6", "7"]));
    assert!(has(merge, &["--dependency=afterany:1:2", "merge.sh"]));
    for call in &calls {
        assert!(
            has(call, &[&format!("--partition={HOSTILE}"), "--time=2:00:00"])
                && has(call, &["--comment", HOSTILE])
        );
        let for_tasks =
            ["--requeue", "--signal=B:USR1@90", "--cpus-per-task=4", "--gres=gpu:h100:2"];
        assert_eq!(has(call, &for_tasks), call != merge);
    }
    assert!(!folder.join("oops").exists());

    for shard in [1, 2, 4, 7] {
        run_in(
            &folder,
            &format!("count 14 --shard {shard}/7 --checkpoint shards/{shard}.checkpoint"),
        );
    }
    let calls =
        submit(&folder, "MaxArraySize = 1001\nSchedulerParameters = bf_continue,max_array_tasks=2");
    assert!(
        has(&calls[0], &["--array=0-1", "task.sh", "3", "5"])
            && has(&calls[1], &["--array=0-0", "task.sh", "6"])
    );

    let (code, _, error) = run_in(&folder, "slurm 14 --shards 8 --output .");
    assert!(code == Some(2) && error.contains("another job"), "{error}");
    assert_eq!(run_in(&folder, "slurm 14 --shards 7 --output .").0, Some(0));
}
