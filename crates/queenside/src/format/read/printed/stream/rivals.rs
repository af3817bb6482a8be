//! What the boards of two series in one text are to each other: captions, more answers, or rivals.

use std::collections::BTreeMap;
use std::fmt;

use queenside_core::common::small_sort;

use crate::board::{Instance, Square};
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::input::Input;
use crate::format::read::notes::Notes;
use crate::format::read::options::{InputFormat, Purpose, ReadOptions};
use crate::format::read::printed::decode::Decoded;

/// The index of a choice, and its format.
type SeriesId = (usize, InputFormat);

pub struct Found {
    pub series: Option<SeriesId>,
    pub board: Decoded,
}

impl Found {
    pub fn error(error: ReadError) -> Self {
        Self { series: None, board: Err(error) }
    }

    pub fn format(&self) -> Option<InputFormat> {
        self.series.map(|series| series.1)
    }

    fn instance(&self) -> Option<&Instance> {
        self.board.as_ref().ok().map(|(_, board)| board)
    }
}

/// What one series has given.
struct Tally {
    series: SeriesId,
    line: usize,
    sizes: Vec<usize>,
    right: usize,
}

impl Tally {
    fn format(&self) -> InputFormat {
        self.series.1
    }

    fn wrong(&self) -> usize {
        self.sizes.len() - self.right
    }

