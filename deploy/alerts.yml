# Example Prometheus rules, for nodes scraped under the job "daucus" on a chain with a one-minute heartbeat.
groups:
  - name: daucus
    rules:
      - alert: DaucusDown
        expr: up{job="daucus"} == 0
        for: 1m
        annotations: { summary: The node does not answer. Its log says why it stopped. }
      - alert: DaucusNoBlocks
        expr: time() - daucus_block_time_seconds > 180
        annotations: { summary: No block has come for three heartbeats. }
      - alert: DaucusNotReady
        expr: daucus_ready == 0
        for: 5m
        annotations: { summary: "The node is behind, or in touch with too few validators." }
      - alert: DaucusValidatorMissing
        expr: daucus_voting == 1 and daucus_peers < daucus_validators - 1
        for: 10m
        annotations: { summary: A validator is not connected. }
      - alert: DaucusVotingSuspended
        expr: daucus_voting_suspended == 1
        annotations: { summary: "The voting state is lost or out of date, and needs its operator." }
      - alert: DaucusEquivocation
        expr: daucus_equivocations > 0
        annotations: { summary: A validator signed two conflicting votes. }
      - alert: DaucusUpgradeNeeded
        expr: daucus_upgrade_height > 0
        annotations: { summary: An upgrade is scheduled that this release will stop at. }
      - alert: DaucusBacklog
        expr: daucus_mempool_transactions > 10000
        for: 10m
        annotations: { summary: Transactions arrive faster than they are committed. }
