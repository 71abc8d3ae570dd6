# The names that version 0.1.0 showed its users, by where they are found. PublicNames describes the notation.
# Users' programs rely on them, so never remove one.
command safca: >-
  --help --version -V -h attach check completion events explain fleet mode pools predict probes record report resume set switch
  top undo
command safca attach: >-
  --agent --help --json --timeout --version -V -h
command safca check: >-
  --agent --help --json --timeout --version -V -h
command safca completion: >-
  --help --version -V -h
command safca events: >-
  --help --json --password-file --pool --since --timeout --user --version -V -h
command safca explain: >-
  --help --json --password-file --timeout --user --version -V -h
command safca fleet: >-
  --help --version -V -h budget mode pools probes recover resume serve set supervise switch top
command safca fleet budget: >-
  --dns --explore --for --help --job --json --lease --nodes --password-file --prometheus --threads --timeout --user --version -V
  -h
command safca fleet mode: >-
  --dns --help --job --json --nodes --password-file --prometheus --timeout --user --version -V -h
command safca fleet pools: >-
  --dns --help --job --json --nodes --password-file --prometheus --timeout --user --version -V -h
command safca fleet probes: >-
  --dns --help --job --json --nodes --password-file --prometheus --timeout --user --version -V -h
command safca fleet recover: >-
  --dns --help --job --json --nodes --password-file --prometheus --timeout --user --version -V -h
command safca fleet resume: >-
  --canary --canary-for --canary-node --canary-tolerance --dns --dry-run --help --job --json --nodes --password-file --prometheus
  --timeout --user --version --why -V -h
command safca fleet serve: >-
  --agent --dns --help --host --interval --job --json --keystore --keystore-password-file --nodes --password-file --port
  --prometheus --serve-password-file --timeout --user --version -V -h
command safca fleet set: >-
  --canary --canary-for --canary-node --canary-tolerance --dns --dry-run --help --job --json --nodes --password-file --prometheus
  --timeout --user --version --why -V -h
command safca fleet supervise: >-
  --act --dns --help --job --json --nodes --password-file --prometheus --rounds --timeout --user --version -V -h
command safca fleet switch: >-
  --canary --canary-for --canary-node --canary-tolerance --dns --dry-run --for --help --job --json --nodes --password-file
  --prometheus --timeout --user --version --why -V -h
command safca fleet top: >-
  --count --dns --help --interval --job --json --nodes --password-file --plain --prometheus --sort --timeout --user --version -V
  -h
command safca mode: >-
  --help --json --password-file --timeout --user --version -V -h
command safca pools: >-
  --help --json --password-file --timeout --user --version -V -h
command safca predict: >-
  --architecture --arrival-rate --burstiness --ceiling --dot --help --instance-pool --json --max-rejected --model --p99
  --password-file --peak --queue --run-time --seed --tasks --thread-start --threads --timeout --traffic --user --version
  --wait-limit --watch -V -h
command safca probes: >-
  --help --json --password-file --timeout --user --version -V -h
command safca record: >-
  --for --force --help --interval --json --output --password-file --timeout --user --version -V -h -o
command safca report: >-
  --force --help --json --output --p99 --seed --tasks --timeout --version -V -h -o
command safca resume: >-
  --help --json --password-file --timeout --user --version -V -h
command safca set: >-
  --dry-run --help --json --password-file --timeout --user --version --why -V -h
command safca switch: >-
  --for --help --json --password-file --timeout --user --version -V -h
command safca top: >-
  --count --help --interval --json --password-file --plain --sort --timeout --user --version -V -h
command safca undo: >-
  --help --json --password-file --timeout --user --version -V -h
fleet mbean Manager: >-
  BorrowedThreads:int Budget:int ConfigProblem:String LastSequence:long Mode:String Mode= Version:String
  commit(String,String,String) define(String) dryRun(String) eventsSince(long) eventsSince.from eventsSince.pool
  eventsSince.reason eventsSince.sequence eventsSince.subject eventsSince.time eventsSince.to eventsSince.who findProbe(String)
  reconfigure(String) reload() remove(String,String) reset() snapshot() undo()
