//! `queenside verify`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use queenside::{Audit, Checklist, Instance, Purpose, Verdict};
use serde_json::json;

use crate::boards::Reading;
use crate::exit::{self, Exit, plural};
use crate::signals;

const EXAMPLES: &str = "\
Examples:
  echo '1 3 0 2' | queenside verify
  queenside verify --all --size 8 class/*.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Boards in any format [default: standard input, which is also `-`]
    files: Vec<PathBuf>,

    /// Pass only a file that has every solution of its size once, in any order
    #[arg(long, conflicts_with = "instance")]
    all: bool,

    /// Each board must also have this file's queens, and keep off its blocked squares
    #[arg(long, value_name = "FILE")]
    instance: Option<PathBuf>,

    /// Print a line of JSON for each board
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    ensure!(args.reading.size != Some(0), "the empty board of n = 0 cannot be told from no board");
    let instance = args.reading.instance(args.instance.as_deref())?;
    let mut verifier = Verifier { args, instance, out: BufWriter::new(io::stdout().lock()) };

    let paths = args
        .files
        .iter()
        .map(|path| Some(path.as_path()))
        .chain(args.files.is_empty().then_some(None));
    let mut worst = Exit::Done;
    for path in paths {
        let passed = verifier.check_file(path);
        verifier.out.flush()?;
        // One bad file does not keep a teacher from the verdicts on the rest.
        worst = worst.max(match passed {
            Ok(true) => Exit::Done,
            Ok(false) => Exit::No,
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => exit::fail(&error),
        });
    }
    Ok(worst)
}

struct Verifier<'a, W> {
    args: &'a Args,
    instance: Option<Instance>,
    out: W,
}

impl<W: Write> Verifier<'_, W> {
    fn check_file(&mut self, path: Option<&Path>) -> anyhow::Result<bool> {
        let mut reading = self.args.reading;
        reading.size = reading.size.or(self.instance.as_ref().map(Instance::size));
        let mut boards = reading.open(path, Purpose::Verify)?;
        let mut size = reading.size;
        let mut checklist = size.filter(|_| self.args.all).map(Checklist::new).transpose()?;
        let (mut count, mut bad) = (0, 0);
        while let Some((line, board)) = boards.next()? {
            if self.args.all && size.is_none() {
                size = Some(board.size());
                checklist =
                    Some(Checklist::new(board.size()).with_context(|| boards.name.clone())?);
            }
            let verdict = self
                .instance
                .as_ref()
                .map_or_else(|| board.verify(), |given| board.verify_against(given))?;
            let wrong_size = size.filter(|&size| size != board.size() && self.instance.is_none());
            let wrong_size =
                wrong_size.map(|size| format!("its size is {}, not {size}", board.size()));
            let faults: Vec<_> = wrong_size
                .into_iter()
                .chain(verdict.faults().iter().map(ToString::to_string))
                .collect();
            self.print(&boards.name, line, &board, &verdict, &faults)?;
            if let Some(checklist) = checklist.as_mut().filter(|_| faults.is_empty()) {
                board.to_solution().inspect(|solution| checklist.add(solution, line));
            }
            (count, bad) = (count + 1, bad + u128::from(!faults.is_empty()));
        }
        if count == 0 && checklist.is_none() {
            return Err(boards.none_found());
        }
        let audit = checklist.map(Checklist::finish).transpose()?;
        self.out.flush()?;
        audit.iter().for_each(|audit| name_gaps(&boards.name, audit));
        let passed = bad == 0 && audit.as_ref().is_none_or(Audit::is_complete);
        let verdict = if passed { "ok" } else { "FAILED" };
        let listed = audit.as_ref().map_or(String::new(), describe);
        exit::say(format_args!(
            "{}: {verdict}: {}, {bad} wrong{listed}",
            boards.name,
            plural(count, "board")
        ));
        Ok(passed)
    }

    fn print(
        &mut self,
        file: &str,
        line: usize,
        board: &Instance,
        verdict: &Verdict,
        faults: &[String],
    ) -> io::Result<()> {
        let (out, pairs) = (&mut self.out, verdict.attacking_pairs());
        if self.args.json {
            let (file, n, valid, faults) =
                (json!(file), board.size(), faults.is_empty(), json!(faults));
            writeln!(
                out,
                r#"{{"file":{file},"line":{line},"n":{n},"valid":{valid},"attacking_pairs":"{pairs}","faults":{faults}}}"#
            )
        } else if !faults.is_empty() {
            writeln!(out, "{file}:{line}: not a solution; {}", plural(pairs, "attacking pair"))?;
            faults.iter().try_for_each(|fault| writeln!(out, "  {fault}"))
        } else if !self.args.all {
            writeln!(out, "{file}:{line}: a solution for n = {}", board.size())
        } else {
            Ok(())
        }
    }
}

fn name_gaps(file: &str, audit: &Audit) {
    for (first, again) in audit.repeated() {
        exit::say(format_args!("{file}:{again}: repeated: the same board as on line {first}"));
    }
    for solution in audit.missing() {
        let columns: Vec<_> = solution.columns().iter().map(u32::to_string).collect();
        exit::say(format_args!("{file}: missing: {}", columns.join(" ")));
    }
}

fn describe(audit: &Audit) -> String {
    let missing = audit
        .missing_count()
        .map_or(format!("{} or more", audit.missing().len()), |count| count.to_string());
    format!(", {missing} missing, {} repeated", audit.repeated_count())
}
