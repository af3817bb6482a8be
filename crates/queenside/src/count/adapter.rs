//! The graphics cards of this machine, and which of them a count takes.

use std::process::Command;
use std::{env, fmt};

use crate::Error;

/// A graphics card, or a driver that imitates one on the CPU.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// Its place in [`adapters`], from 0.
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

/// What [`Backend::Gpu`](crate::Backend::Gpu) can run on, likely fastest first. There are none
/// without the cargo feature `gpu`.
pub fn adapters() -> Vec<Adapter> {
    #[cfg(feature = "gpu")]
    return super::join::gpu::adapters();
    #[cfg(not(feature = "gpu"))]
    Vec::new()
}

const NO_FEATURE: &str = "this build has no backend `gpu`; \
    build it with the cargo feature `gpu`, as in `cargo install queenside-cli --features gpu`";
const NO_DRIVER: &str = "no GPU was found; install your card's Vulkan driver and the Vulkan loader \
    (on Debian, `libvulkan1` with `mesa-vulkan-drivers` or `nvidia-vulkan-icd`)";

/// The named adapters; or else those that Slurm has allotted to this job; or else the first.
pub(super) fn choose(names: &[String]) -> Result<Vec<Adapter>, Error> {
    let all = adapters();
    let chosen = match all.first() {
        None => Err(if cfg!(feature = "gpu") { NO_DRIVER } else { NO_FEATURE }.into()),
        _ if !names.is_empty() => named(&all, names),
        _ if env::var_os("SLURM_JOB_ID").is_some() => allotted(&all, &Allotment::of_this_job()),
        Some(first) => Ok(vec![first.clone()]),
    };
    chosen.map_err(|reason| Error::Gpu { reason })
}

fn named(all: &[Adapter], names: &[String]) -> Result<Vec<Adapter>, String> {
    let is_named = |adapter: &Adapter, name: &str| {
        let address = adapter.pci_address.as_deref().and_then(pci_numbers);
        name.parse() == Ok(adapter.index)
            || name.eq_ignore_ascii_case("all") && (!adapter.is_software || all[0].is_software)
            || address.is_some() && address == pci_numbers(name)
    };
    let names = || names.iter().map(|name| name.trim());
    if let Some(name) = names().find(|name| !all.iter().any(|adapter| is_named(adapter, name))) {
        let list: Vec<_> =
            all.iter().map(|adapter| format!("{}, {adapter}", adapter.index)).collect();
        return Err(format!("there is no device `{name}`; the devices are {}", list.join("; ")));
    }
    Ok(all.iter().filter(|adapter| names().any(|name| is_named(adapter, name))).cloned().collect())
}

/// Tools write the domain with four digits or eight, or leave it out.
fn pci_numbers(address: &str) -> Option<[u32; 4]> {
    let numbers = address.split([':', '.']).map(|number| u32::from_str_radix(number, 16).ok());
    match numbers.collect::<Option<Vec<_>>>()?[..] {
        [bus, device, function] => Some([0, bus, device, function]),
        [domain, bus, device, function] => Some([domain, bus, device, function]),
        _ => None,
    }
}

/// What is known of a Slurm job's cards.
struct Allotment {
    count: usize,
    /// Of NVIDIA's cards, whose tool can say.
    pci_addresses: Vec<String>,
}

impl Allotment {
    fn of_this_job() -> Self {
        let count = env::var("SLURM_GPUS_ON_NODE").ok().and_then(|count| count.parse().ok());
        let ask = |cards: String| {
            let query =
                ["--query-gpu=pci.bus_id", "--format=csv,noheader", &format!("--id={cards}")];
            Command::new("nvidia-smi")
                .args(query)
                .output()
                .ok()
                .filter(|output| output.status.success())
        };
        let cards = env::var("CUDA_VISIBLE_DEVICES").ok().filter(|cards| !cards.is_empty());
        let text =
            cards.and_then(ask).map(|output| String::from_utf8_lossy(&output.stdout).into_owned());
        let pci_addresses: Vec<_> =
            text.iter().flat_map(|text| text.split_whitespace()).map(String::from).collect();
        Self { count: count.unwrap_or(pci_addresses.len()), pci_addresses }
    }
}

/// Vulkan ignores `CUDA_VISIBLE_DEVICES`, and can show a job the cards of others.
fn allotted(all: &[Adapter], job: &Allotment) -> Result<Vec<Adapter>, String> {
    let cards: Vec<_> = all.iter().filter(|adapter| !adapter.is_software).cloned().collect();
    let (seen, count) = (cards.len(), job.count);
    if seen == 0 {
        Err("this Slurm job sees only a software adapter, and will not count on that".into())
    } else if count == 0 {
        Err("this Slurm job has no GPU allotted to it".into())
    } else if job.pci_addresses.len() == count {
        named(&cards, &job.pci_addresses)
    } else if seen == count {
        Ok(cards)
    } else {
        Err(format!(
            "this Slurm job has {count} of the {seen} cards that it sees, and cannot tell which"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two cards and lavapipe.
    fn machine() -> Vec<Adapter> {
        let adapter = |(index, address): (usize, Option<&str>)| Adapter {
            index,
            name: "a card".into(),
            driver: String::new(),
            pci_address: address.map(String::from),
            is_software: address.is_none(),
        };
        [Some("0000:3b:00.0"), Some("0001:af:00.0"), None]
            .into_iter()
            .enumerate()
            .map(adapter)
            .collect()
    }

    fn indices(chosen: Result<Vec<Adapter>, String>) -> Option<Vec<usize>> {
        Some(chosen.ok()?.iter().map(|adapter| adapter.index).collect())
    }

    fn list(names: &str) -> Vec<String> {
        names.split_whitespace().map(String::from).collect()
    }

    #[test]
    fn a_device_is_named_by_its_index_or_address() {
        let chosen = |names| indices(named(&machine(), &list(names)));
        assert_eq!(chosen("2"), Some(vec![2]));
        assert_eq!(chosen("ALL"), Some(vec![0, 1]));
        assert_eq!(chosen("1 3B:00.0 0"), Some(vec![0, 1]));
        assert_eq!(chosen("00000001:AF:00.0"), Some(vec![1]));
        assert_eq!([chosen("3"), chosen("0 af:00.0"), chosen("card")], [None, None, None]);
    }

    #[test]
    fn a_slurm_job_takes_its_own_cards_or_none() {
        let chosen = |all: &[Adapter], count, addresses| {
            indices(allotted(all, &Allotment { count, pci_addresses: list(addresses) }))
        };
        let all = machine();
        assert_eq!(chosen(&all, 1, "00000001:AF:00.0"), Some(vec![1]));
        assert_eq!(chosen(&all, 2, ""), Some(vec![0, 1]));
        assert_eq!(chosen(&all[1..], 1, ""), Some(vec![1]));
        assert_eq!(chosen(&all[..1], 1, "00000001:AF:00.0"), None, "it sees only another's card");
        assert_eq!(chosen(&all, 1, ""), None, "it cannot tell which");
        assert_eq!(chosen(&all, 0, ""), None);
        assert_eq!(chosen(&all[2..], 1, ""), None);
    }
}
