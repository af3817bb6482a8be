//! A checkpoint as text. `docs/long-counts.md` describes the format.
//!
//! The last line is a hash of the others, so a file that was damaged or cut off is never believed.
//! It is taken of the lines and not of the bytes, so a file may pass through Windows.

use std::fmt::Write;
use std::str::FromStr;
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::count::plan::{MAX_SIZE, Shard, ShardUnits, Version, strand_len};
use crate::count::schedule::Subtotal;
use crate::count::store::record::ShardRecord;
use crate::count::store::work::{Runs, Work, WorkLog};

const TITLE: &str = "queenside checkpoint";
/// Format 1 has one line `backends`, where format 2 has a line `work` for each kind of run.
const FORMAT_VERSION: u32 = 2;
/// The lines before those.
const HEADER: usize = 6;
/// Far above any real sum, and low enough that no total of them overflows.
const MAX_SUM: u128 = 1 << 88;

pub fn write(record: &ShardRecord) -> String {
    let ShardRecord { units: ShardUnits { n, version, shard, plan_len }, piece_len, pieces, work } =
        record;
    let plan = version.number();
    let mut text = format!(
        "{TITLE} {FORMAT_VERSION}\nn {n}\nplan {plan}\nunits {plan_len}\nshard {shard}\npiece {piece_len}\n"
    );
    text.extend(work.iter().map(work_line));
    for Subtotal { done, sum } in pieces {
        writeln!(text, "{done} {sum}").expect("a string takes any text");
    }
    let hash = hash(text.lines());
    text + "sha256 " + &hash + "\n"
}

fn work_line(Work { backend, runs }: &Work) -> String {
    let Some(Runs { build, processor, threads, units, time }) = runs else {
        return format!("work {backend}\n");
    };
    let seconds = time.as_secs_f64();
    format!(
        "work {backend} units {units} seconds {seconds:.3} threads {threads} build {build} on {processor}\n"
    )
}

fn hash<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let hash = lines.fold(Sha256::new(), |hash, line| hash.chain_update(line).chain_update("\n"));
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[derive(Debug)]
pub struct Contents {
    pub record: ShardRecord,
    /// The hash on the last line.
    pub checksum: String,
}

/// Whether the text, which [`read`] has refused, is only the start of a checkpoint.
pub fn is_cut_off(text: &str) -> bool {
    let has_checksum = text.split_once("sha256 ").is_some_and(|(_, hash)| hash.len() >= 64);
    let mut first_lines = (1..=FORMAT_VERSION).map(|version| format!("{TITLE} {version}\n"));
    first_lines.any(|line| line.starts_with(text) || (text.starts_with(&line) && !has_checksum))
}

/// Whether a file that starts with this text is worth reading on.
pub fn has_title(start: &str) -> bool {
    start.trim_start().starts_with(TITLE)
}

/// Whose units a checkpoint has, from its first lines alone. Nothing is checked against the checksum.
pub fn units_by_header(start: &str) -> Option<ShardUnits> {
    parse_header(&lines_of(start)).ok().map(|(_, units)| units)
}

