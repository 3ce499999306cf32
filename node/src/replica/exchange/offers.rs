//! One peer's offers, in the order in which to take them up: each sender's in turn, and the oldest first.

use std::collections::{HashMap, VecDeque};

use super::IDS_PER_PEER;
use crate::replica::packet::Notice;

#[derive(Default)]
pub(super) struct Offers {
    by_sender: HashMap<[u8; 2], VecDeque<Notice>>,
    turns: VecDeque<[u8; 2]>,
    count: usize,
}

impl Offers {
    pub fn push(&mut self, notice: Notice) {
        if self.count == IDS_PER_PEER {
            return;
        }
        let waiting = self.by_sender.entry(notice.sender).or_default();
        if waiting.is_empty() {
            self.turns.push_back(notice.sender);
        }
        waiting.push_back(notice);
        self.count += 1;
    }

    pub fn pop(&mut self) -> Option<Notice> {
        let sender = self.turns.pop_front()?;
        let waiting = self.by_sender.get_mut(&sender)?;
        let notice = waiting.pop_front()?;
        if waiting.is_empty() {
            self.by_sender.remove(&sender);
        } else {
            self.turns.push_back(sender);
        }
        self.count -= 1;
        Some(notice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replica::packet::ShortId;

    #[test]
    fn a_quiet_sender_does_not_wait_behind_a_busy_one() {
        let mut offers = Offers::default();
        for (id, sender) in [(1, 1), (2, 1), (3, 1), (4, 2)] {
            offers.push(Notice { id: ShortId(id), bytes: 1, sender: [sender; 2] });
        }
        assert_eq!(std::iter::from_fn(|| offers.pop()).map(|notice| notice.id.0).collect::<Vec<_>>(), [1, 4, 2, 3]);
    }
}
