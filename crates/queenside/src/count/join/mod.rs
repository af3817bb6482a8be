//! The parity-class join: counting without visiting a single solution.
//!
//! Class the squares by the parity of their row and column. Queens on different colours never
//! share a diagonal, and two classes of one colour never share a row or column.
//!
//! ```text
//!              even columns   odd columns
//!             Ce      ~Ce     Co      ~Co
//! even   Re | EE    |       |       |       |     EE and OO are white,
//! rows  ~Re |       |       |       | EO    |     EO and OE are black
//! odd    Ro |       |       | OO    |       |
//! rows  ~Ro |       | OE    |       |       |
//! ```
//!
//! So once the rows (Re, Ro) and columns (Ce, Co) of the white queens are fixed, the two colours
//! are independent, and the number of solutions is the sum over those four sets of W x B:
//!
//! - W, the pairs of an EE and an OO placement that share no diagonal;
//! - B, the same for EO and OE.
//!
//! The placements on even rows are bit-sliced (`sliced`), those on odd rows probe them (`probes`,
//! `kernel`), and the two `colour`s' tables meet in a `dot` product. `weights` says which terms the
//! symmetries leave to be summed, and `plan` cuts them into `unit`s.
//!
//! The split by colour is the idea of ColorSplit (SergeyChere/colorsplit-nqueens) and of
//! peterallenwebb/pnqueens.

mod catalogue;
mod columns;
mod copies;
mod cost;
mod diagonals;
mod filter;
mod joiner;
mod kernel;
mod layout;
mod limits;
mod line_set;
mod plan;
mod shape;
mod stream;
mod table;
mod worker;

use super::run::Run;
use crate::Error;
use crate::backend::Detected;

pub(super) fn count(n: usize, backend: Detected, run: Run<'_>) -> Result<u128, Error> {
    let plan = plan::Plan::new(n);
    let limits = limits::Limits::new(n);
    let catalogue = catalogue::Catalogue::new(n, limits.catalogue);
    let mut worker = worker::Worker::new(&plan, &catalogue, backend, limits)?;
    if let Ok(step) = std::env::var("STEP") {
        let step: usize = step.parse().unwrap();
        let len: u64 = std::env::var("LEN").map_or(4, |s| s.parse().unwrap());
        let mut by_k = [(0.0, 0.0, 0.0f64, 0); 17];
        for at in (step as u64 / 2..plan.len() - len).step_by(step) {
            let g = &plan.groups[plan.group_of(at)];
            if std::env::var("K").is_ok_and(|k| k != g.k.to_string()) {
                continue;
            }
            for (i, unit) in plan.units(at..at + len + 1).enumerate() {
                let mut extra = 0.0;
                let t = std::time::Instant::now();
                worker.sum_over(
                    unit,
                    &mut |count, join| {
                        if i == 0 {
                            return Ok(());
                        }
                        let t = std::time::Instant::now();
                        join((at as usize * 7919 + i * 5) % 1009 % count)?;
                        extra += t.elapsed().as_secs_f64() * (count - 1) as f64;
                        Ok(())
                    },
                    run.stop,
                )?;
                let t = t.elapsed().as_secs_f64() + extra;
                if i > 0 {
                    let e = &mut by_k[g.k];
                    e.0 += t * step as f64 / len as f64;
                    e.1 += (g.used[0] * g.used[1] * step) as f64 / len as f64;
                    e.2 = e.2.max(t);
                    e.3 += 1;
                }
            }
        }
        for (k, e) in by_k.iter().enumerate().filter(|e| e.1.3 > 0) {
            eprint!("k{k}: {:.3e}s {:.1}ns/cell max {:.3} ({}) | ", e.0, e.0 / e.1 * 1e9, e.2, e.3);
        }
        eprintln!("units {} total {:.3e}", plan.len(), by_k.iter().map(|e| e.0).sum::<f64>());
        return Ok(0);
    }
    plan.units(0..plan.len()).map(|unit| worker.sum(unit, run.stop)).sum()
}