fleet mbean Pool: >-
  Architecture:String Architecture= Architectures:String[] ArrivalRate:double BorrowedThreads:int BusyThreads:int Ceiling:int
  Ceiling= Completed:long Domains:String[] Flips:long Kind:String KindReason:String Managed:boolean MissingNodes:String[]
  Mixed:String[] Mode:String Mode= Nodes:String[] PinSecondsLeft:long Pinned:boolean Policy:String Policy= QueueCapacity:int
  QueueFull:int QueueFull= QueueLength:int QueueLow:int QueueLow= RateRise:double RateRise= Rejected:long ResponseMaxMillis:double
  ResponseMeanMillis:double ResponseP50Millis:double ResponseP99Millis:double ResponseRise:double ResponseRise=
  RunDeviationMillis:double RunMaxMillis:double RunMeanMillis:double RunP50Millis:double RunP99Millis:double Size:int Size=
  StandingLoan:int StuckThreads:int Submitted:long TccAdd:double TccAdd= TccCut:double TccCut= TccGain:double TccGain=
  TccRemove:double TccRemove= Threads:int ThreadsCreated:long Throughput:double Verdict:String WaitMaxMillis:double
  WaitMeanMillis:double WaitP50Millis:double WaitP99Millis:double explain() resume() switchTo(String,long)
fleet mbean Probe: >-
  Aggregator:String Aggregator= ArrivalRate:double BorrowedThreads:int BusyThreads:int Children:String[] Completed:long
  Filter:String Filter= Level:String Parents:String[] Problem:String QueueLength:int Rejected:long Renewals:long
  ResponseMaxMillis:double ResponseMeanMillis:double ResponseP50Millis:double ResponseP99Millis:double RunDeviationMillis:double
  RunMaxMillis:double RunMeanMillis:double RunP50Millis:double RunP99Millis:double Schedule:String Schedule= State:String
  StuckThreads:int Submitted:long Threads:int ThreadsCreated:long Throughput:double Value:double Values:TabularData
  WaitMaxMillis:double WaitMeanMillis:double WaitP50Millis:double WaitP99Millis:double addChild(String) init() pause()
  removeChild(String) resume() start() stop() terminate()
