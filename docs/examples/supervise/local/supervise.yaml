# The demo servers that ./tier starts. The times are short, so that there is something to see within a minute.
version: 1
sla: {availability: 97%, response: 3s}
nodes: {min: 2, max: 5, restarts-at-once: 1}
timing: {round: 1s, persist: 3, grace: 5s, settle: 5s, quiet: 20s, drain: 2s}
probes:
  local: "{label.app}/local"
  dependent: "{label.app}/order"
  pool: orders
  slow: 700ms
balancer:
  url: http://127.0.0.1:18080/order?safca-probe
  log: run/haproxy.log
commands:
  add: {run: [./tier, add], timeout: 1m}
  drain: {run: [./tier, drain, "{name}"]}
  remove: {run: [./tier, remove, "{name}"]}
  restart: {run: [./tier, restart, "{name}"], timeout: 1m}
  restart-balancer: {run: [./tier, restart-balancer]}
