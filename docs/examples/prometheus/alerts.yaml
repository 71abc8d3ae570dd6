groups:
  - name: safca
    rules:
      - alert: SafcaPoolStalled
        expr: safca_pool_queued_tasks > 0 and increase(safca_pool_tasks_completed_total[2m]) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Pool {{ $labels.pool }} has work waiting, and finishes none"
          description: "Run `safca explain` to see where its workers wait."

      - alert: SafcaPoolAtCeiling
        expr: >
          safca_pool_threads >= safca_pool_ceiling_threads
          and safca_pool_borrowed_threads > 0
          and (safca_pool_queued_tasks > 0 or increase(safca_pool_tasks_rejected_total[2m]) > 0)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Pool {{ $labels.pool }} is at its ceiling, and tasks still wait or are rejected"
          description: "Add capacity, or raise the ceiling with `safca set`."

      - alert: SafcaRescueNotHelping
        expr: >
          safca_pool_borrowed_threads > 0
          and ignoring (verdict) safca_pool_verdict{verdict="FAULTY"} == 1
          and (safca_pool_oldest_wait_seconds > 10 or increase(safca_pool_tasks_rejected_total[2m]) > 0)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Pool {{ $labels.pool }} has stuck workers, and borrowed threads do not clear its queue"
          description: "Its tasks probably need what the stuck ones hold. `safca explain` names the owner."

      - alert: SafcaIncidentOpen
        expr: safca_pool_incident_cause == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Pool {{ $labels.pool }} has had an incident for two minutes, with the cause {{ $labels.cause }}"
          description: "`safca incidents` names the endpoint, the code and what it waits for."

      - alert: SafcaIncidentsRecur
        expr: increase(safca_pool_incidents_total[1h]) >= 3
        labels: {severity: info}
        annotations:
          summary: "Pool {{ $labels.pool }} has had three incidents or more within an hour"
          description: "`safca incidents` says what change would help most."

      - alert: SafcaEndpointHeld
        expr: safca_endpoint_held_requests > 0 and safca_endpoint_slow == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.endpoint }} is slow, and its requests are held so that other endpoints are served"
          description: "`safca incidents` says what it waits for."

      - alert: SafcaEndpointFailing
        expr: >
          rate(safca_endpoint_failures_total[5m]) > 0.05 * rate(safca_endpoint_requests_total[5m])
          and increase(safca_endpoint_failures_total[5m]) >= 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of the requests to {{ $labels.endpoint }} fail"
          description: "Compare the endpoints with `safca endpoints`."

      - alert: SafcaEndpointLate
        expr: >
          rate(safca_endpoint_late_requests_total[5m]) > 0.05 * rate(safca_endpoint_requests_total[5m])
          and increase(safca_endpoint_late_requests_total[5m]) >= 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of the requests to {{ $labels.endpoint }} cannot meet the deadline"
          description: "Add capacity, or mend what `safca incidents` names."

      - alert: SafcaPinLeftOn
        expr: safca_pool_pinned == 1 and safca_pool_pin_remaining_seconds == 0
        for: 4h
        labels: {severity: info}
        annotations:
          summary: "Pool {{ $labels.pool }} has had a pin with no expiry for four hours"
          description: "Its policy decides nothing until `safca resume`."

      - alert: SafcaLoopStalled
        expr: safca_loop_stalled_seconds > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The agent's control loop has stalled, so no pool is judged and no loan is adjusted"
          description: "A thread dump shows where safca-loop is. The kill switch still returns every loan."

      - alert: SafcaConfigRefused
        expr: safca_config_in_force == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The agent has refused its configuration file, and a restart would only observe"
          description: "Run `safca check` on the file, or read the Manager's ConfigProblem."

      - alert: SafcaRuleDisabled
        expr: safca_rule_enabled == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "Rule {{ $labels.rule }} has failed, and no longer runs"
          description: "Its MBean's Failure says why. Change the rule, or call enable()."

      - alert: SafcaRuleActionFailed
        expr: increase(safca_rule_failed_actions_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Rule {{ $labels.rule }} could not deliver a post or save a thread dump"
          description: "The agent's log says why. The rule still runs."