fn lines_of(text: &str) -> Vec<&str> {
    text.trim().split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

/// An error says what is wrong with the text.
pub fn read(text: &str) -> Result<Contents, String> {
    let lines = lines_of(text);
    let Some((last, lines @ [title, ..])) = lines.split_last() else {
        let is_a_start = is_cut_off(text.trim());
        return Err(if is_a_start { "it is empty or cut off" } else { NO_CHECKPOINT }.into());
    };
    let version = title.strip_prefix(TITLE).ok_or(NO_CHECKPOINT)?.trim();
    if version.parse().is_ok_and(|version: u32| version > FORMAT_VERSION) {
        return Err(format!("its format, version {version}, needs a later release of Queenside"));
    }
    let stored = last
        .strip_prefix("sha256 ")
        .ok_or("it is cut off or damaged: it does not end with its checksum")?;
    if stored != hash(lines.iter().copied()) {
        return Err("it is damaged or cut off: its checksum does not match".into());
    }
    Ok(Contents { record: parse(lines)?, checksum: stored.into() })
}

const NO_CHECKPOINT: &str = "it is no checkpoint of Queenside, or its first line is damaged";

/// The checksum has matched, but anyone can compute one, so every number is still checked.
fn parse(lines: &[&str]) -> Result<ShardRecord, String> {
    let (format, units) = parse_header(lines)?;
    let piece_len = u64::from(number(lines, 5, "piece ")?);
    let mut record = ShardRecord { units, piece_len, pieces: Vec::new(), work: WorkLog::default() };
    let mut first_piece = HEADER;
    if format == 1 {
        for backend in field(lines, HEADER, "backends")?.split_whitespace() {
            record.work.add(parse_work(backend).ok_or_else(|| invalid(HEADER))?);
        }
        first_piece += 1;
    } else {
        while let Ok(work) = field(lines, first_piece, "work ") {
            record.work.add(parse_work(work).ok_or_else(|| invalid(first_piece))?);
            first_piece += 1;
        }
    }

    let fits_plan = units.version == Version::Cycles || piece_len == strand_len(units.n) as u64;
    if piece_len == 0
        || !fits_plan
        || (lines.len() - first_piece) as u64 != units.len().div_ceil(piece_len)
    {
        return Err("it has the wrong number of pieces".into());
    }
    for (line, text) in lines.iter().enumerate().skip(first_piece) {
        let (done, sum) = text.split_once(' ').ok_or_else(|| invalid(line))?;
        let piece = Subtotal { done: parsed(done, line)?, sum: parsed(sum, line)? };
        let most = if piece.done == 0 { 0 } else { MAX_SUM };
        if piece.done > record.units_of(line - first_piece).count() as u64 || piece.sum > most {
            return Err(invalid(line));
        }
        record.pieces.push(piece);
    }
    Ok(record)
}

/// The format's version, and whose units the file has.
fn parse_header(lines: &[&str]) -> Result<(u32, ShardUnits), String> {
    let format = number(lines, 0, TITLE)?;
    if !(1..=FORMAT_VERSION).contains(&format) {
        return Err(invalid(0));
    }
    let n = number(lines, 1, "n ")? as usize;
    let plan = number(lines, 2, "plan ")?;
    let plan_len = number(lines, 3, "units ")?.into();
    let (Ok(version), ..=MAX_SIZE) = (Version::from_number(plan), n) else {
        return Err(format!("plan {plan} for n = {n} needs a later release of Queenside"));
    };
    let (i, k) = field(lines, 4, "shard ")?.split_once('/').ok_or_else(|| invalid(4))?;
    let shard = Shard::new(parsed(i, 4)?, parsed(k, 4)?).map_err(|_| invalid(4))?;
    Ok((format, ShardUnits { n, version, shard, plan_len }))
}

/// What [`work_line`] writes after its first word.
fn parse_work(text: &str) -> Option<Work> {
    if !text.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') {
        return None;
    }
    let (backend, runs) = match Vec::from_iter(text.splitn(11, ' '))[..] {
        [backend] => (backend, None),
        [
            backend,
            "units",
            units,
            "seconds",
            seconds,
            "threads",
            threads,
            "build",
            build,
            "on",
            processor,
        ] => {
            let milliseconds =
                seconds.parse::<f64>().ok().filter(|seconds| (0.0..1e12).contains(seconds))? * 1e3;
            let runs = Runs {
                build: build.into(),
                processor: processor.into(),
                threads: threads.parse().ok()?,
                units: units.parse().ok()?,
                time: Duration::from_millis(milliseconds.round() as u64),
            };
            (backend, Some(runs))
        }
        _ => return None,
    };
    Some(Work { backend: backend.into(), runs })
}

/// What follows the name with which this line starts.
fn field<'a>(lines: &[&'a str], line: usize, name: &str) -> Result<&'a str, String> {
    let value = lines.get(line).and_then(|text| text.strip_prefix(name));
    value.map(str::trim).ok_or_else(|| invalid(line))
}

fn number(lines: &[&str], line: usize, name: &str) -> Result<u32, String> {
    parsed(field(lines, line, name)?, line)
}

fn parsed<T: FromStr>(text: &str, line: usize) -> Result<T, String> {
    text.parse().map_err(|_| invalid(line))
}

fn invalid(line: usize) -> String {
    format!("line {} is not valid", line + 1)
}

#[cfg(test)]
mod tests;
