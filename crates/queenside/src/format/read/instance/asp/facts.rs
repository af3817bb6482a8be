//! The facts of one instance or answer set, and the board that they make.

use std::ops::RangeInclusive;

use queenside_core::common::small_sort;

use crate::board::Instance;
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::instance::pair::Pair;
use crate::format::read::instance::term::{Constants, NoValue, Term};
use crate::format::read::options::{self, Purpose, ReadOptions};

#[derive(Clone, Copy, PartialEq)]
pub enum Predicate {
    /// `num(1..8)` has each row's number.
    Num,
    /// `board(8)` has the size.
    Board,
    Block,
    Queen,
}

impl Predicate {
    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "num" => Some(Self::Num),
            "board" => Some(Self::Board),
            "block" => Some(Self::Block),
            "queen" | "q" => Some(Self::Queen),
            _ => None,
        }
    }

    pub fn arguments(self) -> usize {
        if matches!(self, Self::Num | Self::Board) { 1 } else { 2 }
    }
}

/// A fact as it is written. With ranges in it, it stands for many.
pub struct Fact {
    pub line: usize,
    pub predicate: Predicate,
    pub arguments: Vec<Term>,
}

#[derive(Default)]
pub struct Facts {
    first_line: Option<usize>,
    /// The first and last of each run of row numbers, and its line.
    nums: Vec<(u32, u32, usize)>,
    size: Option<(u32, usize)>,
    blocks: Vec<Pair>,
    pub queens: Vec<Pair>,
    /// The facts that use a constant that is defined further down.
    waiting: Vec<Fact>,
}

impl Facts {
    pub fn is_empty(&self) -> bool {
        self.first_line.is_none()
    }

    /// Whether these could be an answer that a solver has printed as facts.
    pub fn could_be_answer(&self) -> bool {
        !self.queens.is_empty() && self.blocks.is_empty()
    }

    pub fn add(&mut self, fact: Fact, constants: &Constants) -> Result<(), ReadError> {
        self.first_line.get_or_insert(fact.line);
        options::check_count(self.len() + 1, fact.line)?;
        if self.try_add(&fact, constants)?.is_some() {
            self.waiting.push(fact);
        }
        Ok(())
    }

    fn len(&self) -> usize {
        // A waiting fact takes about as much memory as eight others.
        self.nums.len() + self.blocks.len() + self.queens.len() + 8 * self.waiting.len()
    }

    /// Gives the name of a constant that is missing, if one is.
    fn try_add(&mut self, fact: &Fact, constants: &Constants) -> Result<Option<String>, ReadError> {
        let line = fact.line;
        let mut arguments = Vec::new();
        for term in &fact.arguments {
            match term.values(constants) {
                Ok(values) => arguments.push(whole_ranges(values, line)?),
                Err(NoValue::Undefined(name)) => return Ok(Some(name)),
                Err(NoValue::Unsupported(cause)) => return Err(ReadError::at(line, cause)),
            }
        }
        match (fact.predicate, &arguments[..]) {
            (Predicate::Num, [runs]) => {
                self.nums.extend(runs.iter().map(|run| (*run.start(), *run.end(), line)))
            }
            (Predicate::Board, [sizes]) => self.set_size(sizes, line)?,
            (predicate, [rows, columns]) => {
                let count = |ranges: &[RangeInclusive<u32>]| {
                    ranges.iter().map(|range| range.size_hint().0).sum::<usize>()
                };
                options::check_count(
                    count(rows).saturating_mul(count(columns)).saturating_add(self.len()),
                    line,
                )?;
                let pairs =
                    if predicate == Predicate::Block { &mut self.blocks } else { &mut self.queens };
                for row in rows.iter().filter(|_| !columns.is_empty()).cloned().flatten() {
                    pairs.extend(
                        columns
                            .iter()
                            .cloned()
                            .flatten()
                            .map(|column| Pair { line, numbers: [row, column] }),
                    );
                }
            }
            _ => unreachable!("a fact is read with its predicate's number of arguments"),
        }
        Ok(None)
    }