    /// Whether its boards can be neither captions nor more answers. A board to complete has no second
    /// series at all.
    fn is_rival_of(&self, answers: &Self, purpose: Purpose) -> bool {
        let has_other_size = !self.sizes.iter().any(|size| answers.sizes.contains(size));
        let outnumbers = self.wrong() > answers.sizes.len() && answers.wrong() == 0;
        match purpose {
            Purpose::Verify => self.wrong() > 0 && has_other_size || outnumbers,
            Purpose::Complete => true,
            Purpose::Show => false,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from line {} on", self.format().noun(), self.line)
    }
}

fn tallies(found: &[Found]) -> Vec<Tally> {
    let mut tallies = BTreeMap::new();
    for one in found {
        let (Some(series), Ok((line, board))) = (one.series, &one.board) else { continue };
        let tally = tallies.entry(series.0).or_insert(Tally {
            series,
            line: *line,
            sizes: Vec::new(),
            right: 0,
        });
        tally.sizes.push(board.size());
        tally.right += usize::from(board.to_solution().is_some());
    }
    tallies.into_values().collect()
}

/// Drops the captions among the boards of a window. It refuses the window if that has rivals, or if its
/// boards cannot be meant as they were read. `is_cut` says that the text goes on.
pub fn settle(
    found: &mut Vec<Found>,
    is_cut: bool,
    input: &mut Input<'_>,
) -> Result<(), ReadError> {
    check_singles(found, &input.options)?;
    if found.iter().all(|one| one.series == found[0].series) {
        return Ok(());
    }
    let before = tallies(found);
    for (index, later) in before.iter().enumerate() {
        before[..index]
            .iter()
            .try_for_each(|earlier| drop_captions(found, [earlier, later], is_cut))?;
    }
    check_rivals(found, &input.options, &mut input.notes)
}

/// Takes the series with the fewest wrong boards for the answers, and holds those of other formats against it.
fn check_rivals(
    found: &mut [Found],
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let tallies = tallies(found);
    let Some(answers) = tallies.iter().min_by_key(|tally| (tally.right == 0, tally.wrong())) else {
        return Ok(());
    };
    let needs = Needs::Format(answers.format());
    let is_other = |one: &&mut Found| one.format().is_some_and(|format| format != answers.format());
    for one in found.iter_mut().filter(is_other) {
        if let Err(ReadError::Text { needs: way_out @ None, .. }) = &mut one.board {
            *way_out = Some(needs);
        }
    }
    for other in tallies.iter().filter(|other| other.format() != answers.format()) {
        if other.is_rival_of(answers, options.purpose) && options.skip == 0 && !options.takes_last {
            let cause =
                format!("the text has two series that do not go together: {answers}, and {other}");
            return Err(ReadError::needing(needs, other.line, cause));
        } else if other.wrong() > 0 && answers.right > 0 {
            let words = format!("the {} are a second series", other.format().noun());
            notes.alternative = Some((words, needs));
        }
    }
    Ok(())
}

/// Where empty squares are spaces, every row would pass for a solved board of size 1.
fn check_singles(found: &[Found], options: &ReadOptions) -> Result<(), ReadError> {
    let is_single = |one: &&Found| one.instance().is_some_and(|board| board.size() == 1);
    let is_doubtful = |one: &&Found| {
        one.format() == Some(InputFormat::Drawing)
            || options.purpose == Purpose::Verify && options.size != Some(1)
    };
    let mut singles = found.iter().filter(is_single).filter(is_doubtful);
    match (singles.next(), singles.next()) {
        (Some(Found { board: Ok((line, _)), .. }), Some(_))
            if !options.takes_last || found.iter().all(|one| is_single(&one)) =>
        {
            Err(ReadError::at(
                *line,
                "each row would be a board of one square; write each empty square, as `.` for example",
            ))
        }
        _ => Ok(()),
    }
}

/// The ways in which a caption may see a board: with the rows from the bottom, and with the column first.
const VIEWS: [(bool, bool); 4] = [(false, true), (true, false), (true, true), (false, false)];

fn are_same(
    board: &Instance,
    other: &Instance,
    (is_from_bottom, is_column_first): (bool, bool),
) -> bool {
    let seen = board.queens().map(|queen| {
        let row = if is_from_bottom { board.size() - 1 - queen.row() } else { queen.row() };
        if is_column_first {
            Square::new(queen.column(), row)
        } else {
            Square::new(row, queen.column())
        }
    });
    let mut queens: Vec<Square> = seen.collect();
    queens.sort_unstable();
    board.size() == other.size() && other.queens().eq(queens)
}

/// Drops each board that only repeats its neighbour of the other series. A drawing stays, and its caption goes.
fn drop_captions(
    found: &mut Vec<Found>,
    mut both: [&Tally; 2],
    is_cut: bool,
) -> Result<(), ReadError> {
    small_sort::sort_by_key(&mut both, |tally| tally.format() != InputFormat::Drawing);
    let [kept, caption] = both.map(|tally| tally.series);
    let captions_in = |view| {
        let (mut captions, mut index) = (Vec::new(), 1);
        while index < found.len() {
            let (board, other) = if found[index].series == Some(kept) {
                (index, index - 1)
            } else {
                (index - 1, index)
            };
            let are_of_both =
                [found[board].series, found[other].series] == [Some(kept), Some(caption)];
            let boards = found[board].instance().zip(found[other].instance());
            let is_caption =
                are_of_both && boards.is_some_and(|(board, other)| are_same(board, other, view));
            captions.extend(is_caption.then_some(other));
            index += 1 + usize::from(is_caption);
        }
        captions
    };
    // Any two solutions may be images of each other, so another view must hold for a whole series.
    let fewest =
        both[0].sizes.len().min(both[1].sizes.len()).saturating_sub(2 * usize::from(is_cut));
    let can_be_turned = kept.1 != caption.1
        && [kept.1, caption.1]
            .iter()
            .any(|format| [InputFormat::Drawing, InputFormat::Squares].contains(format));
    let holds = |(view, captions): &(_, Vec<usize>)| {
        *view == (false, false) || can_be_turned && captions.len() >= fewest
    };
    let views = VIEWS.into_iter().map(|view| (view, captions_in(view))).filter(holds);
    let (_, captions) = views.max_by_key(|(_, captions)| captions.len()).unwrap_or_default();

    let take_turns =
        found.len() == 2 * fewest && found.windows(2).all(|two| two[0].series != two[1].series);
    let are_right = both.iter().all(|tally| tally.wrong() == 0);
    if take_turns && are_right && (1..fewest).contains(&captions.len()) && kept.1 != caption.1 {
        let cause = format!(
            "some of the {} repeat the board next to them, and some show another",
            caption.1.noun()
        );
        return Err(ReadError::needing(Needs::Format(kept.1), both[1].line, cause));
    }
    let mut places = 0..;
    found.retain(|_| places.next().is_some_and(|place| captions.binary_search(&place).is_err()));
    Ok(())
}
