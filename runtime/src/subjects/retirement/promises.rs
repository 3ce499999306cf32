//! The second promise: no gram is retired twice.

use crate::breach::{Sums, Upheld, promise};
use crate::state::State;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::retirement::records::Retirement;
use crate::value::Amount;

pub(crate) fn serials_never_overlap(state: &dyn State) -> Upheld {
    let mut used = Sums::default();
    for retirement in state.all::<Retirement>() {
        let Retirement { id, amount, lines, .. } = retirement?;
        promise!(
            2,
            Amount::total(lines.iter().map(|line| line.amount)) == Ok(amount),
            "retirement {id} is not its lines"
        );
        for line in lines {
            let follows_on = i128::from(line.first_serial) == used.get(&line.certificate) + 1;
            used.add(line.certificate, line.amount.0);
            let ends_right = i128::from(line.last_serial) == used.get(&line.certificate);
            promise!(
                2,
                follows_on && ends_right,
                "retirement {id} reuses or skips serials of certificate {}",
                line.certificate
            );
        }
    }
    for certificate in state.all::<Certificate>() {
        let Certificate { id, retired, .. } = certificate?;
        promise!(2, used.get(&id) == retired.0.into(), "the receipts of certificate {id} do not add up to {retired}");
    }
    Ok(())
}
