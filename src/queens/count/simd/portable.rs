//! Vectors as arrays, which the compiler maps to whatever the target has.

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Portable<const LANES: usize>([u32; LANES]);

impl<const LANES: usize> Portable<LANES> {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl<const LANES: usize> Vector for Portable<LANES> {
    type Proof = ();
    const LANES: usize = LANES;

    #[inline(always)]
    fn splat((): (), value: u32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load((): (), from: &[u32]) -> Self {
        Self(*from.first_chunk().expect("a whole vector"))
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        *to.first_chunk_mut().expect("a whole vector") = self.0;
    }

    #[inline(always)]
    fn store_lanes(self, keep: u32, to: &mut [u32]) {
        let to = &mut to[..LANES];
        let mut kept = 0;
        // Every lane is written, as a branch on `keep` could not be predicted.
        for lane in 0..LANES {
            to[kept] = self.0[lane];
            kept += (keep >> lane & 1) as usize;
        }
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        let mut lanes = 0;
        for lane in 0..LANES {
            lanes |= u32::from(self.0[lane] != 0) << lane;
        }
        lanes
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a.wrapping_add(b))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.zip(self, |a, _| a << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.zip(self, |a, _| a >> bits)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.zip(self, |a, _| a.count_ones())
    }
}
