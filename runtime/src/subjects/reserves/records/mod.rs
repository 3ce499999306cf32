//! Commitments, and the trees that they are the roots of.

mod commitment;
mod sum_tree;

pub use commitment::{CurrentReserves, Reserves};
pub use sum_tree::{ClientBalance, Sibling, SumNode, SumTree};
