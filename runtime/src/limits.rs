//! Every bound that the newest protocol fixes. Changing one changes which blocks are valid.

/// The largest encoded transaction.
pub const TRANSACTION_BYTES: usize = 1 << 20;
/// The most that a block's encoded transactions may add up to.
pub const BLOCK_BYTES: usize = 4 << 20;
pub const TRANSACTIONS_PER_BLOCK: usize = 10_000;
pub const ACTIONS_PER_TRANSACTION: usize = 1_000;
/// How many certificates' credits one transaction may take.
pub const CERTIFICATES_PER_TRANSACTION: usize = 1_000;

/// The metered work that one transaction may do.
pub const TRANSACTION_WORK: u64 = 3_000_000;
/// The metered work that one block may do.
pub const BLOCK_WORK: u64 = 6_000_000;

/// A billion tonnes, or USDC, in millionths.
pub const AMOUNT: u64 = 1_000_000_000_000_000;

pub const REFERENCE_BYTES: usize = 128;
pub const NAME_BYTES: usize = 200;
pub const NOTE_BYTES: usize = 2_048;
pub const SYMBOL_BYTES: usize = 32;
pub const DOCUMENT_BYTES: usize = 1 << 20;

pub const KEYS_PER_ACCOUNT: usize = 16;
pub const VALIDATORS: usize = 100;
pub const VALIDATOR_POWER: u64 = 1_000_000;

pub const PARTIES_PER_MASS_ID: usize = 16;
pub const EVENTS_PER_MASS_ID: usize = 64;
pub const AUDITS_PER_MASS_ID: usize = 16;
pub const EVIDENCE_PER_RECORD: usize = 16;

pub const RULES_PER_METHODOLOGY: usize = 32;
/// The longest list in a methodology: subtypes, waste codes or emission factors.
pub const METHODOLOGY_ROWS: usize = 1_000;

pub const COLLECTIONS_PER_CERTIFICATE: usize = 8;
pub const OFFERS_PER_PURCHASE: usize = 32;
pub const COUNTRIES_PER_RULE: usize = 256;
pub const PERIODS_PER_PROJECT: usize = 1_200;

pub const CHANGES_PER_PROPOSAL: usize = 64;
pub const OPEN_VOTES_PER_ACCOUNT: usize = 64;

pub const TRANCHES_PER_VESTING: usize = 120;
pub const PORTIONS_PER_BUNDLE: usize = 100;
/// Labels on one bridged range. Protocol 1 allows 16.
pub const LABELS_PER_RANGE: usize = 64;
/// Methodologies of one bridged range. Their list is of the same type as its labels, so more than this are refused.
pub const METHODOLOGIES_PER_RANGE: usize = 16;
pub const BLOCKED_METHODOLOGIES: usize = 256;
