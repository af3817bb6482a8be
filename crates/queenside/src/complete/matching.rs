//! Counting by matchings. Each open row needs a column of its own, and also a diagonal and an
//! anti-diagonal of its own; so does each open column. We try to give each such *needy* line a
//! *partner* of one kind that it meets in a free square.
//!
//! By Hall's theorem that fails exactly if some k needy lines meet fewer than k partners, and
//! those lines are a certificate. They are the ones visited by a search for an augmenting path
//! that finds none.
//!
//! The method is Pothen and Fan's: depth-first searches that share their visited marks within a
//! phase, and look ahead for an unmatched partner. It lists no squares, and skips the partners that
//! it is done with, so on a wide-open board of any size it takes about linear time.

use queenside_core::common::error::{self, Error};
use queenside_core::common::stop::Stop;

use super::line::BoardLine;
use super::open::Open;
use super::reason::WeightedLine;
use crate::board::Line;

/// The kinds of the needy lines and of their partners.
const PAIRINGS: [(Line, Line); 5] = [
    (Line::Row, Line::Column),
    (Line::Row, Line::Diagonal),
    (Line::Row, Line::AntiDiagonal),
    (Line::Column, Line::Diagonal),
    (Line::Column, Line::AntiDiagonal),
];
const PROBES_PER_STOP_CHECK: u64 = 1 << 16;

pub(super) enum Matched {
    /// In each pairing, every needy line has a partner.
    All,
    Refuted(Vec<WeightedLine>),
    /// The probes ran out.
    Unfinished,
}

/// Tries each pairing. A *probe* is a look at one square.
pub(super) fn match_lines(open: &Open, mut probes: u64, stop: &Stop<'_>) -> Result<Matched, Error> {
    for (needy, partners) in PAIRINGS {
        match Matching::new(open, needy, partners, &mut probes, stop)?.run()? {
            Matched::All => {}
            // Rows that lack columns mean that some columns lack rows, which may be far fewer.
            Matched::Refuted(lines)
                if partners == Line::Column && lines.len() > open.rows.len() =>
            {
                let other =
                    Matching::new(open, Line::Column, Line::Row, &mut probes, stop)?.run()?;
                return Ok(Matched::Refuted(match other {
                    Matched::Refuted(fewer) if 2 * fewer.len() < lines.len() => fewer,
                    _ => lines,
                }));
            }
            other => return Ok(other),
        }
    }
    Ok(Matched::All)
}

/// A set of numbers that only shrinks, and finds its next member in nearly constant time.
struct Remaining {
    /// For a member itself; for any other number a greater one, with no member between them. The
    /// last entry stands for the end.
    skip_to: Vec<u32>,
}

impl Remaining {
    fn new(len: usize) -> Result<Self, Error> {
        Ok(Self { skip_to: error::filled(len + 1, 0)? })
    }

    fn refill(&mut self, is_member: impl Fn(u32) -> bool) {
        let end = self.skip_to.len() as u32 - 1;
        let mut next = end;
        for number in (0..=end).rev() {
            if number < end && is_member(number) {
                next = number;
            }
            self.skip_to[number as usize] = next;
        }
    }

    fn first_from(&mut self, mut number: usize) -> usize {
        while self.skip_to[number] as usize != number {
            self.skip_to[number] = self.skip_to[self.skip_to[number] as usize];
            number = self.skip_to[number] as usize;
        }
        number
    }

    fn remove(&mut self, number: usize) {
        self.skip_to[number] = number as u32 + 1;
    }
}

#[derive(Clone, Copy)]
enum Among {
    Unmatched,
    Unvisited,
}

struct Matching<'a> {
    open: &'a Open,
    needy_kind: Line,
    partner_kind: Line,
    /// For each matched partner, the number of its needy line.
    owner: Vec<u32>,
    unmatched: Remaining,
    /// The partners that no search of this phase has reached.
    unvisited: Remaining,
    /// For each needy line, a number below which it meets no unmatched partner.
    looked_ahead_to: Vec<u32>,
    probes: &'a mut u64,
    stop: &'a Stop<'a>,
}

impl<'a> Matching<'a> {
    fn new(
        open: &'a Open,
        needy_kind: Line,
        partner_kind: Line,
        probes: &'a mut u64,
        stop: &'a Stop<'a>,
    ) -> Result<Self, Error> {
        let is_straight = matches!(partner_kind, Line::Row | Line::Column);
        let partners = if is_straight { open.n } else { 2 * open.n };
        let mut unmatched = Remaining::new(partners)?;
        unmatched.refill(|number| !open.is_taken(BoardLine { kind: partner_kind, number }));
        Ok(Self {
            open,
            needy_kind,
            partner_kind,
            owner: error::zeroed(partners)?,
            unmatched,
            unvisited: Remaining::new(partners)?,
            looked_ahead_to: error::zeroed(open.n)?,
            probes,
            stop,
        })
    }

