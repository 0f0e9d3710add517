//! The few vector operations that the count needs, and the choice among their implementations.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use super::Backend;
use portable::Portable;

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 16;

/// A vector of `u32` lanes.
///
/// One can only be made from a `Proof` that the processor has its instructions, which is what
/// makes every operation safe. Where a `u32` stands for a set of lanes, bit 0 is the first.
pub(super) trait Vector: Copy {
    type Proof: Copy;
    /// A power of two, at most [`MAX_LANES`].
    const LANES: usize;

    fn splat(proof: Self::Proof, value: u32) -> Self;
    /// Reads the first `LANES` values.
    fn load(proof: Self::Proof, from: &[u32]) -> Self;
    /// Overwrites the first `LANES` values.
    fn store(self, to: &mut [u32]);
    /// Writes the lanes in `keep` side by side, and anything to the rest of the first `LANES`.
    fn store_lanes(self, keep: u32, to: &mut [u32]);
    fn nonzero_lanes(self) -> u32;

    fn and(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Lanes that add up to the number of bits set in the whole vector.
    fn count_ones(self) -> Self;
}

/// A loop that is written once for every kind of vector.
pub(super) trait Kernel {
    type Output;

    /// This and all that it calls must be `#[inline(always)]`, and so free of closures that touch
    /// vectors: only code inlined into a back end is compiled with that back end's instructions.
    fn run<V: Vector>(self, proof: V::Proof) -> Self::Output;
}

/// A back end that this processor is known to have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Cpu {
    #[default]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Detected),
    /// Runs the kernels at the width of AVX-512 on any processor.
    #[cfg(test)]
    SixteenLanes,
}

impl Cpu {
    pub(super) fn detect(backend: Backend) -> Option<Self> {
        match backend {
            Backend::Portable => Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => avx2::Detected::new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => avx512::Detected::new().map(Self::Avx512),
            #[cfg(not(target_arch = "x86_64"))]
            Backend::Avx2 | Backend::Avx512 => None,
        }
    }

    #[cfg(test)]
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let real = Backend::available().filter_map(Self::detect);
        real.chain([Self::SixteenLanes])
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => kernel.run::<Portable<4>>(()),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => detected.run(kernel),
            #[cfg(test)]
            Self::SixteenLanes => kernel.run::<Portable<16>>(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct EverySetOfLanes;

    impl Kernel for EverySetOfLanes {
        type Output = ();

        fn run<V: Vector>(self, proof: V::Proof) {
            for set in 0..1_u32 << V::LANES {
                let value = |lane| (set >> lane & 1) * (0x8765_4321_u32 + set).rotate_left(lane);
                let values: Vec<_> = (0..V::LANES as u32).map(value).collect();
                let vector = V::load(proof, &values);
                assert_eq!(vector.nonzero_lanes(), set);

                let mut stored = [0; MAX_LANES];
                vector.count_ones().store(&mut stored);
                assert_eq!(
                    stored.iter().sum::<u32>(),
                    values.iter().map(|v| v.count_ones()).sum::<u32>()
                );

                vector.store_lanes(set, &mut stored);
                let kept = &stored[..set.count_ones() as usize];
                assert!(kept.iter().eq(values.iter().filter(|&&value| value != 0)));
            }
        }
    }

    #[test]
    fn every_set_of_lanes_is_found_counted_and_packed() {
        Cpu::all().for_each(|cpu| cpu.run(EverySetOfLanes));
    }
}
