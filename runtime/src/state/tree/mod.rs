//! The Merkle tree over all records, whose root is in every header.
//!
//! It has the hashes and proofs of a Jellyfish Merkle tree, and the `jmt` crate checks the proofs. It is stored in a
//! way of its own: only the latest tree is kept, and a leaf lies in its parent and names its record. So a block writes
//! few nodes, and the records can be read in the tree's order.

mod node;
mod path;
mod proof;
mod update;
mod walk;

pub use proof::StateProof;
pub use update::TreeUpdate;
pub use walk::{BadChunk, Branch, Chunk, Opened, Walk, root_of};

#[cfg(test)]
mod tests;
