//! The decoders that are worth trying on a series, with the plainest first.
//!
//! A decoder that leaves values out, such as an index or a margin, could make a right board of a wrong
//! one. So it is a candidate only where the shape shows that those values are no part of a board.

use super::members::Members;
use super::plan::Plan;
use crate::format::read::lex::Joint;
use crate::format::read::options::{InputFormat, Purpose, ReadOptions};
use crate::format::read::printed::cell::{self, Cell};
use crate::format::read::printed::decode::{Decoder, Drawing, ListDecoder, Queens, base_shown};
use crate::format::read::printed::record::{Gap, Record, Space, VALUE};
use crate::format::read::printed::shape::Form;
use crate::format::read::printed::{commonest, mostly, wording};

pub fn of(members: &Members<'_>, plan: &Plan, options: &ReadOptions) -> Vec<Decoder> {
    let first = members.records[0];
    let lists = || lists(members, plan, options);
    let drawings = || drawings(members, options.purpose);
    let queens = || queens(members, options);
    let has_titles =
        || members.mostly(|record| record.has_words() && !wording::names_a_row(record));
    let is_of_matrix = |row: &Record| row.count(1) == 1 && row.count(0) + 1 == row.cells.len();
    let is_list = |record: &Record| {
        record.is_list() && record.joint != Joint::Touch && !cell::trim(&record.cells).is_empty()
    };
    let groups = match members.form {
        Form::Ornament if members.all(is_list) => vec![drawings(), lists()],
        Form::Marks | Form::Ornament => vec![drawings(), flat_drawings(members)],
        // No row of a matrix has a label such as `Solution 1:`.
        Form::Sparse if has_titles() => vec![lists(), flat_drawings(members)],
        Form::Sparse
            if members.records.len() > 2
                && members.mostly(is_of_matrix)
                && options.format.is_none() =>
        {
            vec![drawings(), flat_drawings(members)]
        }
        // A sheet may pad its pairs with blank cells.
        Form::Sparse
            if members.records.len() > 1
                && members.all(|record| cell::trim(&record.cells).len() == 2) =>
        {
            vec![queens(), lists(), drawings()]
        }
        Form::Sparse => vec![drawings(), lists(), flat_drawings(members)],
        Form::Squares | Form::Names | Form::Loose(_) if first.has_square() => vec![queens()],
        Form::Names => vec![lists()],
        Form::Loose(1) if first.label().ends_with('[') => vec![lists()],
        Form::Loose(1) => vec![joined_lists(members, false, options)],
        Form::Loose(unit) => match small_size(members, unit, options) {
            Some(3) if members.all(|row| row.count(0) + row.count(1) == row.cells.len()) => {
                vec![drawings(), lists()]
            }
            // A table of pairs with an index has three columns too.
            Some(3) if members.records.len() > 3 => vec![lists(), queens()],
            Some(_) if members.all(|row| row.cells.iter().all(|cell| cell.mark().is_some())) => {
                vec![drawings(), lists()]
            }
            Some(_) => vec![lists()],
            None => vec![queens()],
        },
        _ => vec![lists(), joined_lists(members, true, options)],
    };
    groups.concat()
}

/// The size of the boards, if loose values are lists of size 2 or 3, and no pairs.
fn small_size(members: &Members<'_>, unit: usize, options: &ReadOptions) -> Option<usize> {
    let first = members.records[0];
    let n = if first.repeats() { unit } else { first.body().len() };
    let is_on_board = |cell: &Cell| cell.number().is_none_or(|number| number as usize <= n);
    let is_list =
        |record: &Record| record.ends_with_body() && record.body().iter().all(is_on_board);
    let is_allowed =
        options.size.is_none_or(|size| size == n) && options.format != Some(InputFormat::Pairs);
    (n > 1 && is_allowed && !has_keys(first) && members.all(is_list)
        || n == 3 && is_allowed && members.all(is_list) && !first.repeats())
    .then_some(n)
}

