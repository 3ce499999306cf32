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
    /// Whether a pause stops the operator from revoking. It must, if it is to stop an operator whose key is stolen.
    pub pause_stops_revocations: bool,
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
    pause_stops_revocations: false,
};

/// A bridged range may have 64 labels.
static LAYOUT_2: LazyLock<Layout> = LazyLock::new(|| Layout::read(include_str!("protocol-2.json")));

static PROTOCOL_2: Rules = Rules { layout: &LAYOUT_2, pause_stops_revocations: true, ..PROTOCOL_1 };

impl Rules {
    /// Those of each protocol, from the first.
    pub const ALL: [&'static Self; PROTOCOL as usize] = [&PROTOCOL_1, &PROTOCOL_2];

    /// `None` if this release does not know that protocol.
    pub fn of(protocol: u32) -> Option<&'static Self> {
        Self::ALL.get(protocol.checked_sub(1)? as usize).copied()
    }
}