fleet metrics: >-
  safca_borrowed_threads:gauge safca_borrowed_threads{node} safca_borrowed_threads{zone} safca_budget_threads:gauge
  safca_budget_threads{node} safca_budget_threads{zone} safca_build_info:gauge safca_build_info{node} safca_build_info{version}
  safca_build_info{zone} safca_config_in_force:gauge safca_config_in_force{node} safca_config_in_force{zone}
  safca_domain_member:gauge safca_domain_member{domain} safca_domain_member{node} safca_domain_member{pool}
  safca_domain_member{zone} safca_fleet_pool_nodes:gauge safca_fleet_pool_nodes{pool} safca_fleet_pool_response_p99_seconds:gauge
  safca_fleet_pool_response_p99_seconds{pool} safca_fleet_pool_run_p99_seconds:gauge safca_fleet_pool_run_p99_seconds{pool}
  safca_fleet_pool_wait_p99_seconds:gauge safca_fleet_pool_wait_p99_seconds{pool} safca_mode:gauge safca_mode{mode=manage}
  safca_mode{mode=observe} safca_mode{mode=off} safca_mode{node} safca_mode{zone} safca_node_cores:gauge safca_node_cores{node}
  safca_node_cores{zone} safca_node_cpu_seconds_total:counter safca_node_cpu_seconds_total{node}
  safca_node_cpu_seconds_total{zone} safca_node_heap_max_bytes:gauge safca_node_heap_max_bytes{node}
  safca_node_heap_max_bytes{zone} safca_node_heap_used_bytes:gauge safca_node_heap_used_bytes{node}
  safca_node_heap_used_bytes{zone} safca_node_up:gauge safca_node_up{node} safca_node_up{zone} safca_pool_architecture:gauge
  safca_pool_architecture{architecture=DTC} safca_pool_architecture{architecture=ELASTIC}
  safca_pool_architecture{architecture=HSHA} safca_pool_architecture{architecture=LF}
  safca_pool_architecture{architecture=VIRTUAL} safca_pool_architecture{node} safca_pool_architecture{pool}
  safca_pool_architecture{zone} safca_pool_borrowed_threads:gauge safca_pool_borrowed_threads{node}
  safca_pool_borrowed_threads{pool} safca_pool_borrowed_threads{zone} safca_pool_busy_threads:gauge safca_pool_busy_threads{node}
  safca_pool_busy_threads{pool} safca_pool_busy_threads{zone} safca_pool_ceiling_threads:gauge safca_pool_ceiling_threads{node}
  safca_pool_ceiling_threads{pool} safca_pool_ceiling_threads{zone} safca_pool_flips_total:counter safca_pool_flips_total{node}
  safca_pool_flips_total{pool} safca_pool_flips_total{zone} safca_pool_info:gauge safca_pool_info{kind} safca_pool_info{node}
  safca_pool_info{policy} safca_pool_info{pool} safca_pool_info{zone} safca_pool_managed:gauge safca_pool_managed{node}
  safca_pool_managed{pool} safca_pool_managed{zone} safca_pool_oldest_wait_seconds:gauge safca_pool_oldest_wait_seconds{node}
  safca_pool_oldest_wait_seconds{pool} safca_pool_oldest_wait_seconds{zone} safca_pool_pin_remaining_seconds:gauge
  safca_pool_pin_remaining_seconds{node} safca_pool_pin_remaining_seconds{pool} safca_pool_pin_remaining_seconds{zone}
  safca_pool_pinned:gauge safca_pool_pinned{node} safca_pool_pinned{pool} safca_pool_pinned{zone} safca_pool_queued_tasks:gauge
  safca_pool_queued_tasks{node} safca_pool_queued_tasks{pool} safca_pool_queued_tasks{zone} safca_pool_size_threads:gauge
  safca_pool_size_threads{node} safca_pool_size_threads{pool} safca_pool_size_threads{zone} safca_pool_stuck_threads:gauge
  safca_pool_stuck_threads{node} safca_pool_stuck_threads{pool} safca_pool_stuck_threads{zone}
  safca_pool_task_response_seconds:histogram safca_pool_task_response_seconds_bucket{le}
  safca_pool_task_response_seconds_bucket{node} safca_pool_task_response_seconds_bucket{pool}
  safca_pool_task_response_seconds_bucket{zone} safca_pool_task_response_seconds_count{node}
  safca_pool_task_response_seconds_count{pool} safca_pool_task_response_seconds_count{zone}
  safca_pool_task_response_seconds_sum{node} safca_pool_task_response_seconds_sum{pool} safca_pool_task_response_seconds_sum{zone}
  safca_pool_task_run_seconds:histogram safca_pool_task_run_seconds_bucket{le} safca_pool_task_run_seconds_bucket{node}
  safca_pool_task_run_seconds_bucket{pool} safca_pool_task_run_seconds_bucket{zone} safca_pool_task_run_seconds_count{node}
  safca_pool_task_run_seconds_count{pool} safca_pool_task_run_seconds_count{zone} safca_pool_task_run_seconds_sum{node}
  safca_pool_task_run_seconds_sum{pool} safca_pool_task_run_seconds_sum{zone} safca_pool_task_wait_seconds:histogram
  safca_pool_task_wait_seconds_bucket{le} safca_pool_task_wait_seconds_bucket{node} safca_pool_task_wait_seconds_bucket{pool}
  safca_pool_task_wait_seconds_bucket{zone} safca_pool_task_wait_seconds_count{node} safca_pool_task_wait_seconds_count{pool}
  safca_pool_task_wait_seconds_count{zone} safca_pool_task_wait_seconds_sum{node} safca_pool_task_wait_seconds_sum{pool}
  safca_pool_task_wait_seconds_sum{zone} safca_pool_tasks_completed_total:counter safca_pool_tasks_completed_total{node}
  safca_pool_tasks_completed_total{pool} safca_pool_tasks_completed_total{zone} safca_pool_tasks_rejected_total:counter
  safca_pool_tasks_rejected_total{node} safca_pool_tasks_rejected_total{pool} safca_pool_tasks_rejected_total{zone}
  safca_pool_tasks_submitted_total:counter safca_pool_tasks_submitted_total{node} safca_pool_tasks_submitted_total{pool}
  safca_pool_tasks_submitted_total{zone} safca_pool_threads:gauge safca_pool_threads_started_total:counter
  safca_pool_threads_started_total{node} safca_pool_threads_started_total{pool} safca_pool_threads_started_total{zone}
  safca_pool_threads{node} safca_pool_threads{pool} safca_pool_threads{zone} safca_pool_verdict:gauge safca_pool_verdict{node}
  safca_pool_verdict{pool} safca_pool_verdict{verdict=CPU_BOUND} safca_pool_verdict{verdict=DOWNSTREAM}
  safca_pool_verdict{verdict=FAULTY} safca_pool_verdict{verdict=HEALTHY} safca_pool_verdict{verdict=IDLE}
  safca_pool_verdict{verdict=SATURATED} safca_pool_verdict{zone} safca_rule_enabled:gauge safca_rule_enabled{node}
  safca_rule_enabled{rule} safca_rule_enabled{zone} safca_rule_firings_total:counter safca_rule_firings_total{node}
  safca_rule_firings_total{rule} safca_rule_firings_total{zone}
json attach: >-
  command message pid pools started
json check: >-
  constraints domains pools probes problems rules valid
json events: >-
  from pool reason sequence subject time to who
json explain: >-
  explanation name
