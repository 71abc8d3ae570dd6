# On each request, if no thread is free, double the pool. The ceiling is where it stops.
#
#   java -javaagent:safca-agent.jar=config=double-the-pool.yaml -jar app.jar
version: 1
policy: manual            # so that only the rule lends threads
rules:
  - name: double-the-pool
    on: task
    if: pool.managed && pool.queueLength > 0 && pool.threads >= pool.size
    do: $pool:size=2x
    processing: set       # one firing for a clump of requests
    execution: deferred   # as a request ends
    activity: separate    # not on the request's thread
    cool-down: 200ms      # the new threads have to empty the queue first
