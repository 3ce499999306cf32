//! Part of the first promise: a mandate retires no more than it may.

use crate::breach::{Sums, Upheld, promise};
use crate::state::State;
use crate::subjects::mandate::records::{Mandate, MandateUse};
use crate::subjects::retirement::records::Retirement;

pub(crate) fn mandates_keep_their_limits(state: &dyn State) -> Upheld {
    let mut retired = Sums::default();
    for used in state.all::<MandateUse>() {
        let MandateUse { mandate, retirement, .. } = used?;
        retired.add(mandate, state.expect::<Retirement>(&retirement)?.amount.0);
    }
    for mandate in state.all::<Mandate>() {
        let Mandate { id, used, limit, .. } = mandate?;
        promise!(
            1,
            retired.get(&id) == used.0.into() && used <= limit,
            "mandate {id} has retired more than it says or may"
        );
    }
    Ok(())
}
