//! Where each thing lies in the database, and how RocksDB is tuned for it.

use daucus_rpc::server::{Location, Trail};
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{KeyPart, Span, Table};
use daucus_runtime::value::Hash;
use rocksdb::{BlockBasedOptions, Cache, ColumnFamily, ColumnFamilyDescriptor, DB, DBCompressionType, Options};

/// Bounds how much a restart has to replay.
const WRITE_AHEAD_BYTES: u64 = 128 << 20;

/// How much memory RocksDB gets.
#[derive(Clone, Copy)]
pub(super) struct Room {
    cache_bytes: usize,
    /// A column has up to two of these.
    memtable_bytes: usize,
}

impl Room {
    pub const NODE: Self = Self { cache_bytes: 128 << 20, memtable_bytes: 32 << 20 };
    pub const AUDIT: Self = Self { cache_bytes: 16 << 20, memtable_bytes: 12 << 20 };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    /// Under the runtime's own keys.
    Records,
    /// Under the runtime's keys too, but apart from the records, since only these are ever deleted.
    Indexes,
    Tree,
    /// What the chain has said, kept for ever.
    Blocks,
    /// Ways into the blocks, which can be rebuilt from the receipts.
    Lookups,
}

impl Column {
    /// In the order of their declaration.
    pub const ALL: [Self; 5] = [Self::Records, Self::Indexes, Self::Tree, Self::Blocks, Self::Lookups];

    /// Where a key of the runtime's lies.
    pub fn holding(key: &[u8]) -> Self {
        if Table::of(key).is_some() { Self::Records } else { Self::Indexes }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Records => "records",
            Self::Indexes => "indexes",
            Self::Tree => "tree",
            Self::Blocks => "blocks",
            Self::Lookups => "lookups",
        }
    }

    fn tune(self, options: &mut Options) {
        match self {
            // Most reads that pass the writer's cache are of keys about to be made, and need not search the memtable.
            Self::Records => {
                options.set_memtable_prefix_bloom_ratio(0.05);
                options.set_memtable_whole_key_filtering(true);
            }
            // Entries are deleted in runs, as stock is sold. Scans leap those, so only a file that is much of that is worth
            // compacting early.
            Self::Indexes => options.add_compact_on_deletion_collector_factory(0, 0, 0.3),
            // Hashes do not compress.
            Self::Tree => options.set_compression_type(DBCompressionType::None),
            Self::Blocks | Self::Lookups => {}
        }
    }

    pub fn of(self, db: &DB) -> &ColumnFamily {
        db.cf_handle(self.name()).expect("every column is created when the database is opened")
    }
}

#[derive(Clone, Copy)]
pub(super) enum Key {
    Format,
    /// Where the migration to that format must go on from, until it is finished.
    Migrating,
    /// The latest header.
    Tip,
    Voting,
    /// A header, with its commit.
    Header(u64),
    Transactions(u64),
    Receipt(Location),
    /// The validator set that this height's block left, where it changed it.
    Validators(u64),
    Location(Hash),
    History(Trail, Location),
    /// The height of a block, by its hash.
    Height(Hash),
    /// The totals of a payee's rewards.
    Earnings(Payee),
    /// What a database that joined the chain by its state still lacks, until that is nothing.
    Standing,
}

const RECEIPTS: u8 = 6;
const VALIDATORS: u8 = 7;
const HISTORY: u8 = 9;

fn key(parts: impl KeyPart) -> Vec<u8> {
    let mut key = Vec::with_capacity(48);
    parts.write_key(&mut key);
    key
}

impl Key {
    pub fn column(self) -> Column {
        if matches!(self, Self::Location(_) | Self::History(..) | Self::Height(_) | Self::Earnings(_)) {
            Column::Lookups
        } else {
            Column::Blocks
        }
    }

    pub fn bytes(self) -> Vec<u8> {
        match self {
            Self::Format => key(1_u8),
            Self::Tip => key(2_u8),
            Self::Voting => key(3_u8),
            Self::Header(height) => key((4_u8, height)),
            Self::Transactions(height) => key((5_u8, height)),
            Self::Receipt(at) => key((RECEIPTS, at.height, at.index)),
            Self::Validators(height) => key((VALIDATORS, height)),
            Self::Location(transaction) => key((8_u8, transaction)),
            Self::History(trail, at) => key((HISTORY, trail, (at.height, at.index))),
            Self::Height(block) => key((10_u8, block)),
            Self::Migrating => key(11_u8),
            Self::Earnings(payee) => key((12_u8, payee)),
            Self::Standing => key(13_u8),
        }
    }

    pub fn receipts(height: u64) -> Span {
        Span::under(key((RECEIPTS, height)))
    }

    /// This key, and all of its kind that follow it.
    pub fn onwards(self) -> Span {
        let start = self.bytes();
        Span { end: Span::under(start[..1].into()).end, start, descending: false }
    }

    pub fn validator_changes() -> Span {
        Span::under(key(VALIDATORS))
    }

    pub fn history(trail: Trail) -> Span {
        Span::under(key((HISTORY, trail)))
    }
}

pub(super) fn options() -> Options {
    let mut options = Options::default();
    options.create_if_missing(true);
    options.create_missing_column_families(true);
    options.set_max_total_wal_size(WRITE_AHEAD_BYTES);
    options.set_max_open_files(512);
    options.set_keep_log_file_num(4);
    options
}

/// Our columns, and any `existing` ones besides.
pub(super) fn columns(existing: Vec<String>, room: Room) -> impl Iterator<Item = ColumnFamilyDescriptor> {
    let cache = Cache::new_lru_cache(room.cache_bytes);
    let names: std::collections::BTreeSet<_> =
        Column::ALL.map(|column| column.name().to_owned()).into_iter().chain(existing).collect();
    names.into_iter().map(move |name| {
        let mut table = BlockBasedOptions::default();
        table.set_block_cache(&cache);
        table.set_bloom_filter(10.0, false);
        let mut options = Options::default();
        options.set_block_based_table_factory(&table);
        options.set_write_buffer_size(room.memtable_bytes);
        options.set_compression_type(DBCompressionType::Lz4);
        options.set_level_zero_file_num_compaction_trigger(8);
        Column::ALL.iter().filter(|column| column.name() == name).for_each(|column| column.tune(&mut options));
        ColumnFamilyDescriptor::new(name, options)
    })
}
