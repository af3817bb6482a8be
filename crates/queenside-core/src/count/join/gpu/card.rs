//! An opened card: its compiled kernels, and what has gone wrong on it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use pollster::block_on;

use super::fault;
use crate::common::{Adapter, Error};

/// The entry points of the shaders.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kernel {
    Count,
    Scan,
    Scatter,
    Summarise,
    Join { digits: usize },
    Multiply,
}

pub struct Card {
    pub adapter: Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) bindings: wgpu::BindGroupLayout,
    /// The bytes that a workgroup may share.
    pub(super) workgroup_memory: usize,
    kernels: Mutex<HashMap<Kernel, wgpu::ComputePipeline>>,
    /// The first thing that went wrong. Nothing that the card says after it is believed.
    failure: Arc<OnceLock<String>>,
}

impl Card {
    pub fn open(adapter: &Adapter) -> Result<Self, Error> {
        let found = adapter.in_wgpu();
        let wanted =
            wgpu::DeviceDescriptor { required_limits: found.limits(), ..Default::default() };
        let (device, queue) = block_on(found.request_device(&wanted))
            .map_err(|error| fault(format!("{} cannot be opened: {error}", adapter.name)))?;
        let failure = Arc::new(OnceLock::new());
        let on_error = Arc::clone(&failure);
        let on_loss = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => "it is out of memory".into(),
                other => other.to_string(),
            });
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| {
                format!("the device was lost, as after a driver's reset. {message}")
            });
        });
        let entries: Vec<_> = (0..7).map(binding).collect();
        let bindings = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        });
        let workgroup_memory = device.limits().max_compute_workgroup_storage_size as usize;
        Ok(Self {
            adapter: adapter.clone(),
            device,
            queue,
            bindings,
            workgroup_memory,
            kernels: Mutex::default(),
            failure,
        })
    }

    /// Runs calls into wgpu, which reports some failures late and some by a panic.
    pub(super) fn guarded<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let end = catch_unwind(AssertUnwindSafe(work));
        match (self.failure.get(), end) {
            (Some(failure), _) => Err(self.failed(failure.trim())),
            (None, Err(_)) => Err(self.failed("its driver gave up")),
            (None, Ok(end)) => end,
        }
    }

    /// Makes it fail as after a driver's reset.
    #[cfg(test)]
    pub fn lose(&self) {
        self.device.destroy();
    }

    pub(super) fn failed(&self, reason: &str) -> Error {
        fault(format!("{} failed: {reason}", self.adapter.name))
    }

    /// How many words of 32 placements a workgroup has the memory to slice.
    pub(super) fn slice_words(&self, digits: usize) -> usize {
        // The workgroup arrays of `shaders/join.wgsl`. For each word: 5 takers and 32 entries a
        // digit, 32 cells, and its shared diagonals. The queue and the small ones fit the rest.
        let bytes = |words: usize| 4 * (words * (37 * digits + 33) + 2 * super::THREADS);
        [16, 8].into_iter().find(|&words| bytes(words) <= self.workgroup_memory).unwrap_or(4)
    }

    /// Compiles it on first use.
    pub(super) fn kernel(&self, kernel: Kernel) -> wgpu::ComputePipeline {
        let mut kernels = self.kernels.lock().expect("compiling has panicked");
        kernels.entry(kernel).or_insert_with(|| self.compile(kernel)).clone()
    }

    /// How many kernels it has compiled.
    pub(super) fn compiled(&self) -> usize {
        self.kernels.lock().expect("compiling has panicked").len()
    }

    fn compile(&self, kernel: Kernel) -> wgpu::ComputePipeline {
        const STEP: &str = include_str!("shaders/step.wgsl");
        let lists = || format!("{STEP}{}", include_str!("shaders/lists.wgsl"));
        let (entry, source) = match kernel {
            Kernel::Count => ("count", lists()),
            Kernel::Scan => ("scan", lists()),
            Kernel::Scatter => ("scatter", lists()),
            Kernel::Summarise => ("summarise", lists()),
            Kernel::Join { digits } => {
                let words = self.slice_words(digits);
                let constants = format!("const WORDS = {words}u;\nconst DIGITS = {digits}u;\n");
                ("join", format!("{constants}{STEP}{}", include_str!("shaders/join.wgsl")))
            }
            Kernel::Multiply => ("multiply", include_str!("shaders/dot.wgsl").into()),
        };
        let source = wgpu::ShaderSource::Wgsl(
            format!("{}{source}", include_str!("shaders/common.wgsl")).into(),
        );
        let module = self
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(entry), source });
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.bindings)],
            ..Default::default()
        };
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            module: &module,
            entry_point: Some(entry),
            // The kernels clear what they need; some drivers would clear it all on one thread.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    }
}

/// One buffer's entry in the layout, as in `shaders/common.wgsl`.
fn binding(binding: u32) -> wgpu::BindGroupLayoutEntry {
    let ty = match binding {
        0 => wgpu::BufferBindingType::Uniform,
        _ => wgpu::BufferBindingType::Storage { read_only: binding == 1 },
    };
    let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
}
