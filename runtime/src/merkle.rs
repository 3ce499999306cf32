//! Merkle trees over lists, as RFC 6962 defines them with SHA-256: a leaf cannot pass for an inner node.

use ct_merkle::mem_backed_tree::MemoryBackedTree;
use ct_merkle::{InclusionProof, RootHash};
use sha2::{Digest, Sha256};

use crate::value::{Hash, List};

/// The hashes beside the way from a leaf up to the root.
pub type Path = List<Hash, 32>;

/// A whole tree in memory, from which the path of any leaf can be taken.
pub struct Tree<Leaf: AsRef<[u8]>>(MemoryBackedTree<Sha256, Leaf>);

impl<Leaf: AsRef<[u8]>> Tree<Leaf> {
    /// Builds the tree over `leaves`, in their order.
    pub fn new(leaves: impl IntoIterator<Item = Leaf>) -> Self {
        let mut tree = MemoryBackedTree::new();
        for leaf in leaves {
            tree.push(leaf);
        }
        Self(tree)
    }

    /// The hash that commits to every leaf and to its place.
    pub fn root(&self) -> Hash {
        Hash((*self.0.root().as_bytes()).into())
    }

    /// The proof of leaf number `index`, from 0, or `None` if there is no such leaf.
    pub fn path(&self, index: usize) -> Option<Path> {
        self.0.get(index)?;
        let proof = self.0.prove_inclusion(index);
        proof.as_bytes().as_chunks().0.iter().copied().map(Hash).collect::<Vec<_>>().try_into().ok()
    }
}

/// The root of the tree over `leaves`, for when no path is needed. Growing a [`Tree`] hashes each inner node many times.
pub fn root<Leaf: AsRef<[u8]>>(leaves: impl IntoIterator<Item = Leaf>) -> Hash {
    let hash = |leaf: Leaf| Hash(Sha256::new_with_prefix([0]).chain_update(leaf).finalize().into());
    root_above(&Vec::from_iter(leaves.into_iter().map(hash)))
}

fn root_above(leaves: &[Hash]) -> Hash {
    match leaves {
        [] => Hash(Sha256::digest([]).into()),
        [only] => *only,
        _ => {
            let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
            let node = Sha256::new_with_prefix([1]).chain_update(root_above(left).0).chain_update(root_above(right).0);
            Hash(node.finalize().into())
        }
    }
}

/// Whether `leaf` is number `index`, from 0, of the `count` leaves under `root`.
pub(crate) fn proves(root: &Hash, count: u32, index: u32, leaf: &[u8], path: &Path) -> bool {
    let proof = InclusionProof::from_bytes(path.iter().flat_map(|hash| hash.0).collect());
    let root = RootHash::<Sha256>::new(root.0.into(), count.into());
    index < count && root.verify_inclusion(&leaf, index.into(), &proof).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_root_alone_is_the_root_of_the_whole_tree() {
        for count in 0..=40_u8 {
            let leaves = || (0..count).map(|leaf| [leaf]);
            assert_eq!(root(leaves()), Tree::new(leaves()).root());
        }
    }

    #[test]
    fn a_path_proves_its_own_leaf_in_its_own_place_only() {
        for count in 1..=9_u8 {
            let tree = Tree::new((0..count).map(|leaf| [leaf]));
            for index in 0..count {
                let path = tree.path(index.into()).unwrap();
                let holds = |at: u8, leaf: u8| proves(&tree.root(), count.into(), at.into(), &[leaf], &path);
                assert!(holds(index, index));
                assert!(!holds(index, index + 1));
                assert!(!holds(index + 1, index));
            }
            assert!(tree.path(count.into()).is_none());
        }
    }
}
