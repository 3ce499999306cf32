//! Arithmetic and checks on values that end in a refusal where they cannot go on.

use crate::refusal::{Flaw, Refusal};
use crate::value::{Amount, Grams, List, Period, Ratio};

const MILLION: u128 = 1_000_000;

macro_rules! sums {
    ($($name:ident),*) => {$(
        impl $name {
            /// The sum, or [`Refusal::Overflow`] if it does not fit in 64 bits.
            pub fn plus(self, other: Self) -> Result<Self, Refusal> {
                self.0.checked_add(other.0).map(Self).ok_or(Refusal::Overflow)
            }

            /// The difference, or [`Refusal::Overflow`] if `other` is the larger.
            pub fn minus(self, other: Self) -> Result<Self, Refusal> {
                self.0.checked_sub(other.0).map(Self).ok_or(Refusal::Overflow)
            }

            /// The sum of all the parts, or [`Refusal::Overflow`] if it does not fit in 64 bits.
            pub fn total(parts: impl IntoIterator<Item = Self>) -> Result<Self, Refusal> {
                parts.into_iter().try_fold(Self::ZERO, Self::plus)
            }
        }
    )*};
}

sums!(Amount, Grams, Ratio);

pub(crate) fn narrow(wide: u128) -> Result<u64, Refusal> {
    u64::try_from(wide).map_err(|_| Refusal::Overflow)
}

/// `one` times `other` over `divisor`, rounded down.
pub(crate) fn quotient(one: u128, other: u128, divisor: u128) -> Result<Amount, Refusal> {
    narrow(one.checked_mul(other).and_then(|product| product.checked_div(divisor)).ok_or(Refusal::Overflow)?)
        .map(Amount)
}

/// `amount` times `part` over `whole`, rounded down.
pub(crate) fn down(amount: Amount, part: Amount, whole: Amount) -> Result<Amount, Refusal> {
    quotient(amount.0.into(), part.0.into(), whole.0.into())
}

/// The same, rounded up.
pub(crate) fn up(amount: Amount, part: Amount, whole: Amount) -> Result<Amount, Refusal> {
    if whole.is_zero() {
        return Err(Refusal::Overflow);
    }
    narrow((u128::from(amount.0) * u128::from(part.0)).div_ceil(whole.0.into())).map(Amount)
}

impl Amount {
    /// This amount, if an action may name it: more than zero and at most a billion.
    pub fn in_range(self) -> Result<Self, Refusal> {
        if self.is_zero() || self > Self::MAX { Err(Refusal::AmountOutOfRange { amount: self }) } else { Ok(self) }
    }

    /// This much USDC, less any fraction of a cent.
    pub fn in_whole_cents(self) -> Self {
        Self(self.0 - self.0 % 10_000)
    }

    /// What this many tonnes cost. It rounds up, so nothing is ever free.
    pub fn cost_at(self, price: Amount) -> Result<Amount, Refusal> {
        narrow((u128::from(self.0) * u128::from(price.0)).div_ceil(MILLION)).map(Self)
    }

    /// The highest price at which this much USDC buys `tonnes`.
    pub fn price_for(self, tonnes: Amount) -> Result<Amount, Refusal> {
        narrow((u128::from(self.0) * MILLION).checked_div(u128::from(tonnes.0)).ok_or(Refusal::Overflow)?).map(Self)
    }

    /// One share of this many tonnes' exact value, rounded down once.
    pub fn share_at(self, price: Amount, share: Ratio) -> Result<Amount, Refusal> {
        let value = u128::from(self.0) * u128::from(price.0);
        let scaled = value.checked_mul(u128::from(share.0)).ok_or(Refusal::Overflow)?;
        narrow(scaled / (MILLION * u128::from(Ratio::ONE.0))).map(Self)
    }
}

impl Ratio {
    /// This fraction of `units`, rounded down.
    pub fn of(self, units: u64) -> Result<u64, Refusal> {
        narrow(u128::from(units) * u128::from(self.0) / u128::from(Self::ONE.0))
    }
}

impl<T, const MAX: usize> List<T, MAX> {
    /// Adds an item at the end, or refuses with [`Refusal::ListFull`].
    pub fn push(&mut self, item: T) -> Result<(), Refusal> {
        if self.add_if_room(item) { Ok(()) } else { Err(Refusal::ListFull { limit: MAX as u64 }) }
    }

    /// Adds items at the end, refusing at the first that does not fit. Those before it stay.
    pub fn append(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), Refusal> {
        items.into_iter().try_for_each(|item| self.push(item))
    }
}

impl Period {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        Flaw::EmptyPeriod.unless(self.from < self.until)
    }
}
