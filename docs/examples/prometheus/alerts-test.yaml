# promtool test rules alerts-test.yaml
rule_files: [alerts.yaml]
tests:
  - name: SafcaPoolStalled
    interval: 1m
    input_series:
      - {series: 'safca_pool_queued_tasks{pool="hung"}', values: 5+0x10}
      - {series: 'safca_pool_tasks_completed_total{pool="hung"}', values: 100+0x10}
      - {series: 'safca_pool_queued_tasks{pool="slow"}', values: 5+0x10}
      - {series: 'safca_pool_tasks_completed_total{pool="slow"}', values: 100+1x10}
      - {series: 'safca_pool_queued_tasks{pool="idle"}', values: 0+0x10}
      - {series: 'safca_pool_tasks_completed_total{pool="idle"}', values: 100+0x10}
    alert_rule_test:
      - {eval_time: 1m, alertname: SafcaPoolStalled}
      - eval_time: 5m
        alertname: SafcaPoolStalled
        exp_alerts:
          - exp_labels: {pool: hung, severity: critical}
            exp_annotations:
              summary: Pool hung has work waiting, and finishes none
              description: "Run `safca explain` to see where its workers wait."

  - name: SafcaPoolAtCeiling
    interval: 1m
    input_series:
      - {series: 'safca_pool_threads{pool="full"}', values: 80+0x10}
      - {series: 'safca_pool_ceiling_threads{pool="full"}', values: 80+0x10}
      - {series: 'safca_pool_borrowed_threads{pool="full"}', values: 70+0x10}
      - {series: 'safca_pool_queued_tasks{pool="full"}', values: 9+0x10}
      - {series: 'safca_pool_threads{pool="rejecting"}', values: 80+0x10}
      - {series: 'safca_pool_ceiling_threads{pool="rejecting"}', values: 80+0x10}
      - {series: 'safca_pool_borrowed_threads{pool="rejecting"}', values: 70+0x10}
      - {series: 'safca_pool_tasks_rejected_total{pool="rejecting"}', values: 0+5x10}
      - {series: 'safca_pool_threads{pool="roomy"}', values: 40+0x10}
      - {series: 'safca_pool_ceiling_threads{pool="roomy"}', values: 80+0x10}
      - {series: 'safca_pool_borrowed_threads{pool="roomy"}', values: 30+0x10}
      - {series: 'safca_pool_queued_tasks{pool="roomy"}', values: 9+0x10}
      - {series: 'safca_pool_threads{pool="serial"}', values: 1+0x10}
      - {series: 'safca_pool_ceiling_threads{pool="serial"}', values: 1+0x10}
      - {series: 'safca_pool_borrowed_threads{pool="serial"}', values: 0+0x10}
      - {series: 'safca_pool_queued_tasks{pool="serial"}', values: 9+0x10}
    alert_rule_test:
      - {eval_time: 4m, alertname: SafcaPoolAtCeiling}
      - eval_time: 8m
        alertname: SafcaPoolAtCeiling
        exp_alerts:
          - exp_labels: {pool: full, severity: warning}
            exp_annotations:
              summary: Pool full is at its ceiling, and tasks still wait or are rejected
              description: "Add capacity, or raise the ceiling with `safca set`."
          - exp_labels: {pool: rejecting, severity: warning}
            exp_annotations:
              summary: Pool rejecting is at its ceiling, and tasks still wait or are rejected
              description: "Add capacity, or raise the ceiling with `safca set`."

  - name: SafcaRescueNotHelping
    interval: 1m
    input_series:
      - {series: 'safca_pool_borrowed_threads{pool="lost"}', values: 8+0x10}
      - {series: 'safca_pool_verdict{pool="lost", verdict="FAULTY"}', values: 1+0x10}
      - {series: 'safca_pool_oldest_wait_seconds{pool="lost"}', values: 20+60x10}
      - {series: 'safca_pool_borrowed_threads{pool="rescued"}', values: 8+0x10}
      - {series: 'safca_pool_verdict{pool="rescued", verdict="FAULTY"}', values: 1+0x10}
      - {series: 'safca_pool_oldest_wait_seconds{pool="rescued"}', values: 0+0x10}
      - {series: 'safca_pool_borrowed_threads{pool="busy"}', values: 8+0x10}
      - {series: 'safca_pool_verdict{pool="busy", verdict="FAULTY"}', values: 0+0x10}
      - {series: 'safca_pool_oldest_wait_seconds{pool="busy"}', values: 20+0x10}
    alert_rule_test:
      - {eval_time: 1m, alertname: SafcaRescueNotHelping}
      - eval_time: 5m
        alertname: SafcaRescueNotHelping
        exp_alerts:
          - exp_labels: {pool: lost, severity: critical}
            exp_annotations:
              summary: Pool lost has stuck workers, and borrowed threads do not clear its queue
              description: "Its tasks probably need what the stuck ones hold. `safca explain` names the owner."

  - name: SafcaIncidentOpen
    interval: 1m
    input_series:
      - {series: 'safca_pool_incident_cause{pool="web",cause="HOST"}', values: 0 1+0x10}
      - {series: 'safca_pool_incident_cause{pool="web",cause="LOCK"}', values: 0+0x11}
      - {series: 'safca_pool_incident_cause{pool="brief",cause="CPU"}', values: 0 0 0 0 1 0+0x6}
    alert_rule_test:
      - {eval_time: 2m, alertname: SafcaIncidentOpen}
      - eval_time: 5m
        alertname: SafcaIncidentOpen
        exp_alerts:
          - exp_labels: {pool: web, cause: HOST, severity: warning}
            exp_annotations:
              summary: Pool web has had an incident for two minutes, with the cause HOST
              description: "`safca incidents` names the endpoint, the code and what it waits for."

  - name: SafcaIncidentsRecur
    interval: 1m
    input_series:
      - {series: 'safca_pool_incidents_total{pool="often"}', values: 0+0x60 1 1 2 2 3 3 4+0x10}
      - {series: 'safca_pool_incidents_total{pool="once"}', values: 7+0x60 8+0x16}
    alert_rule_test:
      - {eval_time: 62m, alertname: SafcaIncidentsRecur}
      - eval_time: 70m
        alertname: SafcaIncidentsRecur
        exp_alerts:
          - exp_labels: {pool: often, severity: info}
            exp_annotations:
              summary: Pool often has had three incidents or more within an hour
              description: "`safca incidents` says what change would help most."

  - name: SafcaEndpointHeld
    interval: 1m
    input_series:
      - {series: 'safca_endpoint_held_requests{pool="web",endpoint="GET /quote"}', values: 40+0x10}
      - {series: 'safca_endpoint_slow{pool="web",endpoint="GET /quote"}', values: 1+0x10}
      - {series: 'safca_endpoint_held_requests{pool="web",endpoint="GET /capped"}', values: 3+0x10}
      - {series: 'safca_endpoint_slow{pool="web",endpoint="GET /capped"}', values: 0+0x10}
    alert_rule_test:
      - {eval_time: 1m, alertname: SafcaEndpointHeld}
      - eval_time: 5m
        alertname: SafcaEndpointHeld
        exp_alerts:
          - exp_labels: {pool: web, endpoint: GET /quote, severity: warning}
            exp_annotations:
              summary: GET /quote is slow, and its requests are held so that other endpoints are served
              description: "`safca incidents` says what it waits for."

  - name: SafcaEndpointFailing
    interval: 1m
    input_series:
      - {series: 'safca_endpoint_requests_total{pool="web",endpoint="GET /quote"}', values: 0+100x15}
      - {series: 'safca_endpoint_failures_total{pool="web",endpoint="GET /quote"}', values: 0+10x15}
      - {series: 'safca_endpoint_requests_total{pool="web",endpoint="GET /orders"}', values: 0+1000x15}
      - {series: 'safca_endpoint_failures_total{pool="web",endpoint="GET /orders"}', values: 0+10x15}
      - {series: 'safca_endpoint_requests_total{pool="web",endpoint="GET /rare"}', values: 0+1x15}
      - {series: 'safca_endpoint_failures_total{pool="web",endpoint="GET /rare"}', values: 0+1x15}
    alert_rule_test:
      - {eval_time: 4m, alertname: SafcaEndpointFailing}
      - eval_time: 10m
        alertname: SafcaEndpointFailing
        exp_alerts:
          - exp_labels: {pool: web, endpoint: GET /quote, severity: warning}
            exp_annotations:
              summary: Over 5% of the requests to GET /quote fail
              description: "Compare the endpoints with `safca endpoints`."

  - name: SafcaEndpointLate
    interval: 1m
    input_series:
      - {series: 'safca_endpoint_requests_total{pool="web",endpoint="GET /quote"}', values: 0+100x15}
      - {series: 'safca_endpoint_late_requests_total{pool="web",endpoint="GET /quote"}', values: 0+10x15}
      - {series: 'safca_endpoint_requests_total{pool="web",endpoint="GET /orders"}', values: 0+1000x15}
      - {series: 'safca_endpoint_late_requests_total{pool="web",endpoint="GET /orders"}', values: 0+10x15}
      - {series: 'safca_endpoint_requests_total{pool="web",endpoint="GET /rare"}', values: 0+1x15}
      - {series: 'safca_endpoint_late_requests_total{pool="web",endpoint="GET /rare"}', values: 0+1x15}
    alert_rule_test:
      - {eval_time: 4m, alertname: SafcaEndpointLate}
      - eval_time: 10m
        alertname: SafcaEndpointLate
        exp_alerts:
          - exp_labels: {pool: web, endpoint: GET /quote, severity: warning}
            exp_annotations:
              summary: Over 5% of the requests to GET /quote cannot meet the deadline
              description: "Add capacity, or mend what `safca incidents` names."

  - name: SafcaPinLeftOn
    interval: 1m
    input_series:
      - {series: 'safca_pool_pinned{pool="forgotten"}', values: 1+0x300}
      - {series: 'safca_pool_pin_remaining_seconds{pool="forgotten"}', values: 0+0x300}
      - {series: 'safca_pool_pinned{pool="timed"}', values: 1+0x300}
      - {series: 'safca_pool_pin_remaining_seconds{pool="timed"}', values: 86400-60x300}
      - {series: 'safca_pool_pinned{pool="free"}', values: 0+0x300}
      - {series: 'safca_pool_pin_remaining_seconds{pool="free"}', values: 0+0x300}
    alert_rule_test:
      - {eval_time: 3h, alertname: SafcaPinLeftOn}
      - eval_time: 4h10m
        alertname: SafcaPinLeftOn
        exp_alerts:
          - exp_labels: {pool: forgotten, severity: info}
            exp_annotations:
              summary: Pool forgotten has had a pin with no expiry for four hours
              description: "Its policy decides nothing until `safca resume`."

  - name: SafcaLoopStalled
    interval: 1m
    input_series:
      - {series: 'safca_loop_stalled_seconds{instance="stalled"}', values: 0 10+60x9}
      - {series: 'safca_loop_stalled_seconds{instance="paused"}', values: 0 0 0 0 0 6 0+0x4}
      - {series: 'safca_loop_stalled_seconds{instance="running"}', values: 0+0x10}
    alert_rule_test:
      - {eval_time: 1m, alertname: SafcaLoopStalled}
      - eval_time: 5m
        alertname: SafcaLoopStalled
        exp_alerts:
          - exp_labels: {instance: stalled, severity: critical}
            exp_annotations:
              summary: The agent's control loop has stalled, so no pool is judged and no loan is adjusted
              description: "A thread dump shows where safca-loop is. The kill switch still returns every loan."

  - name: SafcaConfigRefused
    interval: 1m
    input_series:
      - {series: 'safca_config_in_force{instance="refused"}', values: 1 0+0x9}
      - {series: 'safca_config_in_force{instance="mended"}', values: 1 0 0 1+0x7}
      - {series: 'safca_config_in_force{instance="good"}', values: 1+0x10}
    alert_rule_test:
      - {eval_time: 2m, alertname: SafcaConfigRefused}
      - eval_time: 8m
        alertname: SafcaConfigRefused
        exp_alerts:
          - exp_labels: {instance: refused, severity: warning}
            exp_annotations:
              summary: The agent has refused its configuration file, and a restart would only observe
              description: "Run `safca check` on the file, or read the Manager's ConfigProblem."

  - name: SafcaRuleDisabled
    interval: 1m
    input_series:
      - {series: 'safca_rule_enabled{rule="broken"}', values: 1 1 0+0x8}
      - {series: 'safca_rule_enabled{rule="sound"}', values: 1+0x10}
    alert_rule_test:
      - {eval_time: 1m, alertname: SafcaRuleDisabled}
      - eval_time: 5m
        alertname: SafcaRuleDisabled
        exp_alerts:
          - exp_labels: {rule: broken, severity: warning}
            exp_annotations:
              summary: Rule broken has failed, and no longer runs
              description: "Its MBean's Failure says why. Change the rule, or call enable()."

  - name: SafcaRuleActionFailed
    interval: 1m
    input_series:
      - {series: 'safca_rule_failed_actions_total{rule="unheard"}', values: 0 0 1+0x28}
      - {series: 'safca_rule_failed_actions_total{rule="sound"}', values: 0+0x30}
    alert_rule_test:
      - {eval_time: 1m, alertname: SafcaRuleActionFailed}
      - eval_time: 3m
        alertname: SafcaRuleActionFailed
        exp_alerts:
          - exp_labels: {rule: unheard, severity: warning}
            exp_annotations:
              summary: Rule unheard could not deliver a post or save a thread dump
              description: "The agent's log says why. The rule still runs."
      - {eval_time: 25m, alertname: SafcaRuleActionFailed}
