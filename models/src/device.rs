//! Choosing the device and setting it up. Knows nothing of models.

use std::ffi::{CStr, c_void};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use tch::{Cuda, Device, Kind, Tensor};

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
                try_kernels(Device::Cuda(index)).with_context(|| {
                    format!(
                        "this libtorch cannot run on cuda:{index}; choose another GPU, or use --device cpu"
                    )
                })?;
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

/// CUDA also counts a GPU that is too old or too new for the kernels in this build.
fn try_kernels(device: Device) -> Result<()> {
    let ones = Tensor::f_ones([8, 8], (Kind::Float, device))?;
    ensure!(ones.f_matmul(&ones)?.f_sum(None)?.f_double_value(&[])? == 512.0, "it multiplies wrongly");
    Ok(())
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

// tch binds neither of these.
unsafe extern "C" {
    #[link_name = "_ZN2at13globalContextEv"]
    fn global_context() -> *mut c_void;
    #[link_name = "_ZN2at7Context14setSDPUseCuDNNEb"]
    fn allow_cudnn_attention(context: *mut c_void, allowed: bool);
}

/// Process-wide settings. Call it first, before libtorch starts its threads.
pub fn tune() {
    // Without this, MKL's rounding depends on the number of threads and on the size of the batch.
    if std::env::var_os("MKL_CBWR").is_none() {
        // SAFETY: there is only one thread yet.
        unsafe { std::env::set_var("MKL_CBWR", "AUTO,STRICT") };
    }
    // cuDNN's attention builds a graph for each new shape, and nearly every batch has one.
    // SAFETY: it sets a flag of libtorch's one context.
    unsafe { allow_cudnn_attention(global_context(), false) };
    // docoracle's allocator turns huge pages off, and a child inherits that. Tensors are large enough to gain by them.
    #[cfg(target_os = "linux")]
    // SAFETY: it only clears a flag of this process.
    unsafe {
        libc::prctl(libc::PR_SET_THP_DISABLE, 0, 0, 0, 0);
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