    fn set_size(&mut self, sizes: &[RangeInclusive<u32>], line: usize) -> Result<(), ReadError> {
        match sizes {
            [size]
                if size.start() == size.end()
                    && self.size.is_none_or(|old| old.0 == *size.end()) =>
            {
                self.size = Some((*size.end(), line));
                Ok(())
            }
            _ => Err(ReadError::at(line, "`board` gives the size, and has more than one value")),
        }
    }

    /// The board, its first line, and its base.
    pub fn finish(
        mut self,
        constants: &Constants,
        options: &ReadOptions,
    ) -> Result<(usize, Instance, u32), ReadError> {
        let first_line = self.first_line.unwrap_or(1);
        for fact in std::mem::take(&mut self.waiting) {
            if let Some(name) = self.try_add(&fact, constants)? {
                return Err(ReadError::at(
                    fact.line,
                    format!("`{name}` has no value; give it one with `#const {name} = ...`"),
                ));
            }
        }
        // A set of facts has each of them once, however often it is written.
        small_sort::sort_by_key(&mut self.queens, |queen| queen.numbers);
        self.queens.dedup_by_key(|queen| queen.numbers);

        let named_size = self.named_size()?;
        let is_answer = self.blocks.is_empty() && options.purpose != Purpose::Complete;
        let other_size = options.size.or(is_answer.then_some(self.queens.len()));
        let (n, line) = named_size.or(other_size.map(|n| (n, first_line))).ok_or_else(|| {
            ReadError::needing(Needs::Size, first_line, "no `num` facts give the size")
        })?;
        // An answer to somebody's own encoding may count from 0.
        let holds = |wanted: usize| {
            self.queens
                .iter()
                .flat_map(|queen| queen.numbers)
                .any(|number| number as usize == wanted)
        };
        let base = u32::from(!(is_answer && self.nums.is_empty() && holds(0) && !holds(n)));

        let mut board = options::empty_board(n, line)?;
        self.blocks.into_iter().try_for_each(|square| square.block(&mut board, base))?;
        self.queens.into_iter().try_for_each(|queen| queen.add_queen(&mut board, base, options))?;
        Ok((first_line, board, base))
    }

    /// The size that the facts give, and the line where they do.
    fn named_size(&mut self) -> Result<Option<(usize, usize)>, ReadError> {
        small_sort::sort(&mut self.nums);
        let mut size = None;
        for &(first, last, line) in &self.nums {
            let n = size.map_or(0, |(n, _)| n);
            if first == 0 || first - 1 > n {
                let next = u64::from(n) + 1;
                let cause = format!(
                    "`num` must run from 1 without a gap, but has {first} where {next} is next"
                );
                return Err(ReadError::at(line, cause));
            }
            size = Some((n.max(last), line));
        }
        if let (Some((by_num, _)), Some((by_board, line))) = (size, self.size)
            && by_num != by_board
        {
            return Err(ReadError::at(
                line,
                format!("`board` says {by_board}, but `num` runs to {by_num}"),
            ));
        }
        Ok(size.or(self.size).map(|(n, line)| (n as usize, line)))
    }
}

/// Without the empty ones, such as `3..2`. A number too large becomes one that is off every board.
fn whole_ranges(
    ranges: Vec<RangeInclusive<i64>>,
    line: usize,
) -> Result<Vec<RangeInclusive<u32>>, ReadError> {
    let whole = |number: i64| match number {
        ..0 => Err(ReadError::at(line, format!("{number} is off the board"))),
        _ => Ok(u32::try_from(number).unwrap_or(u32::MAX)),
    };
    let ranges = ranges.into_iter().filter(|range| !range.is_empty());
    ranges.map(|range| Ok(whole(*range.start())?..=whole(*range.end())?)).collect()
}
