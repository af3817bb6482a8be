//! The graphics cards of this machine.

use std::fmt;

/// A graphics card, or a driver that imitates one on the CPU.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// The adapter's place in [`adapters`], from 0.
    pub index: usize,
    /// The name that its driver gives it.
    pub name: String,
    /// The driver and its version.
    pub driver: String,
    /// Such as `0000:3b:00.0`, if the driver says.
    pub pci_address: Option<String>,
    /// Whether it runs on the CPU, and so is far slower than the CPU's own backends.
    pub is_software: bool,
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let software = self.is_software.then_some("software");
        let notes = [Some(&self.driver[..]), self.pci_address.as_deref(), software];
        let notes: Vec<_> = notes.into_iter().flatten().filter(|note| !note.is_empty()).collect();
        write!(f, "{} [{}]", self.name, notes.join(", "))
    }
}

/// What [`Backend::Gpu`](crate::common::Backend::Gpu) can run on, likely fastest first. There are none
/// without the cargo feature `gpu`.
pub fn adapters() -> Vec<Adapter> {
    #[cfg(feature = "gpu")]
    return found::describe_all();
    #[cfg(not(feature = "gpu"))]
    Vec::new()
}

#[cfg(feature = "gpu")]
mod found {
    use std::sync::LazyLock;

    use pollster::block_on;

    use super::Adapter;

    /// The adapters of this machine, likely fastest first.
    static FOUND: LazyLock<Vec<wgpu::Adapter>> = LazyLock::new(|| {
        let (backends, flags) = (wgpu::Backends::PRIMARY, wgpu::InstanceFlags::empty());
        let mut instance = wgpu::InstanceDescriptor::new_without_display_handle();
        // Left to itself, wgpu falls back on FXC, a compiler that is no longer maintained. With this, Direct3D
        // is used only where `dxcompiler.dll` is installed, and Vulkan otherwise.
        instance.backend_options.dx12.shader_compiler = wgpu::Dx12Compiler::default_dynamic_dxc();
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..instance });
        let mut found = block_on(instance.enumerate_adapters(backends));
        found.sort_by_key(|adapter| match adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => 0,
            wgpu::DeviceType::Cpu => 2,
            _ => 1,
        });
        // Windows offers each card through both Vulkan and Direct3D.
        let api = found.first().map(|adapter| adapter.get_info().backend);
        found.retain(|adapter| Some(adapter.get_info().backend) == api);
        found
    });

    pub fn describe_all() -> Vec<Adapter> {
        let describe = |(index, adapter): (usize, &wgpu::Adapter)| {
            let info = adapter.get_info();
            Adapter {
                index,
                name: info.name,
                driver: format!("{} {}", info.driver, info.driver_info).trim().into(),
                // wgpu gives none where the bus and the device are both 0, as on Azure.
                pci_address: Some(info.device_pci_bus_id).filter(|address| !address.is_empty()),
                is_software: info.device_type == wgpu::DeviceType::Cpu,
            }
        };
        FOUND.iter().enumerate().map(describe).collect()
    }

    impl Adapter {
        pub(crate) fn in_wgpu(&self) -> &'static wgpu::Adapter {
            &FOUND[self.index]
        }
    }
}