/// Whether a word or a colon stands between the first value of a record and its last.
fn has_keys(record: &Record) -> bool {
    let shape = if record.repeats() || record.body().len() > 1 {
        record.body_shape()
    } else {
        &record.shape
    };
    shape.trim_matches(|c| c != VALUE).contains(|c: char| ":>".contains(c) || c.is_alphabetic())
}

fn lists(members: &Members<'_>, plan: &Plan, options: &ReadOptions) -> Vec<Decoder> {
    if let Some(known) = plan.choices.iter().find(|choice| choice.decoder.is_plain_lists()) {
        return vec![known.decoder.clone()];
    }
    let (records, first) = (&members.records, members.records[0]);
    let starts: Vec<u32> =
        records.iter().filter_map(|record| cell::trim(record.body()).first()?.number()).collect();
    // An index may have gaps, and start again for another table.
    let goes_up = starts.windows(2).all(|two| two[1] > two[0] || two[1] < two[0].min(2));
    let counts = mostly(starts.windows(2).map(|two| two[1] == two[0] + 1));
    let is_counted = first.is_row() && starts.len() == records.len() && goes_up;
    let header = members.above.filter(|above| matches!(above.form, Form::Axis | Form::Names));
    let lacks_index =
        |header: &Record| cell::trim(&header.cells).len() + 1 == cell::trim(&first.cells).len();
    let is_indented = |header: &Record| !header.text.first().is_some_and(u8::is_ascii_digit);
    let is_table =
        header.is_some_and(|header| lacks_index(header) && (counts || is_indented(header)));
    // `Solution 1 2 4 1 3`, or a row of a sheet.
    let is_announced = options.size.is_some() && first.label().ends_with(' ')
        || options.header == Some(true)
        || header.is_some();
    let options_for_index: &[bool] = match is_counted {
        true if is_table && options.header != Some(false) => &[true],
        true if counts || is_announced && starts[0] <= 1 => &[false, true],
        _ => &[false],
    };
    let with = |&has_index: &bool| {
        // A list by itself shows its base as it is decoded, and may be huge.
        let lists = records.iter().filter(|record| records.len() > 1 && !record.repeats());
        let lists = lists.filter_map(|record| record.body().get(usize::from(has_index)..));
        let shown = lists
            .filter(|list| !list.contains(&Cell::BLANK))
            .filter_map(|list| base_shown(list.iter().copied(), list.len()));
        Decoder::Lists(ListDecoder {
            has_index,
            base: options.base.or_else(|| commonest(shown)),
            ..ListDecoder::default()
        })
    };
    options_for_index.iter().map(with).collect()
}

fn joined_lists(members: &Members<'_>, is_wrapped: bool, options: &ReadOptions) -> Vec<Decoder> {
    let with = |&gap| ListDecoder {
        joined_over: Some(gap),
        is_wrapped,
        base: options.base,
        ..ListDecoder::default()
    };
    members.gaps_or_next_line().iter().rev().map(with).map(Decoder::Lists).collect()
}

fn queens(members: &Members<'_>, options: &ReadOptions) -> Vec<Decoder> {
    let first = members.records[0];
    let is_column_first = wording::is_column_first(first, members.above);
    let with = |joined_over| {
        Decoder::Queens(Queens::new(
            first.has_square(),
            joined_over,
            is_column_first,
            has_keys(first),
        ))
    };
    let has_several =
        !members.all(|record| !record.repeats() && (!record.is_row() || !record.has_square()));
    let joined = members.gaps_or_next_line().iter().map(|&gap| with(Some(gap)));
    match (options.purpose, has_several) {
        // A partial board may be in paragraphs, and a line of several queens is a whole one.
        (Purpose::Complete, false) => vec![with(Some(Gap { closed: 0, space: Space::BlankLine }))],
        (Purpose::Complete, true) => vec![with(None)],
        (_, false) => joined.rev().collect(),
        (_, true) => [with(None)].into_iter().chain(joined).collect(),
    }
}

