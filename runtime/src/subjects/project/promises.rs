//! Part of the third promise: no project is credited twice for the same time.

use std::collections::BTreeMap;

use crate::breach::{Upheld, promise};
use crate::names::Matter;
use crate::state::State;
use crate::subjects::books::records::Stamp;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::project::records::{Project, ProjectTerms};
use crate::value::Period;

/// Protocol 1 allowed it, so one of the two certificates must be later than that.
pub(crate) fn periods_count_once(state: &dyn State) -> Upheld {
    let Some(Stamp { at: since, .. }) = state.record(&Matter::Protocol)? else { return Ok(()) };
    let mut by_name = BTreeMap::<_, Vec<(ProjectTerms, Period)>>::new();
    for certificate in state.all::<Certificate>() {
        let Certificate { id, origin: Origin::Project { project, period, .. }, revocation: None, issued_at, .. } =
            certificate?
        else {
            continue;
        };
        let Project { terms, .. } = state.expect(&project)?;
        let earlier = by_name.entry(terms.name_key()).or_default();
        let repeats =
            earlier.iter().any(|(other, credited)| terms.is_same_project(other) && credited.overlaps(&period));
        promise!(3, issued_at < since || !repeats, "certificate {id} is for time that its project was credited for");
        earlier.push((terms, period));
    }
    Ok(())
}
