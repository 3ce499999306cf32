-- Views over the events. They store nothing, so they are added to an index of any age when it is opened.
-- Amounts are in millionths, as everywhere.

CREATE VIEW IF NOT EXISTS tickets AS
SELECT data ->> 'mass_id' AS mass_id, data ->> 'ticket' AS ticket, data ->> 'picked_up_at' AS picked_up_at
FROM events WHERE type = 'ticket_noted';

-- As each was last registered.
CREATE VIEW IF NOT EXISTS participants AS
SELECT data ->> '$.participant.id' AS id, data ->> '$.participant.size' AS size, data ->> '$.participant.account' AS account,
       max(events.id) AS event
FROM events WHERE type = 'participant_registered' GROUP BY 1;

-- A reversal is a row of its own, with an amount below zero.
CREATE VIEW IF NOT EXISTS deposits AS
SELECT time, data ->> 'account' AS account, data ->> 'reference' AS reference,
       iif(type = 'usdc_deposited', 1, -1) * CAST(replace(data ->> 'amount', '.', '') AS INTEGER) AS amount
FROM events JOIN blocks USING (height) WHERE type IN ('usdc_deposited', 'deposit_reversed');

CREATE VIEW IF NOT EXISTS withdrawals AS
SELECT data ->> 'withdrawal' AS id,
       max(iif(type = 'withdrawal_requested', data ->> 'account', NULL)) AS account,
       max(CAST(replace(data ->> 'amount', '.', '') AS INTEGER)) AS amount,
       min(time) AS requested_at,
       max(iif(type = 'withdrawal_settled', time, NULL)) AS settled_at,
       max(iif(type = 'withdrawal_returned', time, NULL)) AS returned_at,
       max(data ->> 'reference') AS reference
FROM events JOIN blocks USING (height)
WHERE type IN ('withdrawal_requested', 'withdrawal_settled', 'withdrawal_returned') GROUP BY 1;

-- Shares are not credits. A pool's credits are in `holdings` once, under its holder pool:NAME.
CREATE VIEW IF NOT EXISTS pools AS
SELECT name, symbol,
       (SELECT coalesce(sum(amount), 0) FROM balances WHERE asset = 'shares:' || name) AS shares,
       (SELECT coalesce(sum(b.amount), 0) FROM balances b JOIN certificates c ON c.id = b.certificate
        WHERE holder = 'pool:' || name AND revocation IS NULL) AS backing
FROM (SELECT DISTINCT data ->> '$.terms.name' AS name, data ->> '$.terms.symbol' AS symbol FROM events WHERE type = 'pool_set');

-- The reserves are as each swap left them.
CREATE VIEW IF NOT EXISTS swaps AS
SELECT events.id AS event, time, data ->> '$.market.pool' AS pool, data ->> 'account' AS account, data ->> 'side' AS side,
       CAST(replace(data ->> 'shares', '.', '') AS INTEGER) AS shares,
       CAST(replace(data ->> 'usdc', '.', '') AS INTEGER) AS usdc,
       CAST(replace(data ->> '$.market.shares', '.', '') AS INTEGER) AS reserve_shares,
       CAST(replace(data ->> '$.market.usdc', '.', '') AS INTEGER) AS reserve_usdc
FROM events JOIN blocks USING (height) WHERE type = 'swapped';

CREATE VIEW IF NOT EXISTS liquidity AS
SELECT data ->> '$.market.pool' AS pool, data ->> 'account' AS account,
       sum(iif(type = 'liquidity_added', 1, -1) * CAST(replace(data ->> '$.stake.liquidity', '.', '') AS INTEGER)) AS amount
FROM events WHERE type IN ('liquidity_added', 'liquidity_removed') GROUP BY 1, 2;

-- `agreed_due_at` leaves out the pauses since it was set.
CREATE VIEW IF NOT EXISTS loans AS
SELECT coalesce(data ->> '$.loan.id', data ->> 'loan') AS id,
       max(data ->> '$.loan.borrower') AS borrower,
       max(iif(type = 'loan_funded', data ->> 'lender', NULL)) AS lender,
       max(data ->> '$.loan.symbol') AS symbol,
       max(CAST(replace(data ->> '$.loan.amount', '.', '') AS INTEGER)) AS amount,
       max(CAST(replace(data ->> '$.loan.terms.principal', '.', '') AS INTEGER)) AS principal,
       max(CAST(replace(data ->> '$.loan.terms.repayment', '.', '') AS INTEGER)) AS repayment,
       max(data ->> 'due_at') AS agreed_due_at,
       coalesce(max(iif(type = 'loan_closed', data ->> '$.loan.status', NULL)),
                iif(max(type = 'loan_funded'), 'funded', 'requested')) AS status
FROM events WHERE type IN ('loan_requested', 'loan_funded', 'loan_extended', 'loan_closed') GROUP BY 1;

-- `escrowed` is of this network's own credits, and `mirrored` of the other's. A lapse has no event, so it does not show.
CREATE VIEW IF NOT EXISTS links AS
SELECT name, network, chain,
       (SELECT coalesce(sum(b.amount), 0) FROM balances b JOIN certificates c ON c.id = b.certificate
        WHERE holder = 'link:' || name AND c.kind != 'mirror') AS escrowed,
       (SELECT coalesce(sum(b.amount), 0) FROM balances b JOIN certificates c ON c.id = b.certificate
        WHERE c.kind = 'mirror' AND c.origin ->> 'link' = name) AS mirrored,
       (SELECT iif(type = 'link_frozen', data ->> 'reason', NULL) FROM events
        WHERE type IN ('link_frozen', 'link_thawed') AND data ->> 'link' = name ORDER BY id DESC LIMIT 1) AS frozen
FROM (SELECT DISTINCT data ->> '$.terms.name' AS name, data ->> '$.terms.network' AS network, data ->> '$.terms.chain' AS chain
      FROM events WHERE type = 'link_set');

CREATE VIEW IF NOT EXISTS mirrors AS
SELECT id AS certificate, origin ->> 'link' AS link, origin ->> 'home' AS home, origin -> 'source' AS source
FROM certificates WHERE kind = 'mirror';

-- Those that this network sent.
CREATE VIEW IF NOT EXISTS packets AS
SELECT data ->> 'link' AS link, coalesce(data ->> '$.packet.sequence', data ->> 'sequence') AS sequence,
       max(data ->> '$.packet.payload.type') AS kind,
       max(data ->> '$.packet.payload.sender') AS sender,
       max(data ->> '$.packet.payload.to') AS receiver,
       max(data ->> '$.packet.payload.retirement') AS retirement,
       max(data ->> '$.packet.payload.symbol') AS symbol,
       max((SELECT sum(CAST(replace(line.value ->> 'amount', '.', '') AS INTEGER)) FROM json_each(data, '$.packet.payload.lines') line)) AS amount,
       max(data ->> '$.packet.sent_at') AS sent_at,
       coalesce(max(data ->> '$.status.type'), 'pending') AS status,
       max(data ->> '$.status.why') AS why
FROM events WHERE type IN ('packet_sent', 'packet_settled') GROUP BY 1, 2;

-- Receipts here that only give serials to another network's. Leave them out when adding the two networks' retirements.
CREATE VIEW IF NOT EXISTS retired_from_afar AS
SELECT data ->> '$.arrival.acknowledgement.retirement' AS retirement, data ->> 'link' AS link, data ->> '$.payload.retirement' AS counterpart
FROM events WHERE type = 'packet_arrived' AND data ->> '$.arrival.acknowledgement.type' = 'retired';
