//! `queenside slurm`: scripts for a job array and a merge job. Slurm does the scheduling.
//!
//! Each script is a few quoted settings and then a fixed text, so no user's text is ever code.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use clap::ValueEnum;
use queenside::{Counter, Shard};

use crate::exit::{self, Exit};
use crate::options::{self, BackendName};
use crate::{file, number};

const EXAMPLES: &str = "\
Examples:
  queenside slurm 26 --shards 200 --threads 32 --time 4:00:00 --output q26 && q26/submit.sh
  queenside slurm 27 --shards 64 --gpus 1 --partition gpu -- --account=maths";

/// How long before its time limit a task is told to save, at most.
const WARNING_SECONDS: u64 = 90;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The size of the board, up to 32
    #[arg(value_name = "N", value_parser = number::whole, allow_negative_numbers = true)]
    n: usize,

    /// How many tasks to split the count into
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    shards: usize,

    /// The folder for the scripts, checkpoints and logs, which all nodes must see [default: queenside-N]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// The backend of the tasks [default: gpu with --gpus, otherwise auto]
    #[arg(long, value_enum, ignore_case = true)]
    backend: Option<BackendName>,

    /// The cores of each task [default: Slurm's]
    #[arg(long, value_name = "T", value_parser = options::thread_count, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// The cards of each task, as a number or TYPE:NUMBER [default: 1 for the backend gpu]
    #[arg(long, value_name = "G", value_parser = gpus)]
    gpus: Option<String>,

    /// The partition
    #[arg(long)]
    partition: Option<String>,

    /// The time limit of a task, as sbatch takes it; a task saves and requeues shortly before it
    #[arg(long, value_parser = time_limit)]
    time: Option<TimeLimit>,

    /// The queenside command on the nodes [default: this one]
    #[arg(long, value_name = "PATH")]
    program: Option<String>,

    /// Further options for sbatch, for the tasks and the merge job
    #[arg(last = true, value_name = "SBATCH_ARGS")]
    sbatch: Vec<String>,
}

#[derive(Clone)]
struct TimeLimit {
    text: String,
    /// 0 means none.
    seconds: u64,
}

fn time_limit(text: &str) -> Result<TimeLimit, &'static str> {
    const FORMS: &str = "expected MINUTES, MM:SS, HH:MM:SS, DAYS-HH, DAYS-HH:MM or DAYS-HH:MM:SS";
    if ["infinite", "unlimited"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
        return Ok(TimeLimit { text: text.into(), seconds: 0 });
    }
    let (days, clock) =
        text.split_once('-').map_or((None, text), |(days, clock)| (Some(days), clock));
    let fields: Vec<_> = days.into_iter().chain(clock.split(':')).collect();
    let units: &[u64] = match (days, fields.len()) {
        (Some(_), ..=4) => &[86_400, 3600, 60, 1],
        (None, ..=2) => &[60, 1],
        (None, 3) => &[3600, 60, 1],
        _ => return Err(FORMS),
    };
    let seconds = fields
        .iter()
        .zip(units)
        .map(|(field, unit)| field.parse().map(|value: u32| u64::from(value) * unit));
    Ok(TimeLimit { text: text.into(), seconds: seconds.sum::<Result<_, _>>().map_err(|_| FORMS)? })
}

