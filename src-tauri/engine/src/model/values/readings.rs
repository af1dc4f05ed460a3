//! Cells that can be read in two ways.

use crate::model::data::{DateOrder, DecimalMark};

/// A way to write dates or numbers. A file may follow one for its dates, and the other for its numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Convention {
    /// The month comes first, or a point comes before the cents.
    American,
    /// The day comes first, or a comma comes before the cents.
    European,
}

impl Convention {
    pub const BOTH: [Self; 2] = [Self::American, Self::European];

    pub fn other(self) -> Self {
        match self {
            Convention::American => Convention::European,
            Convention::European => Convention::American,
        }
    }
}

impl From<DateOrder> for Convention {
    fn from(order: DateOrder) -> Self {
        match order {
            DateOrder::Mdy => Convention::American,
            DateOrder::Dmy => Convention::European,
        }
    }
}

impl From<Convention> for DateOrder {
    fn from(convention: Convention) -> Self {
        match convention {
            Convention::American => DateOrder::Mdy,
            Convention::European => DateOrder::Dmy,
        }
    }
}

impl From<Convention> for DecimalMark {
    fn from(convention: Convention) -> Self {
        match convention {
            Convention::American => DecimalMark::Point,
            Convention::European => DecimalMark::Comma,
        }
    }
}

impl DecimalMark {
    /// None where each cell speaks for itself.
    pub(crate) fn convention(self) -> Option<Convention> {
        match self {
            DecimalMark::Point => Some(Convention::American),
            DecimalMark::Comma => Some(Convention::European),
            DecimalMark::Mixed => None,
        }
    }
}

/// What one cell is under each convention. They are equal where it does not matter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Readings<T> {
    pub american: Option<T>,
    pub european: Option<T>,
    /// It also fits a third convention, so that fitting only one of these two proves nothing.
    pub unproven: bool,
}

impl<T: Copy + PartialEq> Readings<T> {
    #[inline]
    pub fn new(american: Option<T>, european: Option<T>) -> Self {
        Self { american, european, unproven: false }
    }

    #[inline]
    pub fn certain(value: Option<T>) -> Self {
        Self::new(value, value)
    }

    /// Whether it can be read at all.
    pub fn fits(self) -> bool {
        self.american.is_some() || self.european.is_some()
    }

    /// Each value that it may have.
    pub fn values(self) -> impl Iterator<Item = T> {
        self.american.into_iter().chain(self.european)
    }

    /// Its value, if it can only have one.
    #[inline]
    pub fn sole(self) -> Option<T> {
        match (self.american, self.european) {
            (Some(american), Some(european)) => (american == european).then_some(american),
            (american, european) => american.or(european).filter(|_| !self.unproven),
        }
    }

    /// Its value under a convention, or without one if it can only have one.
    #[inline]
    pub fn under(self, convention: Option<Convention>) -> Option<T> {
        match convention {
            Some(Convention::American) => self.american,
            Some(Convention::European) => self.european,
            None => self.sole(),
        }
    }
}