    fn run(mut self) -> Result<Matched, Error> {
        let open = self.open;
        let needy = if self.needy_kind == Line::Row { &open.rows } else { &open.columns };
        let mut waiting = Vec::new();
        for &line in needy {
            if !self.take_unmatched(line)? {
                waiting.push(line);
            }
            if *self.probes == 0 {
                return Ok(Matched::Unfinished);
            }
        }
        while !waiting.is_empty() {
            let kind = self.partner_kind;
            self.unvisited.refill(|number| !open.is_taken(BoardLine { kind, number }));
            for (turn, line) in std::mem::take(&mut waiting).into_iter().enumerate() {
                let mut visited = Vec::new();
                let is_matched = self.augment(line, &mut visited)?;
                if *self.probes == 0 {
                    return Ok(Matched::Unfinished);
                }
                // Only the first search of a phase is not hindered by the marks of others.
                if !is_matched && turn == 0 {
                    return Ok(Matched::Refuted(self.certificate(line, &visited)));
                }
                if !is_matched {
                    waiting.push(line);
                }
            }
        }
        Ok(Matched::All)
    }

    /// The first partner from the number `from` on that the needy line meets in a free square.
    /// `None` also once the probes have run out.
    fn next_partner(
        &mut self,
        line: u32,
        from: usize,
        among: Among,
    ) -> Result<Option<usize>, Error> {
        let line = BoardLine { kind: self.needy_kind, number: line };
        let crossing = line.crossed_by(self.partner_kind, self.open.n);
        let candidates = match among {
            Among::Unmatched => &mut self.unmatched,
            Among::Unvisited => &mut self.unvisited,
        };
        let mut partner = candidates.first_from(from.max(crossing.start));
        while partner < crossing.end && *self.probes > 0 {
            *self.probes -= 1;
            if self.probes.is_multiple_of(PROBES_PER_STOP_CHECK) {
                self.stop.check()?;
            }
            if self.open.is_free(line.crossing(self.partner_kind, partner, self.open.n)) {
                return Ok(Some(partner));
            }
            partner = candidates.first_from(partner + 1);
        }
        Ok(None)
    }

    /// Gives the line a partner that nobody has, if it meets one.
    fn take_unmatched(&mut self, line: u32) -> Result<bool, Error> {
        let from = self.looked_ahead_to[line as usize] as usize;
        let partner = self.next_partner(line, from, Among::Unmatched)?;
        self.looked_ahead_to[line as usize] = partner.unwrap_or(self.owner.len()) as u32;
        if let Some(partner) = partner {
            self.unmatched.remove(partner);
            self.owner[partner] = line;
        }
        Ok(partner.is_some())
    }

    /// Looks for a chain in which `root` takes another line's partner, that line takes a third
    /// one's, and so on until one takes an unmatched partner.
    fn augment(&mut self, root: u32, visited: &mut Vec<usize>) -> Result<bool, Error> {
        // Each line of the chain so far, and the partner that it means to take.
        let mut chain: Vec<(u32, usize)> = Vec::new();
        let (mut line, mut from) = (root, 0);
        while !self.take_unmatched(line)? {
            if let Some(partner) = self.next_partner(line, from, Among::Unvisited)? {
                self.unvisited.remove(partner);
                visited.push(partner);
                chain.push((line, partner));
                (line, from) = (self.owner[partner], 0);
            } else if let Some(earlier) = chain.pop() {
                (line, from) = earlier;
            } else {
                return Ok(false);
            }
        }
        for (line, partner) in chain {
            self.owner[partner] = line;
        }
        Ok(true)
    }

    /// The root and the owners of the visited partners meet only those partners: one too few.
    fn certificate(&self, root: u32, visited: &[usize]) -> Vec<WeightedLine> {
        let weighted =
            |kind, number, weight| BoardLine { kind, number }.weighted(weight, self.open.n);
        let mut lines = vec![weighted(self.needy_kind, root, -1)];
        for &partner in visited {
            lines.push(weighted(self.needy_kind, self.owner[partner], -1));
            lines.push(weighted(self.partner_kind, partner as u32, 1));
        }
        lines
    }
}
