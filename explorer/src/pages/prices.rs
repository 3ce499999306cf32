//! A chart of a market's price, from a bounded number of its trades.

use daucus_rpc::server::{Location, Trail};
use daucus_runtime::event::Event;
use daucus_runtime::market::Market;
use daucus_runtime::value::{Amount, Timestamp};
use maud::{Markup, html};

use crate::text::{number, time};
use crate::{Rendered, Request};

/// A market with more transactions than this has its blocks sampled, at even steps.
const POINTS: u8 = 100;
/// The chart's own units, across and up.
const SIZE: u64 = 1_000;

/// The price as some transactions left it, oldest first, and whether those are all that there are.
fn history(request: &Request, market: &Market) -> Rendered<(Vec<(Timestamp, Amount)>, bool)> {
    let trail = |after, descending| request.view.trail(Trail::Market(market.pool), after, descending);
    let mut places = trail(None, false).take(usize::from(POINTS) + 1).collect::<Result<Vec<_>, _>>()?;
    let is_whole = places.len() <= POINTS.into();
    if !is_whole && let Some(last) = trail(None, true).next().transpose()? {
        places.truncate(1);
        let first = places.first().map_or(0, |first| first.height);
        for step in 1..=u64::from(POINTS) {
            let height = first + (last.height - first) * step / u64::from(POINTS);
            places.extend(trail(Some(Location { height, index: u32::MAX }), true).next().transpose()?);
        }
        places.dedup();
    }
    let mut points = Vec::new();
    for place in places {
        let price = request.view.receipt(place)?.events.iter().rev().find_map(|event| match event {
            Event::Swapped { market: after, .. } | Event::LiquidityAdded { market: after, .. } => {
                (after.pool == market.pool).then(|| after.price())
            }
            _ => None,
        });
        points.extend(Some(request.time_of(place)?).zip(price));
    }
    Ok((points, is_whole))
}

/// Where `value` lies between two others, in the chart's units. It is in the middle if they are the same.
fn place(value: u64, least: u64, most: u64) -> u128 {
    (u128::from(value.saturating_sub(least)) * u128::from(SIZE))
        .checked_div((most - least).into())
        .unwrap_or((SIZE / 2).into())
}

pub fn chart(request: &Request, market: &Market) -> Rendered<Markup> {
    let (mut points, is_whole) = history(request, market)?;
    let until = request.view.tip().time;
    let from = points.first().map_or(until, |(at, _)| *at);
    points.push((until, market.price()));
    let lowest = points.iter().map(|(_, price)| *price).min().unwrap_or_default();
    let highest = points.iter().map(|(_, price)| *price).max().unwrap_or_default();

    // A price stands until the next trade, so the line goes in steps.
    let mut path = String::new();
    for (at, price) in &points {
        let y = u128::from(SIZE) - place(price.0, lowest.0, highest.0);
        let x = place(at.ms(), from.ms(), until.ms());
        path += &if path.is_empty() { format!("M0 {y}") } else { format!("H{x}V{y}") };
    }
    let said = format!("The price has been between {lowest} and {highest} USDC a share, and is now {}", market.price());
    Ok(html! {
        .price-chart {
            .scale { span { (number(highest)) } span { (number(lowest)) } }
            svg role="img" aria-label=(said) viewBox={ "0 0 " (SIZE) " " (SIZE) } preserveAspectRatio="none" {
                path d={ (path) "H" (SIZE) } {}
            }
            .times { (time(from)) (time(until)) }
        }
        p.muted { "USDC a share, before the fee." @if !is_whole { " It is sampled, so a brief high or low may not show." } }
    })
}
