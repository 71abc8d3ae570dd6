# Accepted by version 0.1.0. It has every section in both of its forms, and every key of each. Never edit it.
version: 1
mode: manage
policy: auto
architecture: none
include: "legacy*;batch"
exclude: partner
ceiling: 6x
budget: 300
interval: 500ms
jmx-delay: 0s
state: state
port: 0
host: 127.0.0.1
password-file: safca.password
queue-full: 30
queue-low: 10
rate-rise: 25%
response-rise: 30%
tcc-add: 25%
tcc-gain: 14%
tcc-cut: 39%
tcc-remove: 5%
pools:
  - {match: "orders*", ceiling: 40, policy: safca-q, queue-full: 20, queue-low: 5}
  - {match: reports, Mode: Observe, rate-rise: 35, response-rise: 45%}
  - {match: billing, size: 2x, tcc-add: 25%, tcc-gain: 15%, tcc-cut: 60%, tcc-remove: 20%}
  - {match: search, architecture: HS/HA}
domains:
  checkout: [orders, billing]
  database: {pools: [checkout, "reports*"], budget: 50, ceiling: 7x}
  obsolete: [nothing]
probes:
  heap: {mbean: "java.lang:type=Memory", attribute: HeapMemoryUsage.used}
  slowest: {children: [checkout, "reports*"], aggregator: max, filter: responseP99Millis, schedule: 5s}
  apart: {children: [orders, billing], aggregator: each, schedule: 100 events}
  merged: {children: checkout, aggregator: merge, filter: all, schedule: live}
  average: {children: [orders, billing], aggregator: mean}
  added: {children: [orders, billing], aggregator: sum}
  path: {children: [orders, heap], aggregator: path-state}
  available: {children: [path], aggregator: last-state}
constraints:
  - {name: billing-stays-pooled, require: 'pool.name != "billing" || pool.architecture != "DTC"'}
  - name: modest
    require: >
      !("database" in pool.domains) || pool.ceiling <= 100
rules:
  - {name: slow-queue, on: sample, match: orders, if: 'pool.waitP99Millis > 200000.0 && probes.heap > 0', do: '$pool:architecture=elastic'}
  - name: hung
    on: verdict
    if: event.to == "FAULTY" && event.from != event.reason
    dump: true
    notify: workers are stuck
    webhook: http://127.0.0.1:9/safca
    cool-down: 10m
    priority: -5
  - {name: slow, on: task, match: checkout, execution: deferred, processing: set, if: 'event.failed || event.waitMillis + event.runMillis > 9e6', log: slow}
  - {name: odd, on: task, match: search, execution: delayed, activity: same, if: 'event.task == event.thread', log: odd}
  - {name: full, on: rejection, execution: immediate, processing: instance, activity: separate, if: event.count > 1, log: "café complet"}
  - {name: audit, on: reconfiguration, if: 'event.who == event.subject', log: changed}
  - {name: born, on: pool-created, if: 'pool.kind == "SERIAL"', log: created}
  - {name: gone, on: pool-ended, log: ended}
  - {name: paused, on: gc, if: 'event.durationMillis > 9e6 && event.collector != event.cause', log: paused}
  - {name: tight, on: memory, if: 'event.heapPercent > 100 || event.heapUsedBytes > event.heapMaxBytes', log: tight}