json fleet budget: >-
  budget exploring leased pools pools.busyThreads pools.lease pools.name pools.node pools.problem pools.queueLength
  pools.throughput pools.turn time
json fleet mode: >-
  mode node problem
json fleet pools: >-
  architecture architectures arrivalRate borrowedThreads busyThreads ceiling completed domains flips kind kindReason managed
  missingNodes mixed mode name nodes pinSecondsLeft pinned policy queueCapacity queueFull queueLength queueLow rateRise rejected
  responseMaxMillis responseMeanMillis responseP50Millis responseP99Millis responseRise runDeviationMillis runMaxMillis
  runMeanMillis runP50Millis runP99Millis size standingLoan stuckThreads submitted tccAdd tccCut tccGain tccRemove threads
  threadsCreated throughput verdict waitMaxMillis waitMeanMillis waitP50Millis waitP99Millis
json fleet probes: >-
  aggregator arrivalRate borrowedThreads busyThreads children completed filter level name parents problem queueLength rejected
  renewals responseMaxMillis responseMeanMillis responseP50Millis responseP99Millis runDeviationMillis runMaxMillis runMeanMillis
  runP50Millis runP99Millis schedule state stuckThreads submitted threads threadsCreated throughput value values
  values.arrivalRate values.availabilityPercent values.borrowedThreads values.busyThreads values.completed values.cores
  values.cpuPercent values.cpuSeconds values.heapMaxBytes values.heapPercent values.heapUsedBytes values.queueLength
  values.rejected values.responseMaxMillis values.responseMeanMillis values.responseP50Millis values.responseP99Millis
  values.runDeviationMillis values.runMaxMillis values.runMeanMillis values.runP50Millis values.runP99Millis values.stuckThreads
  values.submitted values.threads values.threadsCreated values.throughput values.waitMaxMillis values.waitMeanMillis
  values.waitP50Millis values.waitP99Millis waitMaxMillis waitMeanMillis waitP50Millis waitP99Millis
json fleet resume: >-
  dryRun id nodes nodes.changes nodes.node nodes.problem nodes.result problem result script
json fleet set: >-
  dryRun id nodes nodes.changes nodes.node nodes.problem nodes.result problem result script
