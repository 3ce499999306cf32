//! The bounds on what the gateway takes and keeps. docs/gateway.md states them.

use std::time::Duration;

use daucus_runtime::value::Timestamp;

pub const FORM_BYTES: usize = 16 << 10;
pub const DOCUMENT_BYTES: usize = 256 << 10;
/// A transaction of the largest size, in hexadecimal.
pub const CALL_BYTES: usize = 2 * daucus_runtime::limits::TRANSACTION_BYTES + FORM_BYTES;
pub const FILE_BYTES: usize = 10 << 20;
/// Such a file in base64, with a map of its columns.
pub const UPLOAD_BYTES: usize = FILE_BYTES / 3 * 4 + DOCUMENT_BYTES;

pub const JSON_LEVELS: u8 = 32;

pub const CONNECTIONS: usize = 1_000;
/// How many bodies of over [`DOCUMENT_BYTES`] are held at once.
pub const LARGE_BODIES: usize = 32;
pub const HEAVY_WORKERS: usize = 2;
pub const HEADER_TIME: Duration = Duration::from_secs(20);
pub const REQUEST_TIME: Duration = Duration::from_secs(120);

pub const CHALLENGE_MS: u64 = 5 * Timestamp::MINUTE_MS;
pub const SESSION_MS: u64 = 12 * Timestamp::HOUR_MS;
pub const TOKEN_MS: u64 = Timestamp::HOUR_MS;
pub const SIGNED_URL_MS: u64 = 15 * Timestamp::MINUTE_MS;
pub const INVITATION_MS: u64 = 14 * Timestamp::DAY_MS;
/// An application that nobody has approved by then is forgotten.
pub const APPLICATION_MS: u64 = 30 * Timestamp::DAY_MS;

pub const WAITING_APPLICATIONS: i64 = 2_000;
pub const PASSKEYS: i64 = 10;
pub const LOCKER_BYTES: usize = 512;
pub const PAYOUT_DETAILS: i64 = 1_000;
pub const EVENTS_PER_DOCUMENT: usize = 200;
pub const EVENTS_PER_REQUEST: usize = 1_000;
pub const DOCUMENTS_PER_REQUEST: usize = 100;
pub const BATCHES_PER_UPLOAD: usize = 5_000;
/// Of a list that shows only the latest.
pub const ROWS: usize = 100;
