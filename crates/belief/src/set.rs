//! Subsets of a frame of discernment.

use std::ops::BitAnd;

/// A set of elements, numbered from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(pub u128);

impl Set {
    /// The largest frame.
    pub const MOST_ELEMENTS: usize = u128::BITS as usize;

    /// One element alone.
    pub fn of(element: usize) -> Self {
        Self(1 << element)
    }

    /// Θ: all the elements of a frame.
    pub fn whole(frame: usize) -> Self {
        (0..frame).collect()
    }

    /// How many elements it has.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its elements, rising.
    pub fn elements(self) -> impl Iterator<Item = usize> {
        let shrinking =
            std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        shrinking.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(elements: I) -> Self {
        Self(elements.into_iter().fold(0, |bits, element| bits | Self::of(element).0))
    }
}