json fleet snapshot: >-
  format id nodes nodes.address nodes.name nodes.problem nodes.run nodes.snapshot nodes.snapshot.borrowedThreads
  nodes.snapshot.budget nodes.snapshot.configProblem nodes.snapshot.format nodes.snapshot.id nodes.snapshot.mode
  nodes.snapshot.pools nodes.snapshot.pools.attributes nodes.snapshot.pools.attributes.architecture
  nodes.snapshot.pools.attributes.architectures nodes.snapshot.pools.attributes.ceiling nodes.snapshot.pools.attributes.domains
  nodes.snapshot.pools.attributes.flips nodes.snapshot.pools.attributes.kind nodes.snapshot.pools.attributes.kindReason
  nodes.snapshot.pools.attributes.managed nodes.snapshot.pools.attributes.mode nodes.snapshot.pools.attributes.pinSecondsLeft
  nodes.snapshot.pools.attributes.pinned nodes.snapshot.pools.attributes.policy nodes.snapshot.pools.attributes.queueCapacity
  nodes.snapshot.pools.attributes.queueFull nodes.snapshot.pools.attributes.queueLow nodes.snapshot.pools.attributes.rateRise
  nodes.snapshot.pools.attributes.responseRise nodes.snapshot.pools.attributes.size nodes.snapshot.pools.attributes.standingLoan
  nodes.snapshot.pools.attributes.tccAdd nodes.snapshot.pools.attributes.tccCut nodes.snapshot.pools.attributes.tccGain
  nodes.snapshot.pools.attributes.tccRemove nodes.snapshot.pools.attributes.verdict nodes.snapshot.pools.buckets
  nodes.snapshot.pools.buckets.response nodes.snapshot.pools.buckets.response.counts nodes.snapshot.pools.buckets.run
  nodes.snapshot.pools.buckets.run.counts nodes.snapshot.pools.buckets.wait nodes.snapshot.pools.buckets.wait.counts
  nodes.snapshot.pools.figures nodes.snapshot.pools.figures.counts nodes.snapshot.pools.figures.counts.completed
  nodes.snapshot.pools.figures.counts.rejected nodes.snapshot.pools.figures.counts.submitted
  nodes.snapshot.pools.figures.counts.threadsCreated nodes.snapshot.pools.figures.gauges
  nodes.snapshot.pools.figures.gauges.arrivalRate nodes.snapshot.pools.figures.gauges.borrowed
  nodes.snapshot.pools.figures.gauges.busy nodes.snapshot.pools.figures.gauges.queueLength
  nodes.snapshot.pools.figures.gauges.stuck nodes.snapshot.pools.figures.gauges.threads
  nodes.snapshot.pools.figures.gauges.throughput nodes.snapshot.pools.figures.times nodes.snapshot.pools.name
  nodes.snapshot.pools.oldestWaitSeconds nodes.snapshot.resources nodes.snapshot.resources.cores
  nodes.snapshot.resources.cpuPercent nodes.snapshot.resources.cpuSeconds nodes.snapshot.resources.heapMaxBytes
  nodes.snapshot.resources.heapPercent nodes.snapshot.resources.heapUsedBytes nodes.snapshot.rules nodes.snapshot.rules.enabled
  nodes.snapshot.rules.firings nodes.snapshot.rules.name nodes.snapshot.taken nodes.snapshot.total nodes.snapshot.total.counts
  nodes.snapshot.total.counts.completed nodes.snapshot.total.counts.rejected nodes.snapshot.total.counts.submitted
  nodes.snapshot.total.counts.threadsCreated nodes.snapshot.total.gauges nodes.snapshot.total.gauges.arrivalRate
  nodes.snapshot.total.gauges.borrowed nodes.snapshot.total.gauges.busy nodes.snapshot.total.gauges.queueLength
  nodes.snapshot.total.gauges.stuck nodes.snapshot.total.gauges.threads nodes.snapshot.total.gauges.throughput
  nodes.snapshot.total.times nodes.snapshot.version nodes.via nodes.zone pools pools.architecture pools.architectures
  pools.arrivalRate pools.borrowedThreads pools.busyThreads pools.ceiling pools.completed pools.domains pools.flips pools.kind
  pools.kindReason pools.managed pools.missingNodes pools.mixed pools.mode pools.name pools.nodes pools.pinSecondsLeft
  pools.pinned pools.policy pools.queueCapacity pools.queueFull pools.queueLength pools.queueLow pools.rateRise pools.rejected
  pools.responseMaxMillis pools.responseMeanMillis pools.responseP50Millis pools.responseP99Millis pools.responseRise
  pools.runDeviationMillis pools.runMaxMillis pools.runMeanMillis pools.runP50Millis pools.runP99Millis pools.size
  pools.standingLoan pools.stuckThreads pools.submitted pools.tccAdd pools.tccCut pools.tccGain pools.tccRemove pools.threads
  pools.threadsCreated pools.throughput pools.verdict pools.waitMaxMillis pools.waitMeanMillis pools.waitP50Millis
  pools.waitP99Millis
json fleet supervise: >-
  action application application.detail application.millis application.result commands held message node nodes nodes.dependent
  nodes.dependent.detail nodes.dependent.millis nodes.dependent.result nodes.local nodes.local.detail nodes.local.millis
  nodes.local.result nodes.node nodes.suggestion nodes.suspected nodes.verdict nodes.why problem reason rounds time type users
  users.availability users.meanResponseMillis users.rate users.requests users.trend
json fleet switch: >-
  dryRun id nodes nodes.changes nodes.node nodes.problem nodes.result problem result script
json fleet top: >-
  mode news nodes nodes.arrivalRate nodes.availabilityPercent nodes.borrowedThreads nodes.busyThreads nodes.completed
  nodes.cpuPercent nodes.heapPercent nodes.level nodes.name nodes.problem nodes.queueLength nodes.rejected nodes.responseP99Millis
  nodes.state nodes.stuckThreads nodes.submitted nodes.threads nodes.threadsCreated nodes.throughput nodes.verdict nodes.zone
  pools pools.architecture pools.architectures pools.arrivalRate pools.borrowedThreads pools.busyThreads pools.ceiling
  pools.completed pools.domains pools.flips pools.kind pools.kindReason pools.managed pools.missingNodes pools.mixed pools.mode
  pools.name pools.nodes pools.pinSecondsLeft pools.pinned pools.policy pools.queueCapacity pools.queueFull pools.queueLength
  pools.queueLow pools.rateRise pools.rejected pools.responseMaxMillis pools.responseMeanMillis pools.responseP50Millis
  pools.responseP99Millis pools.responseRise pools.runDeviationMillis pools.runMaxMillis pools.runMeanMillis pools.runP50Millis
  pools.runP99Millis pools.size pools.standingLoan pools.stuckThreads pools.submitted pools.tccAdd pools.tccCut pools.tccGain
  pools.tccRemove pools.threads pools.threadsCreated pools.throughput pools.verdict pools.waitMaxMillis pools.waitMeanMillis
  pools.waitP50Millis pools.waitP99Millis time
