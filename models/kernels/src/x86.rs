//! The vectors of AVX2 and AVX-512, and the choice between them. Knows nothing of the kernels.
//!
//! Each intrinsic here is safe to call because a vector exists, which shows that the processor has it.

use std::arch::x86_64::*;

use crate::lanes::{Cpu, Kernel, Vector};

pub fn detect() -> Vec<Cpu> {
    let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
    let avx512 = avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    let sets = [
        (avx512 && is_x86_feature_detected!("avx512vnni"), Cpu { avx512: true, vnni: true }),
        (avx512, Cpu { avx512: true, vnni: false }),
        (avx2 && is_x86_feature_detected!("avxvnni"), Cpu { avx512: false, vnni: true }),
        (avx2, Cpu { avx512: false, vnni: false }),
    ];
    sets.into_iter().filter_map(|(present, cpu)| present.then_some(cpu)).collect()
}

pub fn run(cpu: Cpu, kernel: impl Kernel) {
    macro_rules! run_with {
        ($features:literal, $vector:ty, $vectors:literal) => {{
            #[target_feature(enable = $features)]
            unsafe fn enabled(kernel: impl Kernel) {
                // SAFETY: these are the instructions of that vector.
                unsafe { kernel.run::<$vector, $vectors>() }
            }
            // SAFETY: only `detect` makes a `Cpu`.
            unsafe { enabled(kernel) }
        }};
    }
    match (cpu.avx512, cpu.vnni) {
        (true, true) => run_with!("avx512f,avx512bw,avx512vnni", Avx512<true>, 4),
        (true, false) => run_with!("avx512f,avx512bw", Avx512<false>, 4),
        (false, true) => run_with!("avx2,fma,avxvnni", Avx2<true>, 2),
        (false, false) => run_with!("avx2,fma", Avx2<false>, 2),
    }
}

#[derive(Clone, Copy)]
struct Avx512<const VNNI: bool>(__m512);

#[derive(Clone, Copy)]
struct Avx2<const VNNI: bool>(__m256);

/// The methods that are one intrinsic each.
macro_rules! plain_methods {
    ($splat:ident, $load:ident, $store:ident; $($name:ident($($other:ident),*) = $intrinsic:ident),*) => {
        #[inline(always)]
        unsafe fn splat(value: f32) -> Self {
            Self(unsafe { $splat(value) })
        }

        #[inline(always)]
        unsafe fn load(from: *const f32) -> Self {
            Self(unsafe { $load(from) })
        }

        #[inline(always)]
        unsafe fn store(self, to: *mut f32) {
            unsafe { $store(to, self.0) }
        }

        #[inline(always)]
        fn prefetch(address: *const f32) {
            unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
        }

        $(
            #[inline(always)]
            fn $name(self $(, $other: Self)*) -> Self {
                Self(unsafe { $intrinsic(self.0 $(, $other.0)*) })
            }
        )*
    };
}

impl<const VNNI: bool> Vector for Avx512<VNNI> {
    const LANES: usize = 16;

    plain_methods!(
        _mm512_set1_ps, _mm512_loadu_ps, _mm512_storeu_ps;
        add(other) = _mm512_add_ps, sub(other) = _mm512_sub_ps, mul(other) = _mm512_mul_ps,
        div(other) = _mm512_div_ps,
        max(other) = _mm512_max_ps, min(other) = _mm512_min_ps, mul_add(factor, term) = _mm512_fmadd_ps,
        abs() = _mm512_abs_ps
    );

    #[inline(always)]
    unsafe fn store_bytes(self, to: *mut u8) {
        unsafe { _mm_storeu_si128(to.cast(), _mm512_cvtepi32_epi8(_mm512_cvtps_epi32(self.0))) }
    }

