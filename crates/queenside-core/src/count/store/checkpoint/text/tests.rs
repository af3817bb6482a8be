//! That a checkpoint's text is read as it was written, or refused.

use super::*;

fn example() -> ShardRecord {
    let mut record = ShardRecord::new(ShardUnits {
        n: 12,
        version: Version::Cycles,
        shard: Shard::new(2, 3).unwrap(),
        plan_len: 250,
    });
    record.pieces[..2]
        .copy_from_slice(&[Subtotal { done: 24, sum: 1 << 70 }, Subtotal { done: 5, sum: 0 }]);
    for work in ["scalar", "avx2 units 29 seconds 1.005 threads 2 build 0.1.0+0a on x86_64 A CPU"] {
        record.work.add(parse_work(work).unwrap());
    }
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
        ("checkpoint 2", "checkpoint 3", "later release"),
        ("checkpoint 2", "checkpoint 0", "line 1"),
        ("checkpoint 2", "checkpoint 1", "line 7"),
        ("seconds 1.005", "seconds NaN", "line 7"),
        ("A CPU", "A \x1b[2J CPU", "line 7"),
        ("plan 1", "plan 3", "later release"),
        ("plan 1", "plan 2", "number of pieces"),
        ("n 12", "n 33", "later release"),
        ("shard 2/3", "shard 4/3", "line 5"),
        ("piece 24", "piece 0", "number of pieces"),
        ("units 250", "units 4000000000", "number of pieces"),
        ("\n5 0\n", "\n", "number of pieces"),
        ("\n5 0\n", "\n25 0\n", "line 10"),
        ("\n5 0\n", "\n0 7\n", "line 10"),
        ("\n5 0\n", &format!("\n5 {}\n", u128::MAX), "line 10"),
        (&body[body.find("piece").unwrap()..], "", "line 6"),
    ] {
        let body = body.replace(right, wrong);
        let refusal = read(&format!("{body}sha256 {}\n", hash(body.lines()))).unwrap_err();
        assert!(refusal.contains(cause), "{wrong}: {refusal}");
    }
}

#[test]
fn the_largest_file_is_within_the_limit() {
    let plan = crate::count::plan::Plan::new(MAX_SIZE, Version::Strands);
    let pieces = plan.len() / strand_len(MAX_SIZE) as u64;
    let longest_line = format!("{} {MAX_SUM}\r\n", strand_len(MAX_SIZE)).len() as u64;
    assert!(pieces * longest_line + 1_000_000 < super::super::MAX_BYTES);
    assert!(MAX_SUM.checked_mul(pieces.into()).is_some());
}