json mode: >-
  mode
json pools: >-
  architecture architectures arrivalRate borrowedThreads busyThreads ceiling completed domains flips kind kindReason managed mode
  name pinSecondsLeft pinned policy queueCapacity queueFull queueLength queueLow rateRise rejected responseMaxMillis
  responseMeanMillis responseP50Millis responseP99Millis responseRise runDeviationMillis runMaxMillis runMeanMillis runP50Millis
  runP99Millis size standingLoan stuckThreads submitted tccAdd tccCut tccGain tccRemove threads threadsCreated throughput verdict
  waitMaxMillis waitMeanMillis waitP50Millis waitP99Millis
json predict: >-
  architecture arrivalRate capacity ceiling confidence95 confidence95.instancesCreated confidence95.meanResponseMillis
  confidence95.p99ResponseMillis confidence95.rejectedRatio confidence95.threadsCreatedPerSecond confidence95.throughput
  instancesCreated meanResponseMillis model p99ResponseMillis queueCapacity rejectedRatio runDeviationMillis runMeanMillis settled
  size smallestSize steady tasks threads threadsCreatedPerSecond throughput traffic
json probes: >-
  aggregator arrivalRate borrowedThreads busyThreads children completed filter level name parents problem queueLength rejected
  renewals responseMaxMillis responseMeanMillis responseP50Millis responseP99Millis runDeviationMillis runMaxMillis runMeanMillis
  runP50Millis runP99Millis schedule state stuckThreads submitted threads threadsCreated throughput value values
  values.arrivalRate values.borrowedThreads values.busyThreads values.completed values.cores values.cpuPercent values.cpuSeconds
  values.gcCount values.gcMillis values.heapMaxBytes values.heapPercent values.heapUsedBytes values.queueLength values.rejected
  values.responseMaxMillis values.responseMeanMillis values.responseP50Millis values.responseP99Millis values.runDeviationMillis
  values.runMaxMillis values.runMeanMillis values.runP50Millis values.runP99Millis values.stuckThreads values.submitted
  values.threads values.threadsCreated values.throughput values.waitMaxMillis values.waitMeanMillis values.waitP50Millis
  values.waitP99Millis waitMaxMillis waitMeanMillis waitP50Millis waitP99Millis
json record: >-
  events file samples
json recording: >-
  format pools pools.architecture pools.arrivalRate pools.borrowedThreads pools.busyThreads pools.ceiling pools.completed
  pools.kind pools.name pools.pinned pools.queueCapacity pools.queueLength pools.rejected pools.responseMeanMillis
  pools.responseP99Millis pools.runDeviationMillis pools.runMeanMillis pools.size pools.submitted pools.threads pools.verdict
  target time type version
json report: >-
  file pools pools.name pools.peakArrivalRate pools.reasons pools.recommendation pools.recommendedSize pools.size warnings
json resume: >-
  message name
json set: >-
  changes dryRun
json snapshot: >-
  borrowedThreads budget configProblem format id mode pools pools.attributes pools.attributes.architecture
  pools.attributes.architectures pools.attributes.ceiling pools.attributes.domains pools.attributes.flips pools.attributes.kind
  pools.attributes.kindReason pools.attributes.managed pools.attributes.mode pools.attributes.pinSecondsLeft
  pools.attributes.pinned pools.attributes.policy pools.attributes.queueCapacity pools.attributes.queueFull
  pools.attributes.queueLow pools.attributes.rateRise pools.attributes.responseRise pools.attributes.size
  pools.attributes.standingLoan pools.attributes.tccAdd pools.attributes.tccCut pools.attributes.tccGain
  pools.attributes.tccRemove pools.attributes.verdict pools.buckets pools.buckets.response pools.buckets.response.counts
  pools.buckets.run pools.buckets.run.counts pools.buckets.wait pools.buckets.wait.counts pools.figures pools.figures.counts
  pools.figures.counts.completed pools.figures.counts.rejected pools.figures.counts.submitted pools.figures.counts.threadsCreated
  pools.figures.gauges pools.figures.gauges.arrivalRate pools.figures.gauges.borrowed pools.figures.gauges.busy
  pools.figures.gauges.queueLength pools.figures.gauges.stuck pools.figures.gauges.threads pools.figures.gauges.throughput
  pools.figures.times pools.name pools.oldestWaitSeconds resources resources.cores resources.cpuPercent resources.cpuSeconds
  resources.heapMaxBytes resources.heapPercent resources.heapUsedBytes rules rules.enabled rules.firings rules.name taken total
  total.counts total.counts.completed total.counts.rejected total.counts.submitted total.counts.threadsCreated total.gauges
  total.gauges.arrivalRate total.gauges.borrowed total.gauges.busy total.gauges.queueLength total.gauges.stuck
  total.gauges.threads total.gauges.throughput total.times version
