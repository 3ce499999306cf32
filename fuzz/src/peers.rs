//! What one node sends another.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use daucus_genesis::Genesis;
use daucus_node::join::{Anchor, OldBlock, Piece, Question};
use daucus_node::link::{Lane, Receiver, Sender};
use daucus_node::replica::Message;
use daucus_node::replica::packet::{Outline, Packet, ShortId, Urgency};
use daucus_runtime::chain::{CertifiedBlock, Commit};
use daucus_runtime::value::{Bytes, decode, encode};

use crate::{Parser, golden};

/// Whether the bytes decode. If they do, they must be the only ones that give that value.
pub fn one_encoding<T: BorshSerialize + BorshDeserialize>(bytes: &[u8]) -> bool {
    decode::<T>(bytes).inspect(|value| assert_eq!(encode(value), bytes)).is_ok()
}

pub fn messages() -> Parser {
    let genesis = Genesis::read(&golden("genesis.json")).unwrap();
    let (block, tip) = (genesis.block().block.clone(), genesis.state().1);
    let certified = CertifiedBlock { block: block.clone(), commit: Commit::default() };
    let messages = [Message::Tip(1), Message::Body(Arc::new(block)), Message::Blocks([certified.clone()].into())];
    let outline = Outline { header: tip.header.clone(), transactions: [ShortId(1)].into() };
    let packets = [
        Packet::Outlines([(outline, Commit::default())].into()),
        Packet::Transactions(Urgency::Unasked, [Bytes(vec![1; 9])].into()),
        Packet::Question(1, Question::Anchor { least_height: 1 }),
        Packet::Answer(1, Piece::default()),
    ];
    let signers = tip.validators.clone();
    let anchor = Anchor { header: tip.header.clone(), commit: Commit::default(), changes: Vec::new() };
    let old = vec![OldBlock { certified, receipts: genesis.block().receipts.clone(), signers, successors: None }];
    Parser::one_of([
        Parser::new(messages.iter().map(encode), one_encoding::<Message>),
        Parser::new(packets.iter().map(encode), one_encoding::<Packet>),
        // Nobody has signed the samples, and a fuzzer cannot.
        Parser::new([encode(&anchor)], move |input| {
            decode::<Anchor>(input)
                .inspect(|anchor| assert!(anchor.header == tip.header || !anchor.follows_from(&tip)))
                .is_ok()
        }),
        Parser::new([encode(&old)], |input| {
            let blocks = decode::<Vec<OldBlock>>(input);
            blocks.inspect(|blocks| assert!(!blocks.iter().any(|block| block.is(block.header().hash())))).is_ok()
        }),
    ])
}

/// An input's first byte says into how long pieces the stream is cut. That must change nothing.
pub fn frames() -> Parser {
    let mut sender = Sender::new(0);
    for (lane, length) in [(Lane::Blocks, 300), (Lane::Spreading, 20), (Lane::Blocks, 1)] {
        sender.push(lane, vec![7; length].into()).unwrap();
    }
    Parser::new([[vec![5], sender.frames(0)].concat()], |input| {
        let Some((length, stream)) = input.split_first() else { return false };
        let packets = |length: usize| {
            let mut receiver = Receiver::default();
            let arrivals = stream.chunks(length + 1).map(|piece| receiver.read(piece, 0).ok().map(|it| it.packets));
            arrivals.collect::<Option<Vec<_>>>().map(|packets| packets.concat())
        };
        let whole = packets(stream.len());
        assert_eq!(whole, packets(usize::from(*length)));
        whole.is_some_and(|packets| !packets.is_empty())
    })
}
