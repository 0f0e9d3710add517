//! Vectors on AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::Avx2Bytes;
use super::{Kernel, Vector};

/// Proof that the processor has the features that [`run`] enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detected(());

impl super::avx2::HasAvx2 for Detected {}

impl Detected {
    pub(super) fn new() -> Option<Self> {
        let detected = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        detected.then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: `new` detected each of the features.
        unsafe { run(self, kernel) }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
fn run<K: Kernel>(detected: Detected, kernel: K) -> K::Output {
    kernel.run::<Avx512>(detected)
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    type Proof = Detected;
    /// Half-width registers, of which AVX-512 has twice as many. Full ones make exact cover a third
    /// slower on Skylake, where they lower the clock.
    type Bytes = Avx2Bytes<Detected>;
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(_: Detected, value: u32) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(_: Detected, from: &[u32]) -> Self {
        let from = &from[..Self::LANES];
        // SAFETY: AVX-512 was detected, and the slice is as long as a vector.
        Self(unsafe { _mm512_loadu_si512(from.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        let to = &mut to[..Self::LANES];
        // SAFETY: `self` proves that the processor has AVX-512, and the slice is as long as a vector.
        unsafe { _mm512_storeu_si512(to.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_lanes(self, keep: u32, to: &mut [u32]) {
        // Compressing straight to memory is very slow on some processors.
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe { _mm512_maskz_compress_epi32(keep as u16, self.0) }).store(to);
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: `self` proves that the processor has AVX-512.
        u32::from(unsafe { _mm512_testn_epi32_mask(self.0, self.0) })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe { _mm512_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe { _mm512_sllv_epi32(self.0, _mm512_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe { _mm512_srlv_epi32(self.0, _mm512_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: `self` proves that the processor has AVX-512.
        Self(unsafe {
            let ones_in_nibble = _mm512_broadcast_i32x4(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let nibble = Self(_mm512_set1_epi8(0xf));
            let low = _mm512_shuffle_epi8(ones_in_nibble, self.and(nibble).0);
            let high = _mm512_shuffle_epi8(ones_in_nibble, self.shr(4).and(nibble).0);
            _mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512())
        })
    }
}