    #[inline(always)]
    fn swap(self, bit: usize) -> Self {
        unsafe {
            let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            Self(_mm512_permutexvar_ps(_mm512_xor_si512(lanes, _mm512_set1_epi32(bit as i32)), self.0))
        }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        unsafe {
            let first = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let second = _mm512_add_epi32(first, _mm512_set1_epi32(8));
            [
                Self(_mm512_permutex2var_ps(self.0, first, other.0)),
                Self(_mm512_permutex2var_ps(self.0, second, other.0)),
            ]
        }
    }

    #[inline(always)]
    fn into_exponent(self) -> Self {
        Self(unsafe { _mm512_castsi512_ps(_mm512_slli_epi32::<23>(_mm512_castps_si512(self.0))) })
    }

    #[inline(always)]
    fn dot_bytes(self, signed: Self, sums: Self) -> Self {
        unsafe {
            let (a, b) = (_mm512_castps_si512(self.0), _mm512_castps_si512(signed.0));
            let sums = _mm512_castps_si512(sums.0);
            Self(_mm512_castsi512_ps(match VNNI {
                true => _mm512_dpbusd_epi32(sums, a, b),
                false => _mm512_add_epi32(
                    sums,
                    _mm512_madd_epi16(_mm512_maddubs_epi16(a, b), _mm512_set1_epi16(1)),
                ),
            }))
        }
    }

    #[inline(always)]
    fn integers_to_floats(self) -> Self {
        Self(unsafe { _mm512_cvtepi32_ps(_mm512_castps_si512(self.0)) })
    }
}

impl<const VNNI: bool> Vector for Avx2<VNNI> {
    const LANES: usize = 8;

    plain_methods!(
        _mm256_set1_ps, _mm256_loadu_ps, _mm256_storeu_ps;
        add(other) = _mm256_add_ps, sub(other) = _mm256_sub_ps, mul(other) = _mm256_mul_ps,
        div(other) = _mm256_div_ps,
        max(other) = _mm256_max_ps, min(other) = _mm256_min_ps, mul_add(factor, term) = _mm256_fmadd_ps
    );

    #[inline(always)]
    unsafe fn store_bytes(self, to: *mut u8) {
        unsafe {
            let integers = _mm256_cvtps_epi32(self.0);
            let shorts =
                _mm_packs_epi32(_mm256_castsi256_si128(integers), _mm256_extracti128_si256::<1>(integers));
            _mm_storel_epi64(to.cast(), _mm_packus_epi16(shorts, shorts));
        }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(unsafe { _mm256_andnot_ps(_mm256_set1_ps(-0.0), self.0) })
    }

    #[inline(always)]
    fn swap(self, bit: usize) -> Self {
        unsafe {
            let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            Self(_mm256_permutevar8x32_ps(self.0, _mm256_xor_si256(lanes, _mm256_set1_epi32(bit as i32))))
        }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        unsafe {
            let (low, high) = (_mm256_unpacklo_ps(self.0, other.0), _mm256_unpackhi_ps(self.0, other.0));
            [Self(_mm256_permute2f128_ps::<0x20>(low, high)), Self(_mm256_permute2f128_ps::<0x31>(low, high))]
        }
    }

    #[inline(always)]
    fn into_exponent(self) -> Self {
        Self(unsafe { _mm256_castsi256_ps(_mm256_slli_epi32::<23>(_mm256_castps_si256(self.0))) })
    }

    #[inline(always)]
    fn dot_bytes(self, signed: Self, sums: Self) -> Self {
        unsafe {
            let (a, b) = (_mm256_castps_si256(self.0), _mm256_castps_si256(signed.0));
            let sums = _mm256_castps_si256(sums.0);
            Self(_mm256_castsi256_ps(match VNNI {
                true => _mm256_dpbusd_avx_epi32(sums, a, b),
                false => _mm256_add_epi32(
                    sums,
                    _mm256_madd_epi16(_mm256_maddubs_epi16(a, b), _mm256_set1_epi16(1)),
                ),
            }))
        }
    }

    #[inline(always)]
    fn integers_to_floats(self) -> Self {
        Self(unsafe { _mm256_cvtepi32_ps(_mm256_castps_si256(self.0)) })
    }
}
