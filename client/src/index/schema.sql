-- Amounts are whole millionths (of a tonne, a USDC or a GOV), so that sums are exact. Times are UTC, in RFC 3339.

-- One row: the last block taken, and the validators that must sign the next.
CREATE TABLE progress (follower TEXT NOT NULL) STRICT;

CREATE TABLE blocks (
  height INTEGER PRIMARY KEY,
  time TEXT NOT NULL,
  hash TEXT NOT NULL,
  state_root TEXT NOT NULL,
  proposer TEXT NOT NULL
) STRICT;

-- Block 0 has one, with no sender: the genesis.
CREATE TABLE transactions (
  height INTEGER NOT NULL REFERENCES blocks,
  position INTEGER NOT NULL,
  id TEXT NOT NULL,
  sender TEXT,
  reference TEXT,
  refusal_code INTEGER, -- NULL if it succeeded
  refusal TEXT, -- JSON
  PRIMARY KEY (height, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX transactions_by_id ON transactions (id);
CREATE INDEX transactions_by_sender ON transactions (sender);

-- Every event, in the chain's order. The tables below are all made from these.
CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  height INTEGER NOT NULL,
  position INTEGER NOT NULL, -- of its transaction
  type TEXT NOT NULL,
  data TEXT NOT NULL, -- JSON
  FOREIGN KEY (height, position) REFERENCES transactions
) STRICT;
CREATE INDEX events_by_type ON events (type);

CREATE TABLE movements (
  event INTEGER PRIMARY KEY REFERENCES events,
  time TEXT NOT NULL,
  source TEXT NOT NULL, -- a holder, or issued
  destination TEXT NOT NULL, -- a holder, or retired, cancelled or withdrawn
  asset TEXT NOT NULL, -- USDC, GOV, certificate:ID or shares:POOL
  certificate INTEGER,
  amount INTEGER NOT NULL
) STRICT;
CREATE INDEX movements_by_source ON movements (source);
CREATE INDEX movements_by_destination ON movements (destination);
CREATE INDEX movements_by_certificate ON movements (certificate);

CREATE TABLE balances (
  holder TEXT NOT NULL, -- an address, vault, buffer, or an escrow such as rewards:ID
  asset TEXT NOT NULL,
  certificate INTEGER,
  amount INTEGER NOT NULL CHECK (amount >= 0),
  PRIMARY KEY (holder, asset)
) STRICT, WITHOUT ROWID;

CREATE TABLE accounts (address TEXT PRIMARY KEY, country TEXT NOT NULL, frozen INTEGER NOT NULL DEFAULT 0) STRICT;

CREATE TABLE symbols (symbol TEXT PRIMARY KEY, benefit TEXT NOT NULL, unit TEXT NOT NULL) STRICT;

CREATE TABLE mass_ids (
  id TEXT PRIMARY KEY,
  submitter TEXT NOT NULL,
  submitted_at TEXT NOT NULL,
  subtype TEXT NOT NULL,
  grams INTEGER NOT NULL,
  country TEXT NOT NULL,
  number INTEGER, -- once recorded
  document TEXT,
  revocation TEXT -- the reason
) STRICT;

CREATE TABLE audits (
  event INTEGER PRIMARY KEY REFERENCES events,
  time TEXT NOT NULL,
  mass_id TEXT NOT NULL,
  methodology TEXT NOT NULL,
  verifier TEXT NOT NULL,
  passed INTEGER NOT NULL,
  failed_rules TEXT NOT NULL -- a JSON list
) STRICT;
CREATE INDEX audits_by_mass_id ON audits (mass_id);

CREATE TABLE certificates (
  id INTEGER PRIMARY KEY,
  time TEXT NOT NULL,
  kind TEXT NOT NULL,
  symbol TEXT NOT NULL,
  vintage INTEGER NOT NULL,
  country TEXT NOT NULL,
  amount INTEGER NOT NULL,
  standard TEXT NOT NULL,
  mass_id TEXT,
  origin TEXT NOT NULL, -- JSON
  document TEXT NOT NULL,
  revocation TEXT -- the reason
) STRICT;
CREATE INDEX certificates_by_mass_id ON certificates (mass_id);

CREATE TABLE purchases (
  id INTEGER PRIMARY KEY,
  time TEXT NOT NULL,
  buyer TEXT NOT NULL,
  symbol TEXT NOT NULL,
  amount INTEGER NOT NULL,
  cost INTEGER NOT NULL,
  retirement INTEGER,
  document TEXT NOT NULL
) STRICT;

CREATE TABLE rewards (
  purchase INTEGER NOT NULL,
  position INTEGER NOT NULL,
  role TEXT NOT NULL,
  payee TEXT NOT NULL,
  amount INTEGER NOT NULL,
  paid_to TEXT, -- NULL while it is owed
  PRIMARY KEY (purchase, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX rewards_by_payee ON rewards (payee);

CREATE TABLE retirements (
  id INTEGER PRIMARY KEY,
  time TEXT NOT NULL,
  account TEXT NOT NULL,
  beneficiary TEXT NOT NULL,
  purpose TEXT NOT NULL,
  symbol TEXT NOT NULL,
  amount INTEGER NOT NULL,
  document TEXT NOT NULL
) STRICT;

CREATE TABLE retirement_lines (
  retirement INTEGER NOT NULL REFERENCES retirements,
  certificate INTEGER NOT NULL,
  amount INTEGER NOT NULL,
  first_serial INTEGER NOT NULL,
  last_serial INTEGER NOT NULL,
  PRIMARY KEY (certificate, first_serial)
) STRICT, WITHOUT ROWID;
CREATE INDEX retirement_lines_by_retirement ON retirement_lines (retirement);

-- Whose credits the holders offer:ID, vesting:ID, bundle:ID and loan:ID in balances are.
CREATE TABLE escrows (holder TEXT PRIMARY KEY, owner TEXT NOT NULL) STRICT;

CREATE VIEW holdings AS
SELECT holder, coalesce(symbol, asset) AS symbol, vintage, revocation IS NOT NULL AS revoked, sum(b.amount) AS amount
FROM balances b LEFT JOIN certificates c ON c.id = b.certificate
WHERE b.amount > 0
GROUP BY 1, 2, 3, 4;

CREATE VIEW retired_by_origin AS
SELECT r.id AS retirement, r.time, beneficiary, r.symbol, unit, l.amount, certificate, vintage, standard, c.country,
  mass_id, revocation IS NOT NULL AS revoked
FROM retirements r
JOIN retirement_lines l ON l.retirement = r.id
JOIN certificates c ON c.id = l.certificate
JOIN symbols s ON s.symbol = r.symbol;
