//! A job's time limit, in the forms that `sbatch --time` takes.

/// How long before its time limit a task is told to save, at most.
const WARNING_SECONDS: u64 = 90;

#[derive(Clone)]
pub struct TimeLimit {
    pub text: String,
    /// 0 means none.
    seconds: u64,
}

/// How many seconds before its limit a task is told to save. `None` is the partition's limit.
pub fn warning(limit: Option<&TimeLimit>) -> u64 {
    match limit.map(|limit| limit.seconds) {
        None | Some(0) => WARNING_SECONDS,
        // A task must get some work done between its start and the warning.
        Some(seconds) => (seconds.max(60) / 6).min(WARNING_SECONDS),
    }
}

pub fn parse(text: &str) -> Result<TimeLimit, &'static str> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_limits_are_read_as_sbatch_reads_them() {
        let seconds = |text| parse(text).ok().map(|limit| limit.seconds);
        let forms = ["90", "2:30", "4:00:05", "1-2", "1-0:30", "2-0:0:1", "UNLIMITED"];
        assert_eq!(forms.map(seconds), [5400, 150, 14_405, 93_600, 88_200, 172_801, 0].map(Some));
        assert_eq!(["", "4h", "1:2:3:4", "1-1:2:3:4", "-5", "1-"].map(seconds), [None; 6]);
    }
}
