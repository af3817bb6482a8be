//! How much more memory this process may take.
//!
//! | Limit | Is set by | Is read from |
//! |---|---|---|
//! | The machine's free memory | | The system |
//! | A control group's | A container, systemd or Slurm | `/sys/fs/cgroup` |
//! | A Slurm job's, which may be enforced by polling alone | `--mem`, `--mem-per-cpu`, `--mem-per-gpu` | The environment |
//! | Address space | `ulimit -v`, `ulimit -d` | `/proc/self` |
//!
//! A limit that cannot be read is taken not to exist, so that it never refuses a count that fits.

use std::path::Path;
use std::{env, fs};

/// The least of the limits on memory that is written to, in bytes.
pub fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A system that does not say gives 0.
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = free_in_control_groups(&read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"));
    let job = allotted_by_slurm(|name| env::var(name).ok());
    [machine, groups, job].into_iter().flatten().min()
}

/// The least of the limits that count all memory that is reserved, in bytes.
pub fn free_addresses() -> Option<u64> {
    let limits = read("/proc/self/limits");
    let status = read("/proc/self/status");
    let free = |(limit, in_use)| {
        let in_use = number_after(&status, in_use)? * 1024;
        Some(number_after(&limits, limit)?.saturating_sub(in_use))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(free)
        .min()
}

/// `membership` has a line `ID:CONTROLLERS:PATH` for each hierarchy that the process is in. Version 2
/// of control groups names no controllers.
fn free_in_control_groups(membership: &str, root: &Path) -> Option<u64> {
    let mut free = Vec::new();
    for line in membership.lines() {
        let [_, controllers, path] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let (hierarchy, limit_file, in_use_key) = if controllers.is_empty() {
            (root.to_owned(), "memory.max", "anon ")
        } else if controllers.split(',').any(|controller| controller == "memory") {
            (root.join(controllers), "memory.limit_in_bytes", "total_rss ")
        } else {
            continue;
        };
        // Every group above ours binds us too: Slurm limits the job, and puts a task further down.
        // A container may see only its own group, as the root, and the walk ends there as well.
        for group in Path::new(path.trim_start_matches('/')).ancestors() {
            let folder = hierarchy.join(group);
            if let Ok(limit) = read(folder.join(limit_file)).trim().parse::<u64>() {
                // Cached files are left out, since the system drops them when memory runs short.
                let in_use = number_after(&read(folder.join("memory.stat")), in_use_key);
                free.push(limit.saturating_sub(in_use.unwrap_or(0)));
            }
        }
    }
    free.into_iter().min()
}

/// What the job has on this node. Slurm writes mebibytes, and 0 for all that there is.
fn allotted_by_slurm(variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number = |name| variable(name)?.parse::<u64>().ok().filter(|&number| number > 0);
    let times = |each, count: Option<u64>| number(each)?.checked_mul(count?);
    let cpus = number("SLURM_CPUS_ON_NODE").or_else(|| number("SLURM_CPUS_PER_TASK"));
    let mebibytes = number("SLURM_MEM_PER_NODE")
        .or_else(|| times("SLURM_MEM_PER_CPU", cpus))
        .or_else(|| times("SLURM_MEM_PER_GPU", number("SLURM_GPUS_ON_NODE")))?;
    mebibytes.checked_mul(1 << 20)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number after `key`, on the line that starts with it. `None` for a word such as `unlimited`.
fn number_after(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_counts_in_both_versions() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("memory.max", "9000\n"),
            ("slurm/job_7/memory.max", "5000\n"),
            ("slurm/job_7/memory.stat", "anon 1000\nfile 3000\nanon_thp 0\n"),
            ("slurm/job_7/step_0/memory.max", "max\n"),
            ("slurm/job_8/memory.max", "10\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/slurm/job_7/memory.limit_in_bytes", "700\n"),
            ("memory/slurm/job_7/memory.stat", "rss 1\ntotal_rss 100\ntotal_rss_huge 0\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let free = |membership| free_in_control_groups(membership, root.path());
        assert_eq!(free("0::/slurm/job_7/step_0\n"), Some(4000));
        assert_eq!(free("0::/a/path/on/the/host\n"), Some(9000));
        assert_eq!(free("5:cpu,cpuacct:/slurm/job_8\n4:memory:/slurm/job_7/step_0\n"), Some(600));
        assert_eq!(free(""), None);
    }

    #[test]
    fn slurm_allots_memory_by_the_node_the_cpu_or_the_card() {
        let allotted = |job: &str| {
            let variable = |name: &str| {
                let mut words = job.split(' ').filter_map(|word| word.split_once('='));
                words.find(|(key, _)| name == format!("SLURM_{key}")).map(|(_, value)| value.into())
            };
            allotted_by_slurm(variable).map(|bytes| bytes >> 20)
        };
        assert_eq!(allotted("MEM_PER_NODE=900 CPUS_ON_NODE=4"), Some(900));
        assert_eq!(allotted("MEM_PER_CPU=200 CPUS_ON_NODE=4 CPUS_PER_TASK=3"), Some(800));
        assert_eq!(allotted("MEM_PER_CPU=200 CPUS_PER_TASK=3"), Some(600));
        assert_eq!(allotted("MEM_PER_GPU=500 GPUS_ON_NODE=2"), Some(1000));
        assert_eq!(allotted("MEM_PER_NODE=0"), None);
        assert_eq!(allotted("MEM_PER_CPU=200"), None);
    }
}
