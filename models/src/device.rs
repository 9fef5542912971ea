//! Choosing the device and setting it up. Knows nothing of models.

use std::ffi::CStr;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use tch::{Cuda, Device};

#[derive(Clone, Copy)]
pub enum Choice {
    Auto,
    Cpu,
    Cuda(usize),
}

impl FromStr for Choice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "auto" => Ok(Self::Auto),
            "cpu" => Ok(Self::Cpu),
            "cuda" => Ok(Self::Cuda(0)),
            _ => (text.strip_prefix("cuda:").and_then(|index| index.parse().ok()).map(Self::Cuda))
                .ok_or("expected auto, cpu, cuda or cuda:N"),
        }
    }
}

impl Choice {
    pub fn resolve(self) -> Result<Device> {
        match self {
            Self::Cpu => Ok(Device::Cpu),
            Self::Auto => Ok(Self::Cuda(0).resolve().unwrap_or(Device::Cpu)),
            Self::Cuda(index) => {
                let count = count_gpus()?;
                ensure!(
                    count > 0,
                    "CUDA finds no GPU; check the driver with nvidia-smi, or use --device cpu"
                );
                ensure!(index < count, "there is no cuda:{index}; the last GPU is cuda:{}", count - 1);
                Ok(Device::Cuda(index))
            }
        }
    }
}

pub fn name(device: Device) -> String {
    match device {
        Device::Cuda(index) => format!("cuda:{index}"),
        _ => "cpu".to_owned(),
    }
}

fn count_gpus() -> Result<usize> {
    // The linker drops this library, since no symbol in it is used: it registers itself when loaded.
    // SAFETY: the name is a C string, and the library is never unloaded.
    if unsafe { libc::dlopen(c"libtorch_cuda.so".as_ptr(), libc::RTLD_NOW | libc::RTLD_GLOBAL) }.is_null() {
        // SAFETY: after a failed dlopen, dlerror gives a C string.
        let reason = unsafe { CStr::from_ptr(libc::dlerror()) }.to_string_lossy();
        bail!("this worker has no CUDA ({reason}); build it with `make CUDA=1`, or use --device cpu");
    }
    Ok(usize::try_from(Cuda::device_count()).unwrap_or(0))
}

/// Process-wide settings. Call it first, before libtorch starts its threads.
pub fn tune() {
    // Without this, MKL's rounding depends on the number of threads and on the size of the batch.
    if std::env::var_os("MKL_CBWR").is_none() {
        // SAFETY: there is only one thread yet.
        unsafe { std::env::set_var("MKL_CBWR", "AUTO,STRICT") };
    }
    // Each layer frees and allocates megabytes. Keeping them saves faulting every page in again.
    #[cfg(target_env = "gnu")]
    // SAFETY: these only set thresholds of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 256 << 20);
        // A thread's heaps of 64 MiB ignore that threshold, and heed this.
        libc::mallopt(libc::M_TOP_PAD, 64 << 20);
    }
}
