//! The dense join's limits. `table/tests.rs` and `join/tests.rs` hold its cells to plain twins.

use super::*;
use crate::common::stop::Stop;
use crate::count::join::plain::plain_count;
use crate::count::join::table::Table;
use crate::count::pairs::Colour;
use crate::count::plan::LineSet;

#[test]
fn counts_that_reach_a_limit_are_noticed() {
    // Queens far apart seldom attack each other, so this one cell has hundreds of partners.
    let n = 32;
    let rows = ByParity { even: &[0, 2, 10, 20, 26, 30][..], odd: &[5, 15, 31][..] };
    let columns = ByParity { even: &[0, 4, 6, 18, 28, 30][..], odd: &[1, 13, 31][..] };
    let all = |lines: ByParity<&[usize]>| [lines.even, lines.odd].concat();
    let partners = plain_count(&all(rows), &all(columns), Colour::White);
    assert!(partners > 255, "{partners}");

    let halves =
        columns.map(|columns| [LineSet(columns.iter().map(|column| 1 << (column / 2)).sum())]);
    let cells = Cells::without_copies(n, halves.each_ref().map(|halves| &halves[..]));
    let shape = Shape { sides: rows.map(|rows| rows.iter().map(|row| 1 << row).sum()) };
    let catalogue = Catalogue::new(n, 0);
    let limits = CpuLimits::new(n);
    for backend in Detected::all() {
        let join = |odd, limits| {
            let mut table = Table::new(1).unwrap();
            let mut dense = DenseJoin::new(backend, limits).unwrap();
            dense.start(&cells, shape, ByParity { even: 0, odd }, &catalogue, &mut table.cells);
            dense.join_strip(0, &mut table.cells, &mut Effort::whole(Stop::default())).unwrap();
            (table.cells[0], dense.may_have_saturated())
        };
        // The odd side is one chunk, so all pairs fall into one byte unless its queens are fixed.
        assert_eq!(join(0, limits), (255, true));
        assert_eq!(join(3, limits), (partners, false));
        assert_eq!(join(3, CpuLimits { dense_sum: partners as u16, ..limits }), (partners, true));
    }
}