fn gpus(text: &str) -> Result<String, &'static str> {
    let count = text.rsplit(':').next().and_then(|count| count.parse::<u16>().ok());
    count
        .filter(|&count| count > 0)
        .map(|_| text.into())
        .ok_or("expected a number from 1, or TYPE:NUMBER")
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let &Args { n, shards, .. } = args;
    Counter::new(n).check()?;
    ensure!(Shard::new(1, shards).is_ok(), "--shards goes from 1 to 1,000,000");
    let backend = args.backend.unwrap_or(if args.gpus.is_some() {
        BackendName::Gpu
    } else {
        BackendName::Auto
    });
    let gpus = match (backend, args.gpus.as_deref()) {
        (BackendName::Gpu, gpus) => gpus.or(Some("1")),
        (BackendName::Auto, gpus) | (_, gpus @ None) => gpus,
        _ => bail!("--gpus needs the backend `gpu` or `auto`"),
    };
    let [task_options, merge_options] = args.sbatch_options(gpus);
    let backend = backend.to_possible_value().expect("no value is skipped");

    let title = format!(
        "#!/usr/bin/env bash\n# Written by `queenside slurm` for n = {n} in {shards} shards.\n"
    );
    let start = format!("{title}queenside={}\nn={n}\n", quoted(&[args.program()?])?);
    let options = format!(
        "task_options=({})\nmerge_options=({})\n",
        quoted(&task_options)?,
        quoted(&merge_options)?
    );
    let scripts = [
        ("submit.sh", format!("{start}shards={shards}\n{options}{}", include_str!("submit.sh"))),
        (
            "task.sh",
            format!(
                "{start}shards={shards}\nbackend={}\n{}",
                backend.get_name(),
                include_str!("task.sh")
            ),
        ),
        ("merge.sh", format!("{start}{}", include_str!("merge.sh"))),
    ];

    let folder = args.output.clone().unwrap_or_else(|| format!("queenside-{n}").into());
    for path in scripts.iter().map(|(name, _)| folder.join(name)) {
        let is_foreign = fs::read(&path).is_ok_and(|old| !old.starts_with(title.as_bytes()));
        ensure!(!is_foreign, "{} is from another job; choose another --output", path.display());
    }
    fs::create_dir_all(&folder)
        .map_err(|error| anyhow!("cannot make {}: {error}", folder.display()))?;
    scripts.iter().try_for_each(|(name, text)| write_script(&folder.join(name), text))?;
    let submit = Path::new(".").join(&folder).join("submit.sh");
    exit::say(format_args!(
        "To start the count, or to go on with it: {}",
        quoted(&[submit.to_string_lossy().into()])?
    ));
    Ok(Exit::Done)
}

impl Args {
    /// For the tasks, and for the merge job.
    fn sbatch_options(&self, gpus: Option<&str>) -> [Vec<String>; 2] {
        let limit = self.time.as_ref().map(|time| time.seconds).filter(|&seconds| seconds > 0);
        // A task must get some work done between its start and the warning.
        let warning =
            limit.map_or(WARNING_SECONDS, |seconds| (seconds.max(60) / 6).min(WARNING_SECONDS));
        let shared = [
            Some("--nodes=1".into()),
            Some("--ntasks=1".into()),
            self.partition.as_ref().map(|partition| format!("--partition={partition}")),
            self.time.as_ref().map(|time| format!("--time={}", time.text)),
        ];
        let own = [
            Some("--requeue".into()),
            Some(format!("--signal=B:USR1@{warning}")),
            self.threads.map(|threads| format!("--cpus-per-task={threads}")),
            gpus.map(|gpus| format!("--gres=gpu:{gpus}")),
        ];
        [&own[..], &[]]
            .map(|own| shared.iter().chain(own).flatten().chain(&self.sbatch).cloned().collect())
    }

    fn program(&self) -> anyhow::Result<String> {
        let path = match &self.program {
            Some(name) if !name.contains('/') => return Ok(name.clone()),
            Some(path) => std::path::absolute(path),
            None => std::env::current_exe(),
        };
        let path = path
            .map_err(|error| anyhow!("cannot find the command: {error}; name it with --program"))?;
        // Under the wheel's entry point, this process is Python, and the command is on the PATH.
        let is_python = path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("python"));
        let text =
            if is_python && self.program.is_none() { Some("queenside") } else { path.to_str() };
        text.map(String::from)
            .ok_or_else(|| anyhow!("the command's path is not UTF-8; name another with --program"))
    }
}

fn quoted(words: &[String]) -> anyhow::Result<String> {
    Ok(shlex::try_join(words.iter().map(String::as_str))?)
}

fn write_script(path: &Path, text: &str) -> anyhow::Result<()> {
    file::write(path, text)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| anyhow!("cannot make {} executable: {error}", path.display()))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_limits_are_read_as_sbatch_reads_them() {
        let seconds = |text| time_limit(text).ok().map(|limit| limit.seconds);
        let forms = ["90", "2:30", "4:00:05", "1-2", "1-0:30", "2-0:0:1", "UNLIMITED"];
        assert_eq!(forms.map(seconds), [5400, 150, 14_405, 93_600, 88_200, 172_801, 0].map(Some));
        assert_eq!(["", "4h", "1:2:3:4", "1-1:2:3:4", "-5", "1-"].map(seconds), [None; 6]);
    }
}
