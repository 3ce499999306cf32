//! Every bound that the newest protocol fixes. Changing one changes which blocks are valid.

/// The largest encoded transaction.
pub const TRANSACTION_BYTES: usize = 1 << 20;
/// The most that a block's encoded transactions may add up to.
pub const BLOCK_BYTES: usize = 4 << 20;
/// How many transactions a block may hold, refused ones included.
pub const TRANSACTIONS_PER_BLOCK: usize = 10_000;
/// How many actions one transaction may ask for.
pub const ACTIONS_PER_TRANSACTION: usize = 1_000;
/// How many certificates' credits one transaction may take.
pub const CERTIFICATES_PER_TRANSACTION: usize = 1_000;

/// The metered work that one transaction may do.
pub const TRANSACTION_WORK: u64 = 3_000_000;
/// The metered work that one block may do.
pub const BLOCK_WORK: u64 = 6_000_000;

/// A billion tonnes, or USDC, in millionths.
pub const AMOUNT: u64 = 1_000_000_000_000_000;

/// The longest reference, such as a payment's or a manifest's, in bytes of UTF-8.
pub const REFERENCE_BYTES: usize = 128;
/// The longest name or title, in bytes of UTF-8.
pub const NAME_BYTES: usize = 200;
/// The longest free text, such as a reason or a description, in bytes of UTF-8.
pub const NOTE_BYTES: usize = 2_048;
/// The longest symbol, in ASCII characters.
pub const SYMBOL_BYTES: usize = 32;
/// The largest provenance document. An action that would make a larger one is refused.
pub const DOCUMENT_BYTES: usize = 1 << 20;

/// How many keys may speak for an account, and so how many signatures a transaction may carry.
pub const KEYS_PER_ACCOUNT: usize = 16;
/// How many validators may be in office at once.
pub const VALIDATORS: usize = 100;
/// The most voting power that one validator may have.
pub const VALIDATOR_POWER: u64 = 1_000_000;

/// Participant entries in one batch. A participant takes one for each role that it has.
pub const PARTIES_PER_MASS_ID: usize = 16;
/// Custody events in one batch, including those that extensions add.
pub const EVENTS_PER_MASS_ID: usize = 64;
/// How many methodology versions a MassID may be audited under. Only the latest audit under each is kept.
pub const AUDITS_PER_MASS_ID: usize = 16;
/// CIDs of supporting files for one MassID, report or bridged range.
pub const EVIDENCE_PER_RECORD: usize = 16;

/// Rules in one methodology, attested ones included, and so decisions in one audit.
pub const RULES_PER_METHODOLOGY: usize = 32;
/// The longest list in a methodology: subtypes, waste codes or emission factors.
pub const METHODOLOGY_ROWS: usize = 1_000;

/// How many collections a certificate may be in at once.
pub const COLLECTIONS_PER_CERTIFICATE: usize = 8;
/// How many offers one purchase may buy from.
pub const OFFERS_PER_PURCHASE: usize = 32;
/// How many countries a symbol's rule may list as allowed, or as denied.
pub const COUNTRIES_PER_RULE: usize = 256;
/// How many reports a project may ever have approved: a century of monthly ones.
pub const PERIODS_PER_PROJECT: usize = 1_200;

/// How many changes may be put to one vote.
pub const CHANGES_PER_PROPOSAL: usize = 64;
/// How many open proposals an account may have a vote on at once.
pub const OPEN_VOTES_PER_ACCOUNT: usize = 64;

/// How many parts a vesting may be released in: ten years of monthly ones.
pub const TRANCHES_PER_VESTING: usize = 120;
/// How many amounts a bundle may be packed from. Each is of one symbol, and may span many certificates.
pub const PORTIONS_PER_BUNDLE: usize = 100;
/// Labels on one bridged range. Protocol 1 allows 16.
pub const LABELS_PER_RANGE: usize = 64;
/// Methodologies of one bridged range. Their list is of the same type as its labels, so more than this are refused.
pub const METHODOLOGIES_PER_RANGE: usize = 16;
/// How many holders' revoked credits one reissue may replace.
pub const HOLDERS_PER_REISSUE: usize = 1_000;
/// How many of other registries' methodologies governance may keep out at once.
pub const BLOCKED_METHODOLOGIES: usize = 256;
/// The amendments and decisions that one batch's story keeps. The oldest amendment makes room for more.
pub const CHAPTERS_PER_STORY: usize = 32;
/// The allocations that one change forfeits from.
pub const ALLOCATIONS_PER_FORFEIT: usize = 1_000;
/// The holds that can be in force at once. Each sale of the vault's reads them all.
pub const HOLDS_IN_FORCE: usize = 1_000;

/// How many pools one symbol may have. Each revocation looks in them all.
pub const POOLS_PER_SYMBOL: usize = 8;
/// How many vintages a pool may list, and how many methodologies.
pub const CHOICES_PER_POOL: usize = 64;
/// The longest term that a loan may be requested for, in days: ten years.
pub const LOAN_DAYS: u64 = 3_653;

/// How many symbols may cross one link.
pub const SYMBOLS_PER_LINK: usize = 16;
/// How many may ever have been listed for it.
pub const SYMBOLS_EVER_LINKED: usize = 128;
/// How many of a far network's changes of validators one update of a link may follow.
pub const HANDOVERS_PER_UPDATE: usize = 8;
/// How many certificates' credits one packet may send, or send home.
pub const CERTIFICATES_PER_SENDING: usize = 250;
/// The longest that a packet may be given to arrive, in days.
pub const PACKET_DAYS: u64 = 30;
/// The longest trusting period of a link, in days.
pub const TRUSTING_DAYS: u64 = 365;
/// The largest proof of one record: 256 siblings and a leaf.
pub const STATE_PROOF_BYTES: usize = 257 * 65 + 4;
