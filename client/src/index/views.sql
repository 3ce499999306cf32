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
