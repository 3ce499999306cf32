//! Bars that show where credits are. They are SVG, since a page may carry no styles of its own.

use daucus_runtime::credit::Totals;
use daucus_runtime::value::{Amount, listed};
use maud::{Markup, html};

use crate::text::{label, number};

/// The parts of a whole, each under the name that colours it.
pub type Parts = [(&'static str, Amount)];

pub fn parts(it: &Totals) -> [(&'static str, Amount); 6] {
    let Totals { retired, held, available, buffer, cancelled, withdrawn, .. } = *it;
    [
        ("retired", retired),
        ("held", held),
        ("available", available),
        ("buffer", buffer),
        ("cancelled", cancelled),
        ("withdrawn", withdrawn),
    ]
}

/// A stacked bar, whose full width stands for `scale`.
pub fn bar(parts: &Parts, scale: Amount) -> Markup {
    let percent = |units: u64| {
        let hundredths = u128::from(units) * 10_000 / u128::from(scale.0.max(1));
        format!("{}.{:02}%", hundredths / 100, hundredths % 100)
    };
    let starts =
        parts.iter().scan(0_u64, |sum, (_, amount)| Some(std::mem::replace(sum, sum.saturating_add(amount.0))));
    let said = listed(
        parts.iter().filter(|(_, amount)| !amount.is_zero()).map(|(name, amount)| format!("{}: {amount}", label(name))),
    );
    html! {
        svg.bar-chart role="img" aria-label=(if said.is_empty() { "None" } else { &said }) {
            @for ((name, amount), start) in parts.iter().zip(starts).filter(|((_, amount), _)| !amount.is_zero()) {
                rect class=(name) x=(percent(start)) width=(percent(amount.0)) height="100%" {
                    title { (label(name)) ": " (amount) }
                }
            }
        }
    }
}

pub fn legend(parts: &Parts) -> Markup {
    html! {
        ul.legend {
            @for (name, amount) in parts.iter().filter(|(_, amount)| !amount.is_zero()) {
                li { i class=(name) {} (label(name)) (number(amount)) }
            }
        }
    }
}
