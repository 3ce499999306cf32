//! The weights on a row of a weighbridge log.

use daucus_runtime::limits;
use daucus_runtime::mass_id::Step;
use daucus_runtime::value::Grams;

use crate::table::Row;

/// Three weights in pounds, each taken to the nearest gram, can disagree by this much.
const ROUNDING_GRAMS: u64 = 1;

pub(super) struct Weights {
    pub weighing: Step,
    pub share: Option<Grams>,
    pub deducted: Grams,
    /// The final weight.
    pub left: Grams,
}

impl Weights {
    pub fn read(row: &Row) -> Option<Self> {
        let weighing = weighing(row);
        let share = row.weight("share_kg").optional();
        let deducted = row.weight("deducted_kg").optional();
        let (weighing, net) = weighing?;
        let share = share?;
        let deducted = deducted?.unwrap_or_default();
        let left = share.unwrap_or(net).beyond(deducted);
        if share.is_some_and(|share| share.is_zero() || share > net) {
            row.refuse("share_kg", format_args!("it must be more than zero, and at most the load's net {net} kg"))
        } else if left.is_zero() {
            row.refuse("deducted_kg", format_args!("deducting {deducted} kg leaves nothing"))
        } else {
            Some(Self { weighing, share, deducted, left })
        }
    }
}

/// The weighing, and its net weight. A stated net weight must be what the other figures leave.
fn weighing(row: &Row) -> Option<(Step, Grams)> {
    let gross = row.weight("gross_kg").optional();
    let tare = row.weight("tare_kg").optional();
    let stated_net = row.weight("net_kg").optional();
    let containers = row.count("containers").optional()?;
    let tare_kg = tare?.unwrap_or_default();
    let stated_net = stated_net?;
    let Some(containers) = u32::try_from(containers.unwrap_or(1)).ok().filter(|count| *count > 0) else {
        return row.refuse("containers", format_args!("it must be from 1 to {}", u32::MAX));
    };
    let (column, step) = match (gross?, stated_net) {
        (None, None) => return row.refuse("gross_kg", "it is empty"),
        (None, Some(net_kg)) => ("net_kg", Step::NetWeighing { net_kg }),
        (Some(gross_kg), Some(net_kg)) if tare_kg.is_zero() && net_kg == gross_kg => {
            ("net_kg", Step::NetWeighing { net_kg })
        }
        (Some(gross_kg), Some(net_kg)) if tare_kg.is_zero() => {
            ("gross_kg", Step::Weighing { gross_kg, tare_kg: gross_kg.beyond(net_kg) })
        }
        (Some(gross_kg), _) if containers > 1 => {
            ("gross_kg", Step::ContainerWeighing { gross_kg, tare_kg, containers })
        }
        (Some(gross_kg), _) => ("gross_kg", Step::Weighing { gross_kg, tare_kg }),
    };
    let (gross, tare) = step.weights()?;
    let net = gross.beyond(tare);
    if gross.is_zero() || gross.0 > limits::AMOUNT {
        row.refuse(column, "it must be more than zero, and at most a billion tonnes")
    } else if net.is_zero() {
        row.refuse("tare_kg", format_args!("a tare of {tare} kg leaves nothing of the gross {gross} kg"))
    } else if let Some(stated) = stated_net.filter(|stated| stated.0.abs_diff(net.0) > ROUNDING_GRAMS) {
        row.refuse("net_kg", format_args!("it is {stated} kg, and the gross less the tare is {net} kg"))
    } else {
        Some((step, net))
    }
}
