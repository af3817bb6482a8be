//! The instruction sets that have kernels, and which of them this CPU offers.

use std::fmt;
use std::str::FromStr;

use crate::common::{Error, UnknownName};

/// The instructions that the tuned list and the join run on. All give the same answers.
///
/// The default is the fastest one that this CPU has, found at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Portable code, for any CPU.
    Scalar,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64, with the F and BW subsets (Skylake servers, Zen 4 and later).
    Avx512,
    /// 128-bit vectors on 64-bit Arm, such as Apple silicon and Graviton.
    Neon,
    /// A graphics card, for counting by the join only. It needs the cargo feature `gpu`.
    Gpu,
    /// 128-bit vectors in WebAssembly. Only a build for WebAssembly lists it.
    Simd128,
}

impl Backend {
    /// Every backend for a CPU, whether this one has it or not, slowest first.
    pub const ALL: &'static [Self] = if cfg!(target_arch = "wasm32") {
        &[Self::Scalar, Self::Simd128]
    } else {
        &[Self::Scalar, Self::Neon, Self::Avx2, Self::Avx512]
    };

    /// Every backend that can be named: those of [`ALL`](Self::ALL), and the GPU.
    pub const ALL_WITH_GPU: &'static [Self] = if cfg!(target_arch = "wasm32") {
        &[Self::Scalar, Self::Simd128, Self::Gpu]
    } else {
        &[Self::Scalar, Self::Avx2, Self::Avx512, Self::Neon, Self::Gpu]
    };

    /// The backend's name on the command line, in Python and in checkpoints.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Gpu => "gpu",
            Self::Simd128 => "simd128",
        }
    }

    /// Whether this machine can run it.
    pub fn is_available(self) -> bool {
        match self {
            Self::Scalar => true,
            Self::Gpu => !crate::common::adapters().is_empty(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_available()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
            }
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            // An engine without these vectors refuses the whole module, so it never gets here.
            Self::Simd128 => cfg!(target_arch = "wasm32"),
            _ => false,
        }
    }

    pub(crate) fn needs(self) -> &'static str {
        match self {
            Self::Scalar => "nothing",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512 (F and BW)",
            Self::Neon => "NEON",
            Self::Gpu => "a graphics card",
            Self::Simd128 => "WebAssembly",
        }
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::ALL.iter().copied().rfind(|backend| backend.is_available()).unwrap_or(Self::Scalar)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        crate::common::names::choose("backend", Self::ALL_WITH_GPU.iter().copied(), name)
    }
}

/// A backend that this CPU was seen to have. The kernels' safety rests on that.
#[derive(Clone, Copy, Debug)]
pub struct Detected(Backend);

impl Detected {
    /// An error if this CPU lacks the backend.
    pub fn new(backend: Backend) -> Result<Self, Error> {
        if backend == Backend::Gpu {
            Err(Error::BackendUnused(backend))
        } else if backend.is_available() {
            Ok(Self(backend))
        } else {
            Err(Error::BackendUnavailable(backend))
        }
    }

    /// Which backend it is.
    pub fn backend(self) -> Backend {
        self.0
    }

    /// The backends of this CPU, slowest first.
    pub fn all() -> Vec<Self> {
        #[cfg(test)]
        name_skipped_backends();
        Backend::ALL.iter().filter_map(|&backend| Self::new(backend).ok()).collect()
    }
}

/// It writes past the test harness, which hides `eprintln!`.
#[cfg(test)]
fn name_skipped_backends() {
    use std::io::Write;
    static SAID: std::sync::Once = std::sync::Once::new();
    SAID.call_once(|| {
        for error in Backend::ALL.iter().filter_map(|&backend| Detected::new(backend).err()) {
            writeln!(std::io::stderr(), "SKIPPED in the kernel tests: {error}").unwrap();
        }
    });
}
