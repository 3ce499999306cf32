# Example Prometheus rules, for nodes scraped under the job "daucus" on a chain with the default heartbeat and timeouts.
# To test them: promtool test rules alerts.test.yml
groups:
  - name: daucus
    rules:
      # The node
      - alert: DaucusDown
        expr: up{job="daucus"} == 0
        for: 1m
        annotations: { summary: The node does not answer. Its log says why it stopped. }
      - alert: DaucusNotReady
        expr: daucus_ready == 0
        for: 5m
        annotations: { summary: The node is not ready. Run `daucus status` for the cause. }
      - alert: DaucusStale
        expr: daucus_stale == 1
        for: 2m
        annotations: { summary: "The node's answers may be out of date. Send clients to another, and check its peers." }
      - alert: DaucusDatabaseDamaged
        expr: daucus_database_damaged == 1
        annotations: { summary: "The database is damaged. Stop the node, move data/ away, and restore a backup or sync afresh." }
      - alert: DaucusVotingSuspended
        expr: daucus_voting_suspended == 1
        annotations: { summary: "The voting state is lost or out of date. Replace this validator, as for a dead host." }
      - alert: DaucusUpgradeNeeded
        expr: daucus_upgrade_height > 0
        annotations: { summary: An upgrade is scheduled that this release will stop at. Install the new release first. }

      # The chain
      - alert: DaucusNoBlocks
        # By height, since the chain's time may be ahead of the clock. This holds even if the node's other gauges freeze.
        expr: daucus_height == daucus_height offset 3m
        annotations: { summary: No block has come for three heartbeats. Run `daucus status` and read the node's log. }
      - alert: DaucusBlockOverdue
        expr: daucus_block_due_seconds > 30
        annotations: { summary: A block is due and does not come. Run `daucus status` to see what holds it up. }
      - alert: DaucusManyRounds
        expr: rate(daucus_rounds_total[10m]) > 1.5 * rate(daucus_block_interval_seconds_count[10m])
        for: 15m
        annotations: { summary: "Blocks take over 1.5 rounds each. Mend slow links and clocks, or propose longer timeouts." }
      - alert: DaucusEquivocation
        expr: daucus_equivocations > 0
        annotations: { summary: "A validator signed two conflicting votes. Find it with `daucus status`, and vote it out." }

      # The validators. A follower need not hear them all, so only a node that votes can judge who is absent.
      - alert: DaucusValidatorMissing
        expr: (daucus_validator_connected == 0) and on (job, instance) (daucus_voting == 1)
        for: 10m
        annotations: { summary: "{{ $labels.validator }} is not connected. Check the link, and tell its operator." }
      - alert: DaucusValidatorMissesBlocks
        expr: >
          rate(daucus_validator_missed_blocks_total[10m])
          > on (job, instance) group_left 0.2 * rate(daucus_block_interval_seconds_count[10m])
          and on (job, instance) (daucus_voting == 1)
        for: 15m
        annotations: { summary: "{{ $labels.validator }} misses over a fifth of the blocks. Have its operator check it." }
      - alert: DaucusClocksDiffer
        # Half of clock_tolerance_ms.
        expr: abs(daucus_validator_clock_lead_seconds) > 5
        for: 5m
        annotations: { summary: "The clock of {{ $labels.validator }} is over 5 s from this node's. Set both by NTP." }
      - alert: DaucusSlowLink
        # All of vote_timeout_ms.
        expr: avg_over_time(daucus_validator_round_trip_seconds[5m]) > 1
        for: 10m
        annotations: { summary: "A round trip to {{ $labels.validator }} takes over 1 s. Check the link for loss and load." }

      # The load
      - alert: DaucusRpcBusy
        expr: sum without (method, outcome) (rate(daucus_rpc_calls_total{outcome="busy"}[5m])) > 0.1
        for: 10m
        annotations: { summary: "The node keeps answering that it is busy. Limit clients' rates at the proxy, or add a follower." }
      - alert: DaucusRpcConnectionsFull
        # The other reasons are a client's own silence.
        expr: sum without (reason) (rate(daucus_rpc_connections_dropped_total{reason=~"full|evicted"}[5m])) > 0.1
        for: 10m
        annotations: { summary: "The node drops connections for lack of room. Raise rpc_max_connections, or limit them at the proxy." }
      - alert: DaucusBacklog
        expr: daucus_mempool_transactions > 10000
        for: 10m
        annotations: { summary: Transactions arrive faster than they are committed. Have the largest senders slow down. }
      - alert: DaucusMempoolNearlyFull
        expr: daucus_mempool_bytes > 0.8 * 96 * 1024 * 1024
        for: 5m
        annotations: { summary: "The mempool is over 80% full. Check that blocks come, and have the largest senders slow down." }
