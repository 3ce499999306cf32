//! Blocks and transactions.

use daucus_rpc::ApiError;
use daucus_runtime::chain::{Receipt, Transaction, ValidatorSet};
use daucus_runtime::event::Event;
use daucus_runtime::value::{Hash, PublicKey};
use maud::{Markup, Render, html};

use crate::layout::{Screen, Tone, badge, card, fact, optional_fact, or_blank, row, table};
use crate::links::{Link, link};
use crate::lists::{ROWS, more, part_of};
use crate::text::{code, number, prose, time, words};
use crate::{Rendered, Request};

const PAGE_ROWS: usize = 100;

pub fn blocks(request: &Request) -> Rendered {
    let latest = request.place("from")?.unwrap_or(u64::MAX).min(request.view.tip().height);
    let older = more(request, "from", latest.checked_sub(ROWS as u64));
    Ok(Screen::new("Chain", "Blocks", html! { section.card { (block_table(request, latest, ROWS)?) (older) } }))
}

pub fn block_table(request: &Request, latest: u64, count: usize) -> Rendered<Markup> {
    let mut rows = Vec::new();
    let validators = request.expect(&())?;
    for height in (0..=latest).rev().take(count) {
        let Some((header, _)) = request.view.header(height)? else { continue };
        let proposer = (height > 0).then(|| validator(&validators, &header.proposer));
        rows.push(row![Link::block(height), time(header.time), or_blank(proposer)]);
    }
    Ok(table(["Height", "Time", "Proposer"], rows))
}

fn validator(set: &ValidatorSet, key: &PublicKey) -> Markup {
    set.get(key).map_or_else(|| code(key), |validator| words(&validator.member.name))
}

pub fn block(request: &Request, height: u64) -> Rendered {
    let view = request.view;
    let validators = request.expect(&())?;
    let (header, commit) = view.header(height)?.ok_or_else(|| ApiError::not_found(format_args!("block {height}")))?;
    let receipts = view.receipts(height)?;
    let (shown, rest) = part_of(request, "skip", &receipts, PAGE_ROWS)?;
    let rows = shown.iter().map(|it| row![Link::transaction(it.transaction), or_blank(it.sender.map(link)), gist(it)]);
    let signers =
        html! { ul.plain { @for signed in &commit.signatures { li { (validator(&validators, &signed.key)) } } } };
    let body = html! {
        (card("Header", html! { dl {
            (fact("Time", time(header.time)))
            (fact("Hash", code(header.hash())))
            (fact("State root", code(header.state_root)))
            (optional_fact("Follows", height.checked_sub(1).map(Link::block)))
            (optional_fact("Proposer", (height > 0).then(|| validator(&validators, &header.proposer))))
            (optional_fact("Signed by", (height > 0).then_some(signers)))
            (fact("Protocol", header.protocol))
        } }))
        (card("Transactions", html! {
            (table(["Transaction", "Sender", "What happened"], rows)) (rest)
        }))
    };
    Ok(Screen::new("Chain", format_args!("Block {height}"), body))
}

/// What a transaction did, in one line.
pub fn gist(receipt: &Receipt) -> Markup {
    let mut telling = receipt.events.iter().filter(|event| !matches!(event, Event::Moved { .. }));
    let last = telling.next_back().or(receipt.events.first());
    let others = telling.count();
    html! {
        @if let Some(failure) = &receipt.failure { (badge("refused", Tone::Bad)) " " (prose(&failure.refusal)) }
        @if let Some(event) = last { (prose(event)) }
        @if others > 0 { span.muted { ", and " (others) " more" } }
    }
}

pub fn transaction(request: &Request, id: Hash) -> Rendered {
    let view = request.view;
    let at = view.locate(&id)?.ok_or_else(|| ApiError::not_found(format_args!("transaction {id} in a block")))?;
    let receipt = view.receipt(at)?;
    let block = view.block(at.height)?.map(|certified| certified.block);
    let signed = block.as_ref().and_then(|block| block.transactions.get(at.index as usize));
    let body = signed.map(|bytes| Transaction::decode(&bytes.0)).transpose()?.map(|transaction| transaction.body);
    let actions = body.iter().flat_map(|body| body.actions.iter().take(PAGE_ROWS));
    let (shown, rest) = part_of(request, "skip", &receipt.events, PAGE_ROWS)?;
    let events = shown.iter().map(|event| row![prose(event), or_blank(subject(event))]);
    let page = html! {
        @if let Some(failure) = &receipt.failure {
            p.alert {
                strong { "Refused, with code " (failure.refusal.code()) }
                @if let Some(index) = failure.action { ", at action " (index) } ": " (words(&failure.refusal))
            }
        }
        (card("Summary", html! { dl {
            (fact("Id", code(id)))
            (fact("Final in", Link::block(at.height)))
            (optional_fact("Time", block.as_ref().map(|block| time(block.header.time))))
            (optional_fact("Sender", receipt.sender.map(link)))
            (optional_fact("Reference", body.as_ref().and_then(|body| body.reference.as_ref()).map(words)))
            (fact("Signed by", html! { ul.plain { @for key in &receipt.signers { li { (code(key)) } } } }))
            (fact("Work", number(receipt.work)))
        } }))
        (card("Events", html! {
            (table(["What happened", "See"], events)) (rest)
        }))
        (card("Actions, as they were signed", html! {
            @for action in actions {
                details { summary { (action.name()) } pre { (serde_json::to_string_pretty(action).map_err(ApiError::internal)?) } }
            }
            @if let Some(unshown) = body.as_ref().and_then(|body| body.actions.len().checked_sub(PAGE_ROWS + 1)) {
                p.muted { "And " (unshown + 1) " more, which " code { "chain_getBlock" } " gives." }
            }
        }))
    };
    Ok(Screen::new("Chain", "Transaction", page))
}

/// The page that says most about an event.
fn subject(event: &Event) -> Option<Markup> {
    Some(Link::to_record(&event.subject()?)?.render())
}
