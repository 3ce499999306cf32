//! What happens to the state when a protocol comes into force, before the first transaction under it.
//!
//! Most upgrades change only the rules, and have nothing to do here. A handler is for a few fixed writes: it has no
//! receipt to report in, so it may neither emit an event nor move value. Nor may it rewrite records in bulk, since every
//! validator waits for it. Where it can be, a new record that is absent should mean its default.

use crate::ledger::{Ledger, Outcome};
use crate::names::Matter;
use crate::rules::PROTOCOL;
use crate::state::Fault;
use crate::subjects::books::records::Stamp;
use crate::subjects::settings::records::PausedTime;

type UpgradeHandler = fn(&mut Ledger) -> Outcome;

/// One for each protocol after the first, in order.
const HANDLERS: [UpgradeHandler; PROTOCOL as usize - 1] = [|ledger| {
    ledger.put(&PausedTime { total_ms: 0, at: ledger.now })?;
    // Protocol 1 kept no stamps, so a decision from before this block cannot be shown to be current.
    Stamp::renew(ledger, Matter::Protocol)
}];

/// Takes the state from one protocol to a later one. Governance may skip some, and their handlers still run.
pub(crate) fn upgrade(ledger: &mut Ledger, from: u32, to: u32) -> Result<(), Fault> {
    run_handlers(&HANDLERS, ledger, from, to)
}

fn run_handlers(handlers: &[UpgradeHandler], ledger: &mut Ledger, from: u32, to: u32) -> Result<(), Fault> {
    for (handler, protocol) in handlers.iter().zip(2..=to).filter(|(_, protocol)| *protocol > from) {
        let failed = |why: &dyn std::fmt::Display| Fault::new(format_args!("the upgrade to protocol {protocol} {why}"));
        let events = ledger.events_emitted();
        handler(ledger).map_err(|abort| failed(&format_args!("failed: {abort}")))?;
        if ledger.events_emitted() > events {
            return Err(failed(&"emitted an event, which no receipt would hold"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Event;
    use crate::ledger::Occasion;
    use crate::names::Series;
    use crate::rules::Rules;
    use crate::state::MemoryState;
    use crate::subjects::books::records::{Clock, Counter};
    use crate::value::{Hash, Timestamp};

    /// Which of the handlers of protocols 2, 3 and 4 ran. That of 5 emits an event.
    fn ran(from: u32, to: u32) -> Result<[bool; 3], Fault> {
        let handlers: [UpgradeHandler; 4] = [
            |ledger| ledger.next_number(Series::Offer).map(drop),
            |ledger| ledger.next_number(Series::Report).map(drop),
            |ledger| ledger.next_number(Series::Bundle).map(drop),
            |ledger| ledger.emit(Event::Resumed),
        ];
        let state = MemoryState::default();
        let clock = Clock { height: 1, time: Timestamp::MAX };
        let mut ledger = Ledger::new(&state, Occasion { chain: Hash::ZERO, clock, rules: Rules::ALL[0] });
        run_handlers(&handlers, &mut ledger, from, to)?;
        Ok([Series::Offer, Series::Report, Series::Bundle].map(|it| ledger.get::<Counter>(&it).unwrap().is_some()))
    }

    #[test]
    fn each_handler_between_two_protocols_runs_and_none_may_emit() {
        assert_eq!(ran(1, 1), Ok([false, false, false]));
        assert_eq!(ran(1, 3), Ok([true, true, false]));
        assert_eq!(ran(2, 4), Ok([false, true, true]));
        assert!(ran(4, 5).unwrap_err().to_string().contains("protocol 5 emitted an event"));
    }
}
