//! An encoder's arithmetic on x86-64 processors: linear layers, attention and layer norms. Knows nothing of
//! models or of libtorch.
//!
//! A table is its rows end to end. No row's digits depend on the other rows of its table, and no input's on
//! the other inputs of its batch.

// Other processors have no `Cpu`, so nothing reaches the kernels there.
#![cfg_attr(not(target_arch = "x86_64"), allow(unused))]

mod attention;
mod lanes;
mod matrix;
mod norm;
mod quantize;
mod tile;
mod transpose;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use self::attention::Attention;
pub use self::lanes::Cpu;
pub use self::matrix::{Matrix, Numbers, Then};
pub use self::norm::Norm;
