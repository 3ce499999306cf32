//! A Merkle sum tree of clients' balances.
//!
//! A node hashes both its children's sums, not only their total, so no two clients can be shown different splits of it.
//! Sums are unsigned and checked, so no leaf can take away from another.

use macro_rules_attribute::apply;

use crate::refusal::{Flaw, Refusal};
use crate::value::{Amount, Hash, Name};

/// A node of a sum tree, which stands for all the balances below it.
#[apply(input)]
#[derive(Copy)]
pub struct SumNode {
    /// Commits to a leaf's client, amount and salt, or to both children's hashes and sums.
    pub hash: Hash,
    /// The tonnes of all the balances below it.
    pub sum: Amount,
}

impl SumNode {
    fn above(left: Self, right: Self) -> Result<Self, Refusal> {
        Ok(Self { hash: Hash::of("daucus/reserves-node", &(left, right)), sum: left.sum.plus(right.sum)? })
    }
}

/// A leaf. Its random salt keeps the client's name from being guessed from its hash.
#[apply(input)]
pub struct ClientBalance {
    /// What the custodian calls the client. It never goes on the chain.
    pub client: Name,
    /// The tonnes that the custodian owes the client.
    pub amount: Amount,
    /// Random bytes, different for each leaf.
    pub salt: Hash,
}

/// One step of a client's proof: the node beside its own, on the way up to the root.
#[apply(input)]
#[derive(Copy)]
pub struct Sibling {
    /// Whether it is the left one of the pair.
    pub is_left: bool,
    /// Its hash, and the total of the other clients below it.
    pub node: SumNode,
}

impl ClientBalance {
    /// The node that stands for this balance at the bottom of the tree.
    pub fn leaf(&self) -> SumNode {
        SumNode { hash: Hash::of("daucus/reserves-leaf", self), sum: self.amount }
    }

    /// The root that this leaf and its siblings, from the bottom up, lead to.
    pub fn root(&self, path: &[Sibling]) -> Result<SumNode, Refusal> {
        path.iter().try_fold(
            self.leaf(),
            |own, &Sibling { is_left, node }| {
                if is_left { SumNode::above(node, own) } else { SumNode::above(own, node) }
            },
        )
    }
}

/// The whole tree of a custodian's clients' balances, from which each client's proof is made.
pub struct SumTree {
    /// From the leaves up to just below the root. A last node with no sibling moves up as it is.
    levels: Vec<Vec<SumNode>>,
    root: SumNode,
}

impl SumTree {
    /// Builds it over the leaves in the order given. It is refused if there are none, or if their sum overflows.
    pub fn new(leaves: impl IntoIterator<Item = SumNode>) -> Result<Self, Refusal> {
        let mut levels = Vec::new();
        let mut level = Vec::from_iter(leaves);
        while level.len() > 1 {
            let above =
                level.chunks(2).map(|pair| pair.get(1).map_or(Ok(pair[0]), |right| SumNode::above(pair[0], *right)));
            let above = above.collect::<Result<_, _>>()?;
            levels.push(std::mem::replace(&mut level, above));
        }
        Ok(Self { levels, root: *level.first().ok_or(Flaw::EmptyList)? })
    }

    /// What the custodian commits to. Its sum is the total of all the leaves.
    pub fn root(&self) -> SumNode {
        self.root
    }

    /// The siblings of the leaf at this place, counted from 0, from the bottom up.
    pub fn path(&self, leaf: usize) -> Vec<Sibling> {
        let siblings = self.levels.iter().zip(0..).filter_map(|(level, height): (_, u32)| {
            let place = (leaf >> height) ^ 1;
            Some(Sibling { is_left: place.is_multiple_of(2), node: *level.get(place)? })
        });
        siblings.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_client_reaches_the_root_and_only_with_its_own_figures() {
        for count in 1..=9 {
            let client =
                |n: u8| ClientBalance { client: "A".parse().unwrap(), amount: Amount(n.into()), salt: Hash([n; 32]) };
            let tree = SumTree::new((0..count).map(|n| client(n).leaf())).unwrap();
            assert_eq!(tree.root().sum, Amount((0..count).map(u64::from).sum()));
            for n in 0..count {
                let mut path = tree.path(n.into());
                assert_eq!(client(n).root(&path), Ok(tree.root()));
                let richer = ClientBalance { amount: Amount(u64::from(n) + 1), ..client(n) };
                path.iter_mut().filter(|it| !it.node.sum.is_zero()).take(1).for_each(|it| it.node.sum.0 -= 1);
                assert_ne!(richer.root(&path).unwrap().hash, tree.root().hash, "a sibling's sum cannot pay for it");
            }
        }
    }
}
