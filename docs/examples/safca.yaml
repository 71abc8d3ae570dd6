version: 1
policy: auto
pools:
  - {match: "orders*", ceiling: 400}
  - {match: partner-api, mode: observe}
domains:
  checkout: [orders, billing]
  database: {pools: [checkout, "reports*"], budget: 50}
probes:
  heap: {mbean: "java.lang:type=Memory", attribute: HeapMemoryUsage.used}
  slowest: {children: [checkout, "reports*"], aggregator: max, filter: responseP99Millis, schedule: 5s}
constraints:
  - {name: billing-stays-pooled, require: 'pool.name != "billing" || pool.architecture != "DTC"'}
rules:
  - {name: slow-queue, on: sample, match: orders, if: 'pool.waitP99Millis > 200.0', do: 'orders:architecture=elastic'}
  - {name: hung, on: verdict, if: 'event.to == "FAULTY"', dump: true, notify: workers are stuck, cool-down: 10m}
