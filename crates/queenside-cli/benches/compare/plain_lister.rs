//! The yardstick for `list`: a plain recursive bit-mask search that prints the format `columns`
//! through a buffer. The benchmark compiles this file by itself, for the CPU that it runs on.

use std::io::{BufWriter, Write, stdout};

struct Lister<W> {
    all_columns: u32,
    queens: Vec<u8>,
    line: Vec<u8>,
    out: W,
}

impl<W: Write> Lister<W> {
    fn solve(&mut self, row: usize, columns: u32, diagonals: u32, anti_diagonals: u32) {
        if columns == self.all_columns {
            return self.print();
        }
        let mut free = self.all_columns & !(columns | diagonals | anti_diagonals);
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            self.queens[row] = bit.trailing_zeros() as u8;
            self.solve(row + 1, columns | bit, (diagonals | bit) << 1, (anti_diagonals | bit) >> 1);
        }
    }

    fn print(&mut self) {
        self.line.clear();
        for &column in &self.queens {
            if column >= 10 {
                self.line.push(b'0' + column / 10);
            }
            self.line.extend([b'0' + column % 10, b' ']);
        }
        self.line.pop();
        self.line.push(b'\n');
        self.out.write_all(&self.line).expect("cannot write");
    }
}

fn main() {
    let n =
        std::env::args().nth(1).and_then(|text| text.parse().ok()).filter(|n| (1..32).contains(n));
    let n: usize = n.expect("usage: plain_lister N, with N from 1 to 31");
    let out = BufWriter::with_capacity(1 << 16, stdout().lock());
    let mut lister =
        Lister { all_columns: (1 << n) - 1, queens: vec![0; n], line: Vec::new(), out };
    lister.solve(0, 0, 0, 0);
    lister.out.flush().expect("cannot write");
}
