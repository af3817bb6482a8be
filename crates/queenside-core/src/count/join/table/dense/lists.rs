//! One side's packed placements, half by half, and the two ways to make such lists shorter.

use std::borrow::Cow;

use crate::common::backend::Detected;
use crate::count::join::geometry::{Cells, Half};
use crate::count::join::placements::packed::{self, Attackers, COLUMN_BITS, PackedPlacement, Rows};
use crate::count::join::placements::{Catalogue, Page};
use crate::count::pairs::Parity;
use crate::simd::{self, Job, Simd};

/// The placements on one half.
#[derive(Clone, Copy)]
pub struct List {
    pub half: Half,
    start: u32,
    len: u32,
}

impl List {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }
}

/// Some lists of one side.
#[derive(Clone, Copy)]
pub struct Lists<'a> {
    pub rows: Rows,
    pub lists: &'a [List],
    placements: &'a [PackedPlacement],
}

impl<'a> Lists<'a> {
    /// A list's placements, and at least [`packed::READ_AHEAD`] more.
    #[inline(always)]
    pub fn with_read_ahead(&self, list: &List) -> &'a [PackedPlacement] {
        &self.placements[list.start as usize..]
    }

    /// The runs of lists with the same vetoes.
    pub fn by_vetoes(&self) -> impl Iterator<Item = &'a [List]> + use<'a> {
        self.lists.chunk_by(|a, b| a.half.vetoes == b.half.vetoes)
    }

    /// A view of only these lists.
    pub fn part(self, lists: &'a [List]) -> Self {
        Self { lists, ..self }
    }
}

/// The lists of a whole table, which stay in their page.
#[derive(Default)]
pub struct WholeLists<'a> {
    rows: Rows,
    lists: Vec<List>,
    page: Option<Cow<'a, Page>>,
}

impl<'a> WholeLists<'a> {
    pub fn lists(&self) -> Lists<'_> {
        let placements = self.page.as_deref().map_or(&[][..], Page::all);
        Lists { rows: self.rows, lists: &self.lists, placements }
    }

    /// Turns to one side of another table, which has these `rows`.
    pub fn set(
        &mut self,
        cells: &Cells,
        rows: u32,
        side: Parity,
        catalogue: &'a Catalogue,
        backend: Detected,
    ) {
        // The old page goes first, so that there is never memory for two.
        self.page = None;
        let page;
        (page, self.rows) = catalogue.find_or_make(rows, side, &cells.joined[side], backend);
        let page: &Page = self.page.insert(page);
        self.lists.clear();
        self.lists.extend(cells.joined_by_vetoes[side].iter().map(|&half| {
            let range = page.range_of(half.set);
            List { half, start: range.start as u32, len: range.len() as u32 }
        }));
    }
}

/// Memory for shorter [`Lists`], which is used again and again.
#[derive(Default)]
pub struct ListStore {
    rows: Rows,
    lists: Vec<List>,
    placements: Vec<PackedPlacement>,
}

impl ListStore {
    pub fn lists(&self) -> Lists<'_> {
        Lists { rows: self.rows, lists: &self.lists, placements: &self.placements }
    }

    /// Takes the placements that have the queen with this number in this column, without her. The
    /// lists of halves that lack the column are left out.
    pub fn fix_queen(
        &mut self,
        from: Lists<'_>,
        queen: usize,
        column: usize,
        backend: Detected,
    ) -> Lists<'_> {
        let others = from.rows.iter().enumerate().filter(|&(number, _)| number != queen);
        self.rows = others.map(|(_, row)| row).collect();
        simd::run(backend, FixQueen { store: self, from, queen, column });
        self.lists()
    }

    /// Takes the placements that do not attack a square. Every list stays, even if it is empty.
    pub fn spare_square(
        &mut self,
        from: Lists<'_>,
        attackers: Attackers,
        backend: Detected,
    ) -> Lists<'_> {
        self.rows = from.rows;
        simd::run(backend, SpareSquare { store: self, from, attackers });
        self.lists()
    }

    #[inline(always)]
    fn copy_chosen<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        from: Lists<'_>,
        is_wanted: impl Fn(Half) -> bool,
        choose: impl Fn(S::Vector) -> (u32, S::Vector) + Copy,
    ) {
        self.lists.clear();
        let mut end = 0;
        for list in from.lists {
            if is_wanted(list.half) {
                packed::make_room(&mut self.placements, end + list.len());
                let to = &mut self.placements[end..];
                let len =
                    packed::copy_chosen(simd, from.with_read_ahead(list), list.len(), to, choose);
                self.lists.push(List { half: list.half, start: end as u32, len: len as u32 });
                end += len;
            }
        }
    }
}

struct FixQueen<'a> {
    store: &'a mut ListStore,
    from: Lists<'a>,
    queen: usize,
    column: usize,
}

impl Job for FixQueen<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let shift = COLUMN_BITS * self.queen;
        let her_bits = simd.splat(0xf << shift);
        let her_column = simd.splat((self.column as u32) << shift);
        let earlier_queens = simd.splat((1 << shift) - 1);
        let has_column = |half: Half| half.set.has(self.column);
        self.store.copy_chosen(
            simd,
            self.from,
            has_column,
            #[inline(always)]
            |placements| {
                let elsewhere = simd.nonzero(simd.xor(simd.and(placements, her_bits), her_column));
                // The later queens move down into her bits.
                let later = simd.and_not(simd.shift_right(placements, COLUMN_BITS), earlier_queens);
                let without_her = simd.or(simd.and(placements, earlier_queens), later);
                (elsewhere ^ simd.first_lanes(LANES), without_her)
            },
        );
    }
}

struct SpareSquare<'a> {
    store: &'a mut ListStore,
    from: Lists<'a>,
    attackers: Attackers,
}

impl Job for SpareSquare<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let attackers = self.attackers;
        self.store.copy_chosen(
            simd,
            self.from,
            |_| true,
            #[inline(always)]
            |placements| (attackers.lanes_without(simd, placements), placements),
        );
    }
}
