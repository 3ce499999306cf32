# promtool test rules alerts.test.yml
#
# Samples are a minute apart. Each check lists every alert that is firing, so any other instance is shown to be quiet.
rule_files: [alerts.yml]
tests:
  - name: faults that are told at once
    interval: 1m
    input_series:
      - { series: 'daucus_database_damaged{instance="bad"}', values: 0 1 }
      - { series: 'daucus_voting_suspended{instance="bad"}', values: 0 1 }
      - { series: 'daucus_upgrade_height{instance="bad"}', values: 0 5000 }
      - { series: 'daucus_equivocations{instance="bad"}', values: 0 1 }
      - { series: 'daucus_block_due_seconds{instance="bad"}', values: 30 31 }
    promql_expr_test:
      - expr: &firing count by (alertname, instance, validator) (ALERTS{alertstate="firing"})
        eval_time: 0m
        exp_samples: []
      - expr: *firing
        eval_time: 1m
        exp_samples:
          - { labels: '{alertname="DaucusDatabaseDamaged", instance="bad"}', value: 1 }
          - { labels: '{alertname="DaucusVotingSuspended", instance="bad"}', value: 1 }
          - { labels: '{alertname="DaucusUpgradeNeeded", instance="bad"}', value: 1 }
          - { labels: '{alertname="DaucusEquivocation", instance="bad"}', value: 1 }
          - { labels: '{alertname="DaucusBlockOverdue", instance="bad"}', value: 1 }

  - name: a node that stays down, unready or stale, and not one that restarts
    interval: 1m
    input_series:
      - { series: 'up{job="daucus", instance="down"}', values: 0+0x5 }
      - { series: 'up{job="daucus", instance="restarts"}', values: 1 1 1 1 1 0 }
      - { series: 'up{job="other", instance="other"}', values: 0+0x5 }
      - { series: 'daucus_ready{instance="bad"}', values: 0+0x5 }
      - { series: 'daucus_ready{instance="catches-up"}', values: 1 1 1 1 0 0 }
      - { series: 'daucus_stale{instance="bad"}', values: 0 0 0 1 1 1 }
      - { series: 'daucus_stale{instance="catches-up"}', values: 0 0 0 0 1 1 }
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="DaucusDown", instance="down"}', value: 1 }
          - { labels: '{alertname="DaucusNotReady", instance="bad"}', value: 1 }
          - { labels: '{alertname="DaucusStale", instance="bad"}', value: 1 }

  - name: no blocks, though the chain's time is a day ahead of the clock
    interval: 1m
    input_series:
      - { series: 'daucus_height{instance="stopped"}', values: 1 2 3 3 3 3 }
      - { series: 'daucus_block_time_seconds{instance="stopped"}', values: 86400+0x5 }
      - { series: 'daucus_height{instance="idle"}', values: 1+1x5 }
      - { series: 'daucus_block_time_seconds{instance="idle"}', values: 86400+0x5 }
      - { series: 'daucus_height{instance="new"}', values: _ _ _ _ 7 7 }
    promql_expr_test:
      - { expr: *firing, eval_time: 4m, exp_samples: [] }
      - expr: *firing
        eval_time: 5m
        exp_samples: [{ labels: '{alertname="DaucusNoBlocks", instance="stopped"}', value: 1 }]

  - name: many rounds, and not the few that one absent proposer costs
    interval: 1m
    input_series:
      - { series: 'daucus_rounds_total{instance="bad"}', values: 0+6x20 }
      - { series: 'daucus_block_interval_seconds_count{instance="bad"}', values: 0+3x20 }
      - { series: 'daucus_rounds_total{instance="good"}', values: 0+4x20 }
      - { series: 'daucus_block_interval_seconds_count{instance="good"}', values: 0+3x20 }
    promql_expr_test:
      - { expr: *firing, eval_time: 10m, exp_samples: [] }
      - expr: *firing
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="DaucusManyRounds", instance="bad"}', value: 1 }]

  - name: a connected follower does not hide a missing validator, and a follower reports none
    interval: 1m
    input_series:
      # Two validators and a follower make as many peers as three validators would.
      - { series: 'daucus_voting{instance="a"}', values: 1+0x10 }
      - { series: 'daucus_validators{instance="a"}', values: 4+0x10 }
      - { series: 'daucus_peers{instance="a"}', values: 3+0x10 }
      - { series: 'daucus_validator_connected{instance="a", validator="a", key="0a"}', values: 1+0x10 }
      - { series: 'daucus_validator_connected{instance="a", validator="b", key="0b"}', values: 1+0x10 }
      - { series: 'daucus_validator_connected{instance="a", validator="c", key="0c"}', values: 0 0 1+0x8 }
      - { series: 'daucus_validator_connected{instance="a", validator="d", key="0d"}', values: 0+0x10 }
      - { series: 'daucus_voting{instance="follower"}', values: 0+0x10 }
      - { series: 'daucus_validator_connected{instance="follower", validator="b", key="0b"}', values: 0+0x10 }
    alert_rule_test:
      - { alertname: DaucusValidatorMissing, eval_time: 9m, exp_alerts: [] }
      - alertname: DaucusValidatorMissing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { instance: a, validator: d, key: 0d }
            exp_annotations: { summary: "d is not connected. Check the link, and tell its operator." }

  - name: a validator that keeps missing blocks, and not one that misses a few or restarts
    interval: 1m
    input_series:
      - { series: 'daucus_voting{instance="a"}', values: 1+0x20 }
      - { series: 'daucus_block_interval_seconds_count{instance="a"}', values: 0+10x20 }
      - { series: 'daucus_validator_missed_blocks_total{instance="a", validator="b"}', values: 0+1x20 }
      - { series: 'daucus_validator_missed_blocks_total{instance="a", validator="c"}', values: 0+10x4 50+0x15 }
      - { series: 'daucus_validator_missed_blocks_total{instance="a", validator="d"}', values: 0+3x20 }
      - { series: 'daucus_voting{instance="follower"}', values: 0+0x20 }
      - { series: 'daucus_block_interval_seconds_count{instance="follower"}', values: 0+10x20 }
      - { series: 'daucus_validator_missed_blocks_total{instance="follower", validator="b"}', values: 0+10x20 }
    promql_expr_test:
      - { expr: *firing, eval_time: 10m, exp_samples: [] }
      - expr: *firing
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="DaucusValidatorMissesBlocks", instance="a", validator="d"}', value: 1 }]

  - name: a clock that is ahead or behind, and a link that stays slow
    interval: 1m
    input_series:
      - { series: 'daucus_validator_clock_lead_seconds{instance="a", validator="b"}', values: 6+0x10 }
      - { series: 'daucus_validator_clock_lead_seconds{instance="a", validator="c"}', values: -6+0x10 }
      - { series: 'daucus_validator_clock_lead_seconds{instance="a", validator="d"}', values: -4+0x10 }
      - { series: 'daucus_validator_round_trip_seconds{instance="a", validator="b"}', values: 0.4+0x10 }
      - { series: 'daucus_validator_round_trip_seconds{instance="a", validator="c"}', values: 0.1+0x8 9 9 }
      - { series: 'daucus_validator_round_trip_seconds{instance="a", validator="d"}', values: 1.5+0x10 }
    promql_expr_test:
      - { expr: *firing, eval_time: 4m, exp_samples: [] }
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="DaucusClocksDiffer", instance="a", validator="b"}', value: 1 }
          - { labels: '{alertname="DaucusClocksDiffer", instance="a", validator="c"}', value: 1 }
          - { labels: '{alertname="DaucusSlowLink", instance="a", validator="d"}', value: 1 }

  - name: a lasting overload, and not a burst or clients' own faults
    interval: 1m
    input_series:
      - { series: 'daucus_rpc_calls_total{instance="bad", method="tx_submitAndWait", outcome="busy"}', values: 0+30x15 }
      - { series: 'daucus_rpc_calls_total{instance="bad", method="page", outcome="busy"}', values: 0+30x15 }
      - { series: 'daucus_rpc_calls_total{instance="good", method="page", outcome="busy"}', values: 0+0x12 900+0x2 }
      - { series: 'daucus_rpc_calls_total{instance="good", method="page", outcome="refused"}', values: 0+900x15 }
      - { series: 'daucus_rpc_connections_dropped_total{instance="bad", reason="full"}', values: 0+30x15 }
      - { series: 'daucus_rpc_connections_dropped_total{instance="crowded", reason="evicted"}', values: 0+30x15 }
      - { series: 'daucus_rpc_connections_dropped_total{instance="good", reason="idle"}', values: 0+900x15 }
      - { series: 'daucus_mempool_transactions{instance="bad"}', values: 10001+0x15 }
      - { series: 'daucus_mempool_transactions{instance="good"}', values: 10000+0x15 }
      # 77 MiB and 76 MiB.
      - { series: 'daucus_mempool_bytes{instance="bad"}', values: 80740352+0x15 }
      - { series: 'daucus_mempool_bytes{instance="good"}', values: 79691776+0x15 }
    promql_expr_test:
      - { expr: *firing, eval_time: 4m, exp_samples: [] }
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="DaucusRpcBusy", instance="bad"}', value: 1 }
          - { labels: '{alertname="DaucusRpcConnectionsFull", instance="bad"}', value: 1 }
          - { labels: '{alertname="DaucusRpcConnectionsFull", instance="crowded"}', value: 1 }
          - { labels: '{alertname="DaucusBacklog", instance="bad"}', value: 1 }
          - { labels: '{alertname="DaucusMempoolNearlyFull", instance="bad"}', value: 1 }
