//! What institutions need in order to hold credits under rules, and for others.
//!
//! None of these moves a credit by itself: they use the one escrow and the one movement of [`credit`](crate::credit).

mod bundle;
mod mandate;
mod reserves;
mod sum_tree;
mod vesting;

pub use bundle::{Bundle, BundleId, BundleStatus, CreateBundle, RetireBundle, TransferBundle, UnpackBundle};
pub use mandate::{EndMandate, GrantMandate, Mandate, MandateId, MandateUse, RetireUnderMandate};
pub use reserves::{CommitReserves, Reserves, ReservesId};
pub use sum_tree::{ClientBalance, Sibling, SumNode, SumTree};
pub use vesting::{Condition, CreateVesting, ReleaseVesting, ReturnVesting, Tranche, Vesting, VestingId, VestingTerms};
