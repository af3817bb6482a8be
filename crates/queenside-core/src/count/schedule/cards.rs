//! Which graphics cards a count takes: those that the user names, or that Slurm has allotted.
//!
//! Vulkan ignores `CUDA_VISIBLE_DEVICES`, and so can show a job the cards of other jobs. Where we
//! cannot tell which are ours, we refuse, and never guess.

use std::cmp::Ordering;
use std::env;
use std::process::Command;

use super::driver;
use crate::common::{Adapter, Error, adapters};

const NO_FEATURE: &str = "this build has no backend `gpu`; \
    in a checkout of the source, run `cargo install --path crates/queenside-cli --features gpu`";

/// The named adapters; or else those that Slurm has allotted to this job; or else the first.
pub fn choose(names: &[String]) -> Result<Vec<Adapter>, Error> {
    let all = adapters();
    let chosen = match all.first() {
        // A software adapter is a poor answer where the machine has a card whose driver did not load.
        Some(first)
            if first.is_software && names.is_empty() && driver::machine_has_nvidia_card() =>
        {
            Err(driver::why_no_card())
        }
        None => Err(if cfg!(feature = "gpu") { driver::why_no_card() } else { NO_FEATURE.into() }),
        _ if !names.is_empty() => named(&all, names),
        _ if env::var_os("SLURM_JOB_ID").is_some() => allotted(&all, &Allotment::of_this_job()),
        Some(first) => Ok(vec![first.clone()]),
    };
    chosen.map_err(|reason| Error::Gpu { reason })
}

/// What [`choose`] takes with no names, unless that is a software adapter.
pub fn choose_real() -> Result<Vec<Adapter>, Error> {
    let chosen = choose(&[])?;
    if chosen.iter().any(|adapter| adapter.is_software) {
        return Err(Error::Gpu { reason: driver::why_no_card() });
    }
    Ok(chosen)
}

/// Whether there is a real card, even if no driver offers it to us. A build without the feature
/// `gpu` asks only whether a Slurm job has been given one, which then goes to waste.
pub fn machine_has_a_card() -> bool {
    let has_nvidia_device = cfg!(feature = "gpu") && driver::machine_has_nvidia_card();
    cards_of_slurm_job().is_some_and(|count| count > 0)
        || has_nvidia_device
        || adapters().iter().any(|adapter| !adapter.is_software)
}

fn cards_of_slurm_job() -> Option<usize> {
    env::var("SLURM_GPUS_ON_NODE").ok()?.parse().ok()
}

fn named(all: &[Adapter], names: &[String]) -> Result<Vec<Adapter>, String> {
    let is_named = |adapter: &Adapter, name: &str| {
        // `all` means the real cards, unless there is none.
        let is_in_all = !adapter.is_software || all[0].is_software;
        name.parse() == Ok(adapter.index)
            || (name.eq_ignore_ascii_case("all") && is_in_all)
            || has_address(adapter, name)
    };
    let names = || names.iter().map(|name| name.trim());
    if let Some(name) = names().find(|name| !all.iter().any(|adapter| is_named(adapter, name))) {
        let list: Vec<_> =
            all.iter().map(|adapter| format!("{}, {adapter}", adapter.index)).collect();
        return Err(format!("there is no device `{name}`; the devices are {}", list.join("; ")));
    }
    Ok(all.iter().filter(|adapter| names().any(|name| is_named(adapter, name))).cloned().collect())
}

fn has_address(adapter: &Adapter, address: &str) -> bool {
    let own = adapter.pci_address.as_deref().and_then(pci_numbers);
    own.is_some() && own == pci_numbers(address)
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
    /// The PCI addresses of NVIDIA's cards, whose tool can tell them.
    pci_addresses: Vec<String>,
}

impl Allotment {
    fn of_this_job() -> Self {
        let pci_addresses = visible_nvidia_cards().unwrap_or_default();
        Self { count: cards_of_slurm_job().unwrap_or(pci_addresses.len()), pci_addresses }
    }
}

/// The PCI addresses of the cards in `CUDA_VISIBLE_DEVICES`, which Slurm sets to the job's.
fn visible_nvidia_cards() -> Option<Vec<String>> {
    let cards = env::var("CUDA_VISIBLE_DEVICES").ok().filter(|cards| !cards.is_empty())?;
    let query = ["--query-gpu=pci.bus_id", "--format=csv,noheader", &format!("--id={cards}")];
    let output = Command::new("nvidia-smi").args(query).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    output.status.success().then(|| text.split_whitespace().map(String::from).collect())
}

fn allotted(all: &[Adapter], job: &Allotment) -> Result<Vec<Adapter>, String> {
    let mut cards: Vec<_> = all.iter().filter(|adapter| !adapter.is_software).cloned().collect();
    let seen = cards.len();
    let count = job.count;
    if seen == 0 {
        return Err(
            "this Slurm job sees only a software adapter, and will not count on that".into()
        );
    }
    if count == 0 {
        return Err("this Slurm job has no GPU allotted to it".into());
    }
    if job.pci_addresses.len() == count {
        // A card with another address is not ours. One with no address, as on Azure, may be.
        cards.retain(|card| {
            card.pci_address.is_none()
                || job.pci_addresses.iter().any(|ours| has_address(card, ours))
        });
        if cards.iter().filter(|card| card.pci_address.is_some()).count() == count {
            cards.retain(|card| card.pci_address.is_some());
        }
    }
    match cards.len().cmp(&count) {
        Ordering::Equal => Ok(cards),
        Ordering::Less => {
            Err(format!("this Slurm job has {count} cards, but sees only {} of them", cards.len()))
        }
        Ordering::Greater => Err(format!(
            "this Slurm job has {count} of the {seen} cards that it sees, and cannot tell which"
        )),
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

    #[test]
    fn cards_without_an_address_are_taken_only_if_their_number_fits() {
        let chosen = |all: &[Adapter], addresses| {
            let pci_addresses = list(addresses);
            indices(allotted(all, &Allotment { count: pci_addresses.len(), pci_addresses }))
        };
        let mut all = machine();
        all[0].pci_address = None;
        assert_eq!(chosen(&all[..1], "00000001:00:00.0"), Some(vec![0]));
        assert_eq!(chosen(&all, "00000001:00:00.0"), Some(vec![0]));
        assert_eq!(chosen(&all, "00000001:AF:00.0"), Some(vec![1]));
        all[1].pci_address = None;
        assert_eq!(chosen(&all, "00000001:00:00.0 00000002:00:00.0"), Some(vec![0, 1]));
        assert_eq!(chosen(&all, "00000001:00:00.0"), None, "it cannot tell which");
    }
}
