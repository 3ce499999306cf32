//! Batches, from their submission to their certificates.

use anyhow::ensure;
use daucus_genesis::sandbox;
use daucus_node::clock;
use daucus_rpc::api::GetSupply;
use daucus_runtime::action::Action;
use daucus_runtime::credit::Totals;
use daucus_runtime::value::{Amount, Timestamp};
use rayon::prelude::*;

use super::Measurement;
use super::load::{FIRST_LANE, Load, Script};
use crate::Testnet;
use crate::actions::certification;

const BATCHES_PER_TRANSACTION: usize = 100;
/// Each takes a hundred batches through the three steps, and then the next hundred.
const PIPELINES: u8 = 64;
/// The credits of each [`sandbox::batch`].
pub const CREDITS: Amount = Amount(3_125_250);
pub const SYMBOL: &str = "C-BIOW";

/// Each hundred takes three transactions, one after the other: the integrator's, the verifier's and the operator's.
pub async fn run(testnet: &Testnet, count: u32) -> anyhow::Result<Measurement> {
    let load = Load::new(testnet).await?;
    let key = testnet.participant_key()?;
    let senders = [testnet.sender("integrator")?, testnet.sender("verifier")?, testnet.sender("operator")?];
    let tickets = Vec::from_iter(0..count);
    let recycled_at = clock::now().minus_ms(Timestamp::DAY_MS + u64::from(count) * 1_000);
    // A truck a second.
    let batch = |ticket: &u32| sandbox::batch(&key, (*ticket).into(), recycled_at.plus_ms(u64::from(*ticket) * 1_000));
    let script = |pipeline: u8| {
        let hundreds = tickets.chunks(BATCHES_PER_TRANSACTION).skip(pipeline.into()).step_by(PIPELINES.into());
        let mut script = Script::new();
        for (tickets, nonce) in hundreds.zip(0..) {
            let mut steps: [Vec<Action>; 3] = Default::default();
            for stages in tickets.iter().map(batch).map(certification) {
                steps.iter_mut().zip(stages).for_each(|(step, (_, actions))| step.extend(actions));
            }
            for (sender, actions) in senders.iter().zip(steps) {
                script.push(vec![load.sign(sender, FIRST_LANE + pipeline, nonce, actions)?]);
            }
        }
        Ok(script)
    };
    let scripts = (0..PIPELINES).into_par_iter().map(script).collect::<anyhow::Result<_>>()?;

    let (time, waits) = load.play(scripts).await?;
    let issued = totals(&load).await?.issued;
    let expected = Amount(CREDITS.0 * u64::from(count));
    ensure!(issued == expected, "the chain issued {issued} credits, not {expected}");
    Ok(Measurement::new(count, time, waits))
}

/// The supply, as the last node has it.
pub async fn totals(load: &Load) -> anyhow::Result<Totals> {
    Ok(load.clients[load.clients.len() - 1].call(&GetSupply { symbol: SYMBOL.parse()? }).await?.totals)
}
