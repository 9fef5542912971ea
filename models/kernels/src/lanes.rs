//! Vectors of 32-bit lanes, whatever the instructions behind them. Knows nothing of tables.
//!
//! A kernel is compiled once for each set of instructions, by being inlined into a function that enables the
//! set. So all that a kernel calls is `#[inline(always)]`, and no closure holds a vector operation.

/// The most lanes in a vector, which is also the floats in a cache line.
pub const MOST_LANES: usize = 16;

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    pub(crate) avx512: bool,
    /// It multiplies bytes and adds them up in one instruction, which cannot overflow.
    pub(crate) vnni: bool,
}

impl Cpu {
    /// The fastest comes first. There are none without AVX2 and FMA.
    pub fn all() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        return crate::x86::detect();
        #[cfg(not(target_arch = "x86_64"))]
        Vec::new()
    }

    pub fn has_avx512(self) -> bool {
        self.avx512
    }

    pub fn has_vnni(self) -> bool {
        self.vnni
    }

    /// Of a tile.
    pub(crate) fn columns(self) -> usize {
        if self.avx512 { 64 } else { 16 }
    }

    pub(crate) fn run(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        crate::x86::run(self, kernel);
    }
}

pub trait Kernel {
    /// A row of a tile is `VECTORS` vectors.
    ///
    /// # Safety
    /// The processor must have the instructions of `V`.
    unsafe fn run<V: Vector, const VECTORS: usize>(self);
}

/// Its lanes hold floats, unless a method says that they are integers or bytes. That a value of it exists shows that
/// the processor has its instructions.
pub trait Vector: Copy {
    const LANES: usize;

    /// # Safety
    /// The processor must have the instructions.
    unsafe fn splat(value: f32) -> Self;
    /// # Safety
    /// As for `splat`, and `from` must have a float for each lane.
    unsafe fn load(from: *const f32) -> Self;
    /// # Safety
    /// `to` must have room for a float for each lane.
    unsafe fn store(self, to: *mut f32);
    /// Rounds each lane, which must lie between 0 and 255.
    ///
    /// # Safety
    /// `to` must have room for a byte for each lane.
    unsafe fn store_bytes(self, to: *mut u8);
    /// Hints that this memory will be read. Any address will do.
    fn prefetch(address: *const f32);

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn div(self, other: Self) -> Self;
    fn mul_add(self, factor: Self, term: Self) -> Self;
    /// These two give `other` if either is NaN.
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn abs(self) -> Self;
    /// Each lane changes places with the one whose number differs by this bit.
    fn swap(self, bit: usize) -> Self;
    /// Takes a lane from each in turn.
    fn interleave(self, other: Self) -> [Self; 2];
    /// Moves each lane's lowest bits into its exponent.
    fn into_exponent(self) -> Self;
    /// Adds to each integer of `sums` the products of the lane's four unsigned bytes with the four of `signed`.
    fn dot_bytes(self, signed: Self, sums: Self) -> Self;
    fn integers_to_floats(self) -> Self;

    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        // SAFETY: `self` exists.
        unsafe { Self::splat(value) }
    }

    /// The highest power comes first.
    #[inline(always)]
    fn polynomial<const N: usize>(self, coefficients: [f32; N]) -> Self {
        let mut sum = self.constant(coefficients[0]);
        for &coefficient in &coefficients[1..] {
            sum = sum.mul_add(self, self.constant(coefficient));
        }
        sum
    }

    /// 2 to this power, which must lie between -126 and 127.
    #[inline(always)]
    fn exp2(self) -> Self {
        // Adding it rounds to a whole number, and leaves that number's biased exponent in the lowest bits.
        let shift = self.constant(12_582_912.0 + 127.0);
        let whole = self.add(shift);
        // A minimax fit from -0.5 to 0.5, within 8e-8.
        let fit = [0.001_327_648_8, 0.009_675_547, 0.055_507_135, 0.240_221_2, 0.693_146_94, 1.000_000_1];
        self.sub(whole.sub(shift)).polynomial(fit).mul(whole.into_exponent())
    }

    /// `x Φ(x)`, which is `max(x, 0) - |x| Φ(-|x|)`.
    #[inline(always)]
    fn gelu(self) -> Self {
        let size = self.abs().min(self.constant(6.0));
        // A minimax fit of log2 Φ(-x) up to 6, which moves the result by at most 1e-7.
        let fit = [
            2.904_232_7e-5,
            -7.323_197e-4,
            0.007_953_769,
            -0.053_205_073,
            -0.458_934_84,
            -1.151_145,
            -0.999_999_1,
        ];
        self.constant(0.0).max(self).sub(size.mul(size.polynomial(fit).exp2()))
    }

    #[inline(always)]
    fn highest_lane(mut self) -> f32 {
        for stage in 0..Self::LANES.ilog2() {
            self = self.max(self.swap(1 << stage));
        }
        let mut lanes = [0.0; MOST_LANES];
        // SAFETY: it has room for any vector.
        unsafe { self.store(lanes.as_mut_ptr()) };
        lanes[0]
    }
}

/// Floats that start on a cache line, so that no vector lies across two.
pub struct Aligned(Vec<Line>);

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([f32; MOST_LANES]);

impl Aligned {
    pub fn zeros(count: usize) -> Self {
        Self(vec![Line([0.0; MOST_LANES]); count.div_ceil(MOST_LANES)])
    }
}

impl std::ops::Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        // SAFETY: a line is floats and nothing else.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() * MOST_LANES) }
    }
}

impl std::ops::DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        // SAFETY: as above.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), self.0.len() * MOST_LANES) }
    }
}
