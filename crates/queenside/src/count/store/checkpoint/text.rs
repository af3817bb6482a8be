//! A checkpoint as text. `docs/long-counts.md` describes the format.
//!
//! The last line is a hash of the others, so a file that was damaged or cut off is never believed.
//! It is taken of the lines and not of the bytes, so a file may pass through Windows.

use std::fmt::Write;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::count::plan::{self, MAX_SIZE, Shard, ShardUnits};
use crate::count::schedule::Subtotal;
use crate::count::store::record::{MAX_PIECES, ShardRecord};

const TITLE: &str = "queenside checkpoint";
const FORMAT_VERSION: u32 = 1;
/// Far above any real sum, and low enough that no total of them overflows.
const MAX_SUM: u128 = 1 << 88;

pub fn write(record: &ShardRecord) -> String {
    let ShardRecord { units: ShardUnits { n, shard, plan_len }, piece_len, pieces, backends } =
        record;
    let backends: String = backends.iter().map(|name| format!(" {name}")).collect();
    let mut text = format!(
        "{TITLE} {FORMAT_VERSION}\nn {n}\nplan {}\nunits {plan_len}\nshard {shard}\n\
         piece {piece_len}\nbackends{backends}\n",
        plan::VERSION
    );
    for Subtotal { done, sum } in pieces {
        writeln!(text, "{done} {sum}").expect("a string takes any text");
    }
    let hash = hash(text.lines());
    text + "sha256 " + &hash + "\n"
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
    let first_line = format!("{TITLE} {FORMAT_VERSION}\n");
    let has_checksum = text.split_once("sha256 ").is_some_and(|(_, hash)| hash.len() >= 64);
    first_line.starts_with(text) || (text.starts_with(&first_line) && !has_checksum)
}

/// An error says what is wrong with the text.
pub fn read(text: &str) -> Result<Contents, String> {
    let lines: Vec<_> =
        text.trim().split(['\n', '\r']).map(str::trim_end).filter(|l| !l.is_empty()).collect();
    let Some((last, lines @ [title, ..])) = lines.split_last() else {
        let is_a_start = format!("{TITLE} {FORMAT_VERSION}").starts_with(text.trim());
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
    let field = |line: usize, name: &str| {
        let value = lines.get(line).and_then(|text| text.strip_prefix(name));
        value.map(str::trim).ok_or_else(|| invalid(line))
    };
    let number = |line, name| field(line, name).and_then(|text| parsed::<u32>(text, line));
    if number(0, TITLE)? != FORMAT_VERSION {
        return Err(invalid(0));
    }
    let n = number(1, "n ")? as usize;
    let plan = number(2, "plan ")?;
    let plan_len = number(3, "units ")?.into();
    if plan != plan::VERSION || n > MAX_SIZE {
        return Err(format!("plan {plan} for n = {n} needs a later release of Queenside"));
    }
    let (i, k) = field(4, "shard ")?.split_once('/').ok_or_else(|| invalid(4))?;
    let shard = Shard::new(parsed(i, 4)?, parsed(k, 4)?).map_err(|_| invalid(4))?;
    let units = ShardUnits { n, shard, plan_len };
    let piece_len = u64::from(number(5, "piece ")?);
    let backends = field(6, "backends")?.split_whitespace().map(String::from).collect();
    let mut record = ShardRecord { units, piece_len, pieces: Vec::new(), backends };

    const HEADER: usize = 7;
    let pieces = (lines.len() - HEADER) as u64;
    if piece_len == 0 || pieces != units.len().div_ceil(piece_len) || pieces > MAX_PIECES {
        return Err("it has the wrong number of pieces".into());
    }
    for (line, text) in lines.iter().enumerate().skip(HEADER) {
        let (done, sum) = text.split_once(' ').ok_or_else(|| invalid(line))?;
        let piece = Subtotal { done: parsed(done, line)?, sum: parsed(sum, line)? };
        let most = if piece.done == 0 { 0 } else { MAX_SUM };
        if piece.done > record.units_of(line - HEADER).count() as u64 || piece.sum > most {
            return Err(invalid(line));
        }
        record.pieces.push(piece);
    }
    Ok(record)
}

fn parsed<T: FromStr>(text: &str, line: usize) -> Result<T, String> {
    text.parse().map_err(|_| invalid(line))
}

fn invalid(line: usize) -> String {
    format!("line {} is not valid", line + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> ShardRecord {
        let mut record =
            ShardRecord::new(ShardUnits { n: 12, shard: Shard::new(2, 3).unwrap(), plan_len: 250 });
        record.pieces[..2]
            .copy_from_slice(&[Subtotal { done: 24, sum: 1 << 70 }, Subtotal { done: 5, sum: 0 }]);
        record.backends.extend(["scalar".into(), "avx2".into()]);
        record
    }

    #[test]
    fn every_changed_byte_and_every_truncation_is_refused_or_harmless() {
        let bytes = write(&example()).into_bytes();
        let check = |bytes: &[u8]| match read(&String::from_utf8_lossy(bytes)) {
            Ok(Contents { record, .. }) => assert_eq!(record, example()),
            Err(cause) => assert!(!cause.is_empty()),
        };
        assert!(read(str::from_utf8(&bytes).unwrap()).is_ok());
        for at in 0..bytes.len() {
            check(&bytes[..at]);
            for byte in 0..=u8::MAX {
                check(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
            }
        }
    }

    #[test]
    fn line_ends_do_not_matter() {
        for end in ["\r\n", "\r", " \n\n"] {
            assert_eq!(read(&write(&example()).replace('\n', end)).unwrap().record, example());
        }
    }

    #[test]
    fn nonsense_under_a_valid_checksum_is_refused() {
        let text = write(&example());
        let body = &text[..text.find("sha256").unwrap()];
        for (right, wrong, cause) in [
            ("checkpoint 1", "checkpoint 2", "later release"),
            ("checkpoint 1", "checkpoint 0", "line 1"),
            ("plan 1", "plan 2", "later release"),
            ("n 12", "n 33", "later release"),
            ("shard 2/3", "shard 4/3", "line 5"),
            ("piece 24", "piece 0", "number of pieces"),
            ("units 250", "units 4000000000", "number of pieces"),
            ("\n5 0\n", "\n", "number of pieces"),
            ("\n5 0\n", "\n25 0\n", "line 9"),
            ("\n5 0\n", "\n0 7\n", "line 9"),
            ("\n5 0\n", &format!("\n5 {}\n", u128::MAX), "line 9"),
            (&body[body.find("piece").unwrap()..], "", "line 6"),
        ] {
            let body = body.replace(right, wrong);
            let refusal = read(&format!("{body}sha256 {}\n", hash(body.lines()))).unwrap_err();
            assert!(refusal.contains(cause), "{wrong}: {refusal}");
        }
    }

    #[test]
    fn the_largest_file_is_under_16_mb() {
        let mut record =
            ShardRecord::new(ShardUnits { n: 32, shard: Shard::WHOLE, plan_len: 160_000_000 });
        record.pieces.fill(Subtotal { done: record.piece_len, sum: MAX_SUM });
        assert_eq!(record.pieces.len() as u64, MAX_PIECES);
        assert!((write(&record).len() as u64) < super::super::MAX_BYTES);
    }
}