json switch: >-
  message name
json top: >-
  mode pools pools.architecture pools.architectures pools.arrivalRate pools.borrowedThreads pools.busyThreads pools.ceiling
  pools.completed pools.domains pools.flips pools.kind pools.kindReason pools.managed pools.mode pools.name pools.pinSecondsLeft
  pools.pinned pools.policy pools.queueCapacity pools.queueFull pools.queueLength pools.queueLow pools.rateRise pools.rejected
  pools.responseMaxMillis pools.responseMeanMillis pools.responseP50Millis pools.responseP99Millis pools.responseRise
  pools.runDeviationMillis pools.runMaxMillis pools.runMeanMillis pools.runP50Millis pools.runP99Millis pools.size
  pools.standingLoan pools.stuckThreads pools.submitted pools.tccAdd pools.tccCut pools.tccGain pools.tccRemove pools.threads
  pools.threadsCreated pools.throughput pools.verdict pools.waitMaxMillis pools.waitMeanMillis pools.waitP50Millis
  pools.waitP99Millis time
json undo: >-
  changes
json webhook: >-
  event event.count on pool pool.architecture pool.architectures pool.arrivalRate pool.borrowedThreads pool.busyThreads
  pool.ceiling pool.completed pool.domains pool.flips pool.kind pool.kindReason pool.managed pool.mode pool.name
  pool.pinSecondsLeft pool.pinned pool.policy pool.queueCapacity pool.queueFull pool.queueLength pool.queueLow pool.rateRise
  pool.rejected pool.responseMaxMillis pool.responseMeanMillis pool.responseP50Millis pool.responseP99Millis pool.responseRise
  pool.runDeviationMillis pool.runMaxMillis pool.runMeanMillis pool.runP50Millis pool.runP99Millis pool.size pool.standingLoan
  pool.stuckThreads pool.submitted pool.tccAdd pool.tccCut pool.tccGain pool.tccRemove pool.threads pool.threadsCreated
  pool.throughput pool.verdict pool.waitMaxMillis pool.waitMeanMillis pool.waitP50Millis pool.waitP99Millis rule text time version
mbean Fleet: >-
  Changes.canary Changes.holdMillis Changes.id Changes.nodes Changes.phase Changes.script Changes.who Changes:CompositeData[]
  DeadlockedPools:String[] Leases:String[] abort(String,String) abort.lines abort.phase abort.pools commit(String) commit.lines
  commit.phase commit.pools lease(String,String,String,String,long,long) lease.busy lease.ceiling lease.completed lease.least
  lease.pool lease.queued lease.rejected lease.turnUsed lease.wantsTurn lease.watchedBecause
  prepare(String,String,long,long,boolean,long,String,String) prepare.lines prepare.phase prepare.pools settle(String)
  settle.lines settle.phase settle.pools
mbean Manager: >-
  BorrowedThreads:int Budget:int ConfigProblem:String Definitions:String[] LastSequence:long Mode:String Mode= Overrides:String[]
  Version:String commit(String,String,String) define(String) dryRun(String) eventsSince(long) eventsSince.from eventsSince.pool
  eventsSince.reason eventsSince.sequence eventsSince.subject eventsSince.time eventsSince.to eventsSince.who findProbe(String)
  reconfigure(String) reload() remove(String,String) reset() snapshot() undo()
mbean Pool: >-
  Architecture:String Architecture= Architectures:String[] ArrivalRate:double BorrowedThreads:int BusyThreads:int Ceiling:int
  Ceiling= Completed:long Domains:String[] Flips:long Kind:String KindReason:String Managed:boolean Mode:String Mode=
  PinSecondsLeft:long Pinned:boolean Policy:String Policy= QueueCapacity:int QueueFull:int QueueFull= QueueLength:int QueueLow:int
  QueueLow= RateRise:double RateRise= Rejected:long ResponseMaxMillis:double ResponseMeanMillis:double ResponseP50Millis:double
  ResponseP99Millis:double ResponseRise:double ResponseRise= RunDeviationMillis:double RunMaxMillis:double RunMeanMillis:double
  RunP50Millis:double RunP99Millis:double Size:int Size= StandingLoan:int StuckThreads:int Submitted:long TccAdd:double TccAdd=
  TccCut:double TccCut= TccGain:double TccGain= TccRemove:double TccRemove= Threads:int ThreadsCreated:long Throughput:double
  Verdict:String WaitMaxMillis:double WaitMeanMillis:double WaitP50Millis:double WaitP99Millis:double explain() resume()
  switchTo(String,long)
