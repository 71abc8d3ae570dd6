# A Deployment named orders, whose Service selects the pods with the label serving=yes. The Deployment's own selector must
# not have that label. Prometheus gives each target the label pod:
#   safca fleet supervise --prometheus http://prometheus:9090 --job orders --cacert safca.pem kubectl.yaml
# This example has not been run against a cluster: read its advice before you add --act.
version: 1
nodes: {min: 2, max: 5}
timing: {grace: 2m}
probes:
  local: "http://{host}:8080/local"
  dependent: "http://{host}:8080/order"
  pool: orders
  slow: 1s
balancer:
  url: http://orders.example/order?safca-probe
  log: /var/log/nginx/access.log
commands:
  add:
    run:
      - [kubectl, scale, deployment/orders, "--replicas={count}"]
      - [kubectl, rollout, status, deployment/orders]
    timeout: 5m
  drain:
    run: [kubectl, label, --overwrite, "pod/{label.pod}", serving=no]
  remove:
    run:
      # A Deployment that shrinks prefers the pod with the lowest cost.
      - [kubectl, annotate, --overwrite, "pod/{label.pod}", controller.kubernetes.io/pod-deletion-cost=-1000]
      - [kubectl, scale, deployment/orders, "--replicas={count}"]
  restart:
    run:
      - [kubectl, delete, "pod/{label.pod}"]
      - [kubectl, rollout, status, deployment/orders]
    timeout: 5m
  restart-balancer:
    run: [kubectl, rollout, restart, deployment/balancer]
