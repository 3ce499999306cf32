//! The subjects of the registry, one folder each, all of one shape.
//!
//! | Part | Holds | May use |
//! |---|---|---|
//! | `records` | What is stored, with its keys, its index entries and its pure methods | The records of earlier subjects |
//! | `promises` | Its share of the checks on the whole ledger | Any records, and nothing that writes them |
//! | `document` | How its provenance document is rendered | Any records |
//! | `actions` | What can be asked for. Each reads like its rule: authorise, load, check, write, emit | Any records, and the actions of earlier subjects |
//!
//! A subject has the parts that it needs, and a large part is a folder. "Earlier" is the order below, which a test
//! holds every import to.

pub(crate) mod books;

pub(crate) mod account;

pub(crate) mod settings;

pub(crate) mod validator;

pub(crate) mod hold;

pub(crate) mod participant;

pub(crate) mod credit;

pub(crate) mod usdc;

pub(crate) mod batch;

pub(crate) mod methodology;

pub(crate) mod mass_id;

pub(crate) mod link;

pub(crate) mod certificate;

pub(crate) mod project;

pub(crate) mod collection;

pub(crate) mod retirement;

pub(crate) mod reward;

pub(crate) mod offer;

pub(crate) mod purchase;

pub(crate) mod vesting;

pub(crate) mod mandate;

pub(crate) mod bundle;

pub(crate) mod pool;

pub(crate) mod market;

pub(crate) mod loan;

pub(crate) mod reserves;

pub(crate) mod spent;

pub(crate) mod revocation;

pub(crate) mod packet;

pub(crate) mod bridge;

pub(crate) mod proposal;
