//! One host thread's buffers on a card, and its traffic with them.
//!
//! A card has a few channels, so that it works on one while the host prepares another. The buffers
//! are those of `shaders/common.wgsl`, and `job` is the uniform that tells a dispatch what to do.

use std::ops::Range;
use std::sync::mpsc;

use bytemuck::{cast_slice, pod_collect_to_vec};
use wgpu::BufferUsages as Usage;

use super::THREADS;
use super::card::{Card, Kernel};
use super::limits::{GpuLimits, MAX_UNITS};
use crate::common::Error;
use crate::count::join::geometry::CELL_TOO_LARGE;

/// Room for a frame of n = 32 and a full batch.
const INPUTS: usize = 1 << 19;
/// The words before the sums in `Results`: the number of marks, and two flags.
const HEADER: usize = 3;
/// The words of a unit's sum. See [`sum_of_limbs`].
const SUM: usize = 12;
const WORD: u64 = size_of::<u32>() as u64;

pub struct Channel<'a> {
    pub card: &'a Card,
    job: wgpu::Buffer,
    inputs: wgpu::Buffer,
    buckets: wgpu::Buffer,
    cells: wgpu::Buffer,
    results: wgpu::Buffer,
    /// The host cannot read a buffer that shaders write, so the results are copied here.
    readable: wgpu::Buffer,
    bound: wgpu::BindGroup,
    /// How many invocations it has started since it last read the results, and so how many marks it
    /// expects. It wraps, as the card's counter does.
    pub started: u32,
    /// The latest commands, unless they are known to have finished.
    last: Option<wgpu::SubmissionIndex>,
}

/// A kernel, and its workgroups along x, y and z.
pub type Dispatch = (Kernel, [usize; 3]);

impl<'a> Channel<'a> {
    pub fn new(card: &'a Card, limits: GpuLimits) -> Self {
        let buffer = |words: usize, usage| {
            let (size, usage) = (words as u64 * WORD, usage | Usage::COPY_DST);
            card.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let storage = |words| buffer(words, Usage::STORAGE | Usage::COPY_SRC);
        let job = buffer(32, Usage::UNIFORM);
        let inputs = storage(INPUTS);
        let buckets = storage(limits.placements);
        let lists = storage(3 * limits.placements);
        let shared = storage(limits.placements / 32);
        let cells = storage(limits.cells);
        let results = storage(HEADER + SUM * MAX_UNITS);
        let entries = (0..).zip([&job, &inputs, &buckets, &lists, &shared, &cells, &results]);
        let entries: Vec<_> = entries
            .map(|(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        let bound = card.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &card.bindings,
            entries: &entries,
        });
        let readable = buffer(HEADER + SUM * MAX_UNITS, Usage::MAP_READ);
        Self { card, job, inputs, buckets, cells, results, readable, bound, started: 0, last: None }
    }

    /// Sends a batch's inputs, and clears the cells of its new tables.
    pub fn load(
        &mut self,
        inputs: &[u32],
        cells: impl Iterator<Item = Range<usize>>,
    ) -> Result<(), Error> {
        self.card.queue.write_buffer(&self.inputs, 0, cast_slice(inputs));
        let mut commands = self.commands();
        for cells in cells {
            commands.clear_buffer(
                &self.cells,
                cells.start as u64 * WORD,
                Some(cells.len() as u64 * WORD),
            );
        }
        self.submit(commands)
    }

    /// Clears so many buckets, and starts the dispatches.
    pub fn run(
        &mut self,
        job: &[u32],
        buckets: usize,
        dispatches: &[Dispatch],
    ) -> Result<(), Error> {
        self.card.queue.write_buffer(&self.job, 0, cast_slice(job));
        let mut commands = self.commands();
        commands.clear_buffer(&self.buckets, 0, Some(buckets as u64 * WORD));
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &self.bound, &[]);
        for &(kernel, workgroups @ [x, y, z]) in dispatches {
            pass.set_pipeline(&self.card.kernel(kernel));
            pass.dispatch_workgroups(x as u32, y as u32, z as u32);
            self.started =
                self.started.wrapping_add((THREADS * workgroups.iter().product::<usize>()) as u32);
        }
        drop(pass);
        self.submit(commands)
    }

    /// The sums of so many units, or `None` if a list has overflowed its room.
    pub fn sums(&mut self, units: usize) -> Result<Option<Vec<u128>>, Error> {
        let words = self.take_results(HEADER + SUM * units)?;
        let (&[finished, overflowed, too_large], sums) =
            words.split_first_chunk::<HEADER>().expect("it was read");
        if finished != std::mem::take(&mut self.started) {
            return Err(self.card.failed("a dispatch did not finish, as when a watchdog ends it"));
        }
        if overflowed != 0 {
            return Ok(None);
        }
        if too_large != 0 {
            return Err(CELL_TOO_LARGE);
        }
        Ok(Some(sums.as_chunks().0.iter().map(sum_of_limbs).collect()))
    }

    fn take_results(&mut self, words: usize) -> Result<Vec<u32>, Error> {
        let bytes = words as u64 * WORD;
        let mut commands = self.commands();
        commands.copy_buffer_to_buffer(&self.results, 0, &self.readable, 0, bytes);
        commands.clear_buffer(&self.results, 0, None);
        self.submit(commands)?;
        let (send, mapped) = mpsc::channel();
        self.readable.map_async(wgpu::MapMode::Read, ..bytes, move |end| _ = send.send(end));
        self.wait()?;
        // Another channel's wait may be the one that runs the callback, so we block until it has.
        let view = mapped
            .recv()
            .ok()
            .and_then(Result::ok)
            .and_then(|()| self.readable.get_mapped_range(..bytes).ok());
        let words = view.map(|view| pod_collect_to_vec(&view));
        self.readable.unmap();
        words.ok_or_else(|| self.card.failed("its results cannot be read"))
    }

    fn commands(&self) -> wgpu::CommandEncoder {
        self.card.device.create_command_encoder(&Default::default())
    }

    /// Submits commands, but first waits for the submission before, so that a stop never finds a long queue.
    fn submit(&mut self, commands: wgpu::CommandEncoder) -> Result<(), Error> {
        let submitted = self.card.queue.submit([commands.finish()]);
        self.wait()?;
        self.last = Some(submitted.ok_or_else(|| self.card.failed("it takes no more work"))?);
        Ok(())
    }

    pub fn wait(&mut self) -> Result<(), Error> {
        let Some(last) = self.last.take() else { return Ok(()) };
        let waited = self
            .card
            .device
            .poll(wgpu::PollType::Wait { submission_index: Some(last), timeout: None });
        waited.map(drop).map_err(|error| self.card.failed(&error.to_string()))
    }

    #[cfg(test)]
    pub fn write_cells(&self, cells: &[u32]) {
        self.card.queue.write_buffer(&self.cells, 0, cast_slice(cells));
    }
}

/// Puts a sum together from the six limbs of `shaders/dot.wgsl`, each a low word and a high one.
fn sum_of_limbs(words: &[u32; SUM]) -> u128 {
    let mut sum = 0;
    for (limb, &[low, high]) in words.as_chunks().0.iter().enumerate() {
        // Products of low, mixed and high halves are 12 bits apart, and the two limbs of each 16.
        let shift = limb / 2 * 12 + limb % 2 * 16;
        sum += (u128::from(high) << 32 | u128::from(low)) << shift;
    }
    sum
}