/// A row is a whole board if it has n² squares, of which about n have one mark and the rest another.
fn flat_drawings(members: &Members<'_>) -> Vec<Decoder> {
    let is_flat = |record: &&Record| {
        let (cells, n) = (cell::trim(&record.cells), cell::trim(&record.cells).len().isqrt());
        let queens =
            cell::filler(cells).map(|filler| cells.iter().filter(|&&cell| cell != filler).count());
        n >= 4
            && !record.is_frame
            && n * n == cells.len()
            && queens.is_some_and(|queens| n < 2 * queens && queens < 2 * n)
    };
    let flat = Drawing { is_flat: true, drops_blanks: true, ..Drawing::default() };
    Vec::from_iter(members.records.iter().any(is_flat).then_some(Decoder::Drawing(flat)))
}

/// Markdown has a rule below the first row of a table alone. If that row is blank, it may be only a header.
fn markdown_tables(members: &Members<'_>) -> Option<Vec<Decoder>> {
    let [header, below, next, ..] = members.records[..] else { return None };
    let is_table = header.joint == Joint::Bar
        && cell::trim(&header.cells).is_empty()
        && members.span[1].is_frame
        && [below.line, next.line] == [header.line + 2, header.line + 3];
    let joined_over = Gap { closed: 0, space: Space::Rule };
    let with = |has_blank_header| Drawing {
        has_blank_header,
        margins: [1, 1],
        joined_over,
        ..Drawing::default()
    };
    is_table.then(|| [false, true].map(with).map(Decoder::Drawing).into())
}

fn drawings(members: &Members<'_>, purpose: Purpose) -> Vec<Decoder> {
    let records = &members.records;
    if let Some(tables) = markdown_tables(members) {
        return tables;
    }
    // One plain row could be a row too many, so it takes two to be rules.
    let plain_rows: Vec<Cell> =
        records.iter().filter_map(|record| Drawing::possible_rule(record)).collect();
    let is_repeated = |rule: &Cell| plain_rows.iter().filter(|&other| other == rule).count() > 1;
    let rule = commonest(plain_rows.iter().copied()).filter(is_repeated);
    let is_boxed = |row: &Record| [row.cells.first(), row.cells.last()] == [Some(&Cell::BLANK); 2];
    let margins: &[[usize; 2]] = match records[0].joint {
        // With a bar at both ends, either one could be the only edge.
        Joint::Bar if members.all(is_boxed) => &[[1, 1], [0, 0], [2, 1], [1, 2], [2, 2]],
        Joint::Bar => &[[1, 1], [0, 0], [1, 0], [0, 1], [2, 1], [1, 2], [2, 2]],
        _ => &[[0, 0], [1, 0], [0, 1], [1, 1]],
    };
    // On a partial board, blank cells are the empty squares unless another mark is.
    let is_empty = |&cell: &&Cell| {
        *cell != Cell::BLANK
            && !cell.is_queen()
            && !cell.is_blocked()
            && cell.number().is_none_or(|number| number == 0)
    };
    // `1,,,` is a row that has lost its other values, and no board of one square.
    let is_remnant = |row: &Record| row.cells.len() > 3 && cell::trim(&row.cells).len() == 1;
    let may_drop_blanks = !members.all(|row| !row.cells.contains(&Cell::BLANK))
        && !members.all(is_remnant)
        && (purpose == Purpose::Verify
            || members.mostly(|row| row.cells.iter().filter(is_empty).count() > 1));
    let mut all = Vec::new();
    for rule in [None].into_iter().chain(rule.map(Some)) {
        for drops_blanks in [false].into_iter().chain(may_drop_blanks.then_some(true)) {
            for &margins in margins {
                let with = |&joined_over| Drawing {
                    rule,
                    drops_blanks,
                    margins,
                    joined_over,
                    ..Drawing::default()
                };
                all.extend(members.gaps_or_next_line().iter().map(with).map(Decoder::Drawing));
            }
        }
    }
    all
}