mbean Probe: >-
  Aggregator:String Aggregator= ArrivalRate:double BorrowedThreads:int BusyThreads:int Children:String[] Completed:long
  Filter:String Filter= Level:String Parents:String[] Problem:String QueueLength:int Rejected:long Renewals:long
  ResponseMaxMillis:double ResponseMeanMillis:double ResponseP50Millis:double ResponseP99Millis:double RunDeviationMillis:double
  RunMaxMillis:double RunMeanMillis:double RunP50Millis:double RunP99Millis:double Schedule:String Schedule= State:String
  StuckThreads:int Submitted:long Threads:int ThreadsCreated:long Throughput:double Value:double Values:TabularData
  WaitMaxMillis:double WaitMeanMillis:double WaitP50Millis:double WaitP99Millis:double addChild(String) init() pause()
  removeChild(String) resume() start() stop() terminate()
mbean Rule: >-
  Definition:String Dropped:long Enabled:boolean Failure:String Firings:long Refusals:long enable()
metrics: >-
  safca_borrowed_threads:gauge safca_budget_threads:gauge safca_build_info:gauge safca_build_info{version}
  safca_config_in_force:gauge safca_domain_member:gauge safca_domain_member{domain} safca_domain_member{pool} safca_mode:gauge
  safca_mode{mode=manage} safca_mode{mode=observe} safca_mode{mode=off} safca_pool_architecture:gauge
  safca_pool_architecture{architecture=DTC} safca_pool_architecture{architecture=ELASTIC}
  safca_pool_architecture{architecture=HSHA} safca_pool_architecture{architecture=LF}
  safca_pool_architecture{architecture=VIRTUAL} safca_pool_architecture{pool} safca_pool_borrowed_threads:gauge
  safca_pool_borrowed_threads{pool} safca_pool_busy_threads:gauge safca_pool_busy_threads{pool} safca_pool_ceiling_threads:gauge
  safca_pool_ceiling_threads{pool} safca_pool_flips_total:counter safca_pool_flips_total{pool} safca_pool_info:gauge
  safca_pool_info{kind} safca_pool_info{policy} safca_pool_info{pool} safca_pool_managed:gauge safca_pool_managed{pool}
  safca_pool_oldest_wait_seconds:gauge safca_pool_oldest_wait_seconds{pool} safca_pool_pin_remaining_seconds:gauge
  safca_pool_pin_remaining_seconds{pool} safca_pool_pinned:gauge safca_pool_pinned{pool} safca_pool_queued_tasks:gauge
  safca_pool_queued_tasks{pool} safca_pool_size_threads:gauge safca_pool_size_threads{pool} safca_pool_stuck_threads:gauge
  safca_pool_stuck_threads{pool} safca_pool_task_response_seconds:histogram safca_pool_task_response_seconds_bucket{le}
  safca_pool_task_response_seconds_bucket{pool} safca_pool_task_response_seconds_count{pool}
  safca_pool_task_response_seconds_sum{pool} safca_pool_task_run_seconds:histogram safca_pool_task_run_seconds_bucket{le}
  safca_pool_task_run_seconds_bucket{pool} safca_pool_task_run_seconds_count{pool} safca_pool_task_run_seconds_sum{pool}
  safca_pool_task_wait_seconds:histogram safca_pool_task_wait_seconds_bucket{le} safca_pool_task_wait_seconds_bucket{pool}
  safca_pool_task_wait_seconds_count{pool} safca_pool_task_wait_seconds_sum{pool} safca_pool_tasks_completed_total:counter
  safca_pool_tasks_completed_total{pool} safca_pool_tasks_rejected_total:counter safca_pool_tasks_rejected_total{pool}
  safca_pool_tasks_submitted_total:counter safca_pool_tasks_submitted_total{pool} safca_pool_threads:gauge
  safca_pool_threads_started_total:counter safca_pool_threads_started_total{pool} safca_pool_threads{pool}
  safca_pool_verdict:gauge safca_pool_verdict{pool} safca_pool_verdict{verdict=CPU_BOUND} safca_pool_verdict{verdict=DOWNSTREAM}
  safca_pool_verdict{verdict=FAULTY} safca_pool_verdict{verdict=HEALTHY} safca_pool_verdict{verdict=IDLE}
  safca_pool_verdict{verdict=SATURATED} safca_rule_enabled:gauge safca_rule_enabled{rule} safca_rule_firings_total:counter
  safca_rule_firings_total{rule}
