-- Format 1. Times are milliseconds since 1970. A `digest` is the hash of a token. `sealed` is encrypted.

-- One row: the chain that this gateway serves, and the network's participant key.
CREATE TABLE network (chain TEXT NOT NULL, sealed BLOB NOT NULL) STRICT;

CREATE TABLE challenges (digest TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) STRICT;
CREATE TABLE sessions (digest TEXT PRIMARY KEY, address TEXT NOT NULL, key TEXT NOT NULL, expires_at INTEGER NOT NULL) STRICT;
CREATE INDEX sessions_by_address ON sessions (address);

-- Those who have applied. `key` is the one that last signed in, and `is_member` only remembers what the chain has said.
CREATE TABLE people (
  address TEXT PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, country TEXT NOT NULL, applied_at INTEGER NOT NULL,
  participant TEXT, size TEXT, declined_because TEXT, is_member INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX people_by_key ON people (key);

-- A person's key, which their browser has encrypted under a passkey.
CREATE TABLE lockers (
  number INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, address TEXT NOT NULL, sealed TEXT NOT NULL,
  label TEXT NOT NULL, added_at INTEGER NOT NULL
) STRICT;
CREATE INDEX lockers_by_address ON lockers (address);

CREATE TABLE invitations (
  number INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, name TEXT NOT NULL, country TEXT NOT NULL,
  participant TEXT, size TEXT, expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE payout_details (
  commitment TEXT PRIMARY KEY, address TEXT NOT NULL, sealed BLOB NOT NULL, saved_at INTEGER NOT NULL
) STRICT;
CREATE INDEX payout_details_by_address ON payout_details (address, saved_at);

-- The integrators' programs. A revoked one keeps its key while its account's documents wait.
CREATE TABLE clients (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, integrator TEXT NOT NULL, digest TEXT, sealed BLOB, added_at INTEGER NOT NULL
) STRICT;

-- A bearer token or, with a method, a document and a file, a signed URL.
CREATE TABLE tokens (
  digest TEXT PRIMARY KEY, client TEXT NOT NULL, expires_at INTEGER NOT NULL, method TEXT, document TEXT, file TEXT
) STRICT;

-- `due_at` is set while the chain may lack something that the document says.
CREATE TABLE documents (
  id TEXT PRIMARY KEY, integrator TEXT NOT NULL, mass_id TEXT NOT NULL, version INTEGER NOT NULL, changed_at INTEGER NOT NULL,
  due_at INTEGER, tries INTEGER NOT NULL DEFAULT 0, problem TEXT, has_arrived INTEGER NOT NULL DEFAULT 0,
  is_cancelled INTEGER NOT NULL DEFAULT 0, sealed BLOB NOT NULL, UNIQUE (integrator, mass_id)
) STRICT;
CREATE INDEX documents_due ON documents (integrator, due_at) WHERE due_at IS NOT NULL;

-- The document that each deduplicationId made.
CREATE TABLE repeats (integrator TEXT NOT NULL, digest TEXT NOT NULL, document TEXT NOT NULL, PRIMARY KEY (integrator, digest)) STRICT, WITHOUT ROWID;

CREATE TABLE attachments (document TEXT NOT NULL, cid TEXT NOT NULL, is_image INTEGER NOT NULL, sealed BLOB NOT NULL, PRIMARY KEY (document, cid)) STRICT;
CREATE INDEX attachments_by_cid ON attachments (cid);
