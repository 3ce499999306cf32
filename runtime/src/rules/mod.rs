//! The rules in force, as a value. Execution and admission are handed one, and never see a protocol's number.
//!
//! A behaviour that differs between protocols is a field here, named for what it does. Each protocol is the one before
//! it with some fields changed, and a released one never changes.

mod layout;

use std::sync::LazyLock;

pub(crate) use layout::{Layout, Misfit};

/// The newest version of the rules that this release can execute.
pub const PROTOCOL: u32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// Which transactions and genesis files can be read at all.
    pub layout: &'static LazyLock<Layout>,
    pub costs: Costs,
    /// A pause stops all that cannot be undone, and nothing that only takes a permission away.
    pub stops_fit_the_harm: bool,
    /// A pauser's pause lasts until governance has had time to vote and wait out its timelock.
    pub pause_outlasts_a_vote: bool,
    /// What others can change under a decision is stamped, and a decision from before the stamp is refused.
    pub changes_are_stamped: bool,
    /// Nobody vouches for, or judges, what pays it or what it has vouched for.
    pub interests_are_kept_apart: bool,
    /// An accreditation or a report counts only while whoever gave it has the role.
    pub word_lapses_with_role: bool,
    /// The validators that one block admits have under a third of the power between them.
    pub newcomers_count_together: bool,
    /// A load is told by its likeness to others, and not by an exact key alone.
    pub loads_are_compared: bool,
    /// A rejection outlasts an amendment, and stops recording and issuing.
    pub rejections_bind: bool,
    /// An audit that backs no counting certificate can be made again, and one that yields nothing fails.
    pub audits_can_be_mended: bool,
    /// A batch has each event once, and ends with one recycling, by its recycler.
    pub custody_ends_once: bool,
    /// A methodology's formula suits its kind of certificate.
    pub formula_fits_kind: bool,
    /// A payment or a sale is known by its reference, however that is typed and whichever mandate it comes under.
    pub references_count_once: bool,
    /// A project's periods and cap go with the project, and not with one endorsement of it.
    pub projects_have_an_identity: bool,
    /// A report is for one vintage, of carbon that stays stored for some time.
    pub reports_have_one_vintage: bool,
    /// A certificate's origin is freed by a revocation only if the vault still held all its credits.
    pub gifts_count_as_sold: bool,
    /// No freeze or country rule stops governance from replacing revoked credits.
    pub cover_is_a_ruling: bool,
    /// A vesting is refused if its recipient could not receive its credits now.
    pub vesting_checks_its_recipient: bool,
    /// Each commitment to reserves supersedes the custodian's last for that symbol.
    pub reserves_supersede: bool,
    /// A bridged certificate is in the care of its own bridge, and its symbol's benefit follows from its name.
    pub bridges_keep_their_own: bool,
    /// What became of each serial at its source is followed: withdrawals, cancellations and confirmations.
    pub serials_are_followed: bool,
    /// Gold Standard's older serials, and those of its international projects, are read.
    pub reads_every_real_serial: bool,
    /// A batch's amendments and rejections are kept with it.
    pub batches_keep_their_story: bool,
    /// The vault passes over the credits that are on hold.
    pub sales_heed_holds: bool,
    /// What replaced a revoked certificate's retired credits is kept, and its rewards can be forfeited.
    pub cover_is_followed: bool,
    /// An alias is paid as its participant, and a link that has paid nothing can be corrected.
    pub payees_can_be_mended: bool,
    /// A transaction's signatures are judged by ZIP-215, so that many can be checked at once.
    pub signatures_are_batched: bool,
    /// A symbol may name a pool's shares.
    pub symbols_may_be_pools: bool,
    /// The time that pauses last is counted, so that it can be added to a loan's term.
    pub pauses_are_timed: bool,
    /// Credits may be mirrored on another network, so a certificate may have a passport, and a symbol may be a link's.
    pub credits_cross_links: bool,
}

/// The work that each step counts for. The charges are logical: no cache changes them, so every node meters alike.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    pub read: u64,
    pub read_bytes_per_unit: u64,
    pub write: u64,
    pub write_bytes_per_unit: u64,
    pub index_entry: u64,
    pub signature: u64,
}

static LAYOUT_1: LazyLock<Layout> = LazyLock::new(|| Layout::read(include_str!("protocol-1.json")));

static PROTOCOL_1: Rules = Rules {
    layout: &LAYOUT_1,
    costs: Costs {
        read: 16,
        read_bytes_per_unit: 64,
        write: 128,
        write_bytes_per_unit: 16,
        index_entry: 16,
        signature: 256,
    },
    stops_fit_the_harm: false,
    pause_outlasts_a_vote: false,
    changes_are_stamped: false,
    interests_are_kept_apart: false,
    word_lapses_with_role: false,
    newcomers_count_together: false,
    loads_are_compared: false,
    rejections_bind: false,
    audits_can_be_mended: false,
    custody_ends_once: false,
    formula_fits_kind: false,
    references_count_once: false,
    projects_have_an_identity: false,
    reports_have_one_vintage: false,
    gifts_count_as_sold: false,
    cover_is_a_ruling: false,
    vesting_checks_its_recipient: false,
    reserves_supersede: false,
    bridges_keep_their_own: false,
    serials_are_followed: false,
    reads_every_real_serial: false,
    batches_keep_their_story: false,
    sales_heed_holds: false,
    cover_is_followed: false,
    payees_can_be_mended: false,
    signatures_are_batched: false,
    symbols_may_be_pools: false,
    pauses_are_timed: false,
    credits_cross_links: false,
};

static LAYOUT_2: LazyLock<Layout> = LazyLock::new(|| Layout::read(include_str!("protocol-2.json")));

static PROTOCOL_2: Rules = Rules {
    layout: &LAYOUT_2,
    stops_fit_the_harm: true,
    pause_outlasts_a_vote: true,
    changes_are_stamped: true,
    interests_are_kept_apart: true,
    word_lapses_with_role: true,
    newcomers_count_together: true,
    loads_are_compared: true,
    rejections_bind: true,
    audits_can_be_mended: true,
    custody_ends_once: true,
    formula_fits_kind: true,
    references_count_once: true,
    projects_have_an_identity: true,
    reports_have_one_vintage: true,
    gifts_count_as_sold: true,
    cover_is_a_ruling: true,
    vesting_checks_its_recipient: true,
    reserves_supersede: true,
    bridges_keep_their_own: true,
    serials_are_followed: true,
    reads_every_real_serial: true,
    batches_keep_their_story: true,
    sales_heed_holds: true,
    cover_is_followed: true,
    payees_can_be_mended: true,
    signatures_are_batched: true,
    symbols_may_be_pools: true,
    pauses_are_timed: true,
    credits_cross_links: true,
    ..PROTOCOL_1
};

impl Rules {
    /// Those of each protocol, from the first.
    pub const ALL: [&'static Self; PROTOCOL as usize] = [&PROTOCOL_1, &PROTOCOL_2];

    /// `None` if this release does not know that protocol.
    pub fn of(protocol: u32) -> Option<&'static Self> {
        Self::ALL.get(protocol.checked_sub(1)? as usize).copied()
    }
}
