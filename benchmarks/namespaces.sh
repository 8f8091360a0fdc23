#!/usr/bin/env bash
# A coordinator, three workers and a Kafka broker, each in a network namespace of its own; the third worker's clocks
# are off. Usage, as root: benchmarks/namespaces.sh [rate] [producers] [failures]. Needs iproute2, faketime and jq.
set -euo pipefail
home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
"$home/bin/benchmark" --version
work=$(mktemp -d)
net=brokerlab-$$
hosts=(coordinator broker w1 w2 w3)
declare -A pid address
BENCHMARK_WORKER_TOKEN=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
export BENCHMARK_WORKER_TOKEN HEAP_OPTS=-Xmx1g

clean_up() {
  local host
  for host in "${hosts[@]}" switch; do
    ip netns pids "$net-$host" 2>/dev/null | xargs -r kill -KILL 2>/dev/null || true
    ip netns delete "$net-$host" 2>/dev/null || true
  done
  rm -rf "$work"
}
trap clean_up EXIT
cd "$work"

fail() {
  tail -n 30 "$1" >&2
  echo "FAILED: $2" >&2
  exit 1
}

# await FILE TEXT
await() {
  local deadline=$((SECONDS + 120))
  until grep -qs -- "$2" "$1"; do
    ((SECONDS < deadline)) || fail "$1" "no '$2' in $1"
    sleep 0.1
  done
}

# start HOST COMMAND...
start() {
  local host=$1
  shift
  : >"$host.log"
  ip netns exec "$net-$host" "$@" >>"$host.log" 2>&1 &
  pid[$host]=$!
}

connect_hosts() {
  local host number=1
  ip netns add "$net-switch"
  ip -n "$net-switch" link add name switch up type bridge
  for host in "${hosts[@]}"; do
    address[$host]=192.0.2.$((number++))
    ip netns add "$net-$host"
    ip -n "$net-switch" link add name "to-$host" up master switch type veth peer name eth0 netns "$net-$host"
    ip -n "$net-$host" address add "${address[$host]}/24" dev eth0
    ip -n "$net-$host" link set eth0 up
    ip -n "$net-$host" link set lo up
  done
}

start_broker() {
  local java=(java -Xmx1g -cp "$home/embedded-kafka/target/runtime/kafka/*")
  printf '%s\n' process.roles=broker,controller node.id=1 controller.quorum.voters=1@127.0.0.1:9093 \
    "listeners=PLAINTEXT://${address[broker]}:9092,CONTROLLER://127.0.0.1:9093" controller.listener.names=CONTROLLER \
    "log.dirs=$work/data" offsets.topic.replication.factor=1 offsets.topic.num.partitions=1 \
    group.initial.rebalance.delay.ms=0 >broker.properties
  ip netns exec "$net-broker" "${java[@]}" kafka.tools.StorageTool format -t bmFtZXNwYWNlcy0wMDAwMA \
    -c broker.properties >format.log 2>&1 || fail format.log "formatting the broker's log"
  start broker "${java[@]}" kafka.Kafka broker.properties
  until ip netns exec "$net-broker" ss -Hltn | grep -q :9092; do
    kill -0 "${pid[broker]}" || fail broker.log "the broker stopped"
    sleep 0.2
  done
}

# The wall clock of w3 is 50 ms ahead, and its monotonic clock an hour.
start_worker() {
  local skew=()
  if [[ $1 == w3 ]]; then
    skew=(unshare --time --monotonic 3600 env FAKETIME_DONT_FAKE_MONOTONIC=1 FAKETIME_FORCE_MONOTONIC_FIX=0
      faketime -m -f +0.05)
  fi
  start "$1" "${skew[@]}" "$home/bin/benchmark-worker"
}

# begin "WORKER..." FLAG...
begin() {
  local worker urls=
  for worker in $1; do
    await "$worker.log" Listening
    urls+=http://${address[$worker]}:8080,
  done
  shift
  rm -rf results
  start coordinator "$home/bin/benchmark" --workers "${urls%,}" --results results \
    --drivers driver-kafka/kafka-latency.yaml --bootstrap-servers "${address[broker]}:9092" \
    --set driver.replicationFactor=1 --set driver.topicConfig.min.insync.replicas=1 \
    --set driver.producerConfig.batch.size=16384 "$@" workloads/quickstart.yaml
}

# ends STATUS [JQ-CONDITION]
ends() {
  local status=0
  wait "${pid[coordinator]}" 2>/dev/null || status=$?
  ((status == $1)) || fail coordinator.log "exit status $status, not $1"
  [[ -z ${2:-} ]] || jq -e "$2" results/runs/*/run.json >/dev/null || fail coordinator.log "$2"
}

show() {
  jq -r "$1" results/runs/*/run.json
}

whole='.totals | .lost + .unread + .failed + .unfinished == 0 and .received > 0'

rate() {
  local producers
  for producers in 1 5; do
    # Each consuming worker has a subscription of its own, so both time the same messages.
    begin "w1 w2 w3" --set producersPerTopic=$producers --set subscriptionsPerTopic=2 --set producerRate=2000 \
      --warmup 8s --duration 12s
    ends 0 "($whole) and (.summary[\"publish.rate\"] - 2000 | fabs) < 20"
    show '"\(.spec.workload.producersPerTopic) producers: \(.summary["publish.rate"]) msg/s of 2000, \(.totals.lost) lost",
      (.workers[] | select(.consumes) | "  end to end: min \(.summary["endToEnd.minMs"]) ms, median \(.summary["endToEnd.p50Ms"]) ms; \(.clock)"),
      (.checks[] | select(.name == "clocks") | "  \(.verdict): \(.detail)")'
    # shellcheck disable=SC2016
    ends 0 '[.workers[]] as [$_, $right, $off] | ($off.clock.wallOffsetMs - 50 | fabs) <= $off.clock.uncertaintyMs
      and ($off.summary["endToEnd.p50Ms"] - $right.summary["endToEnd.p50Ms"] | fabs) <= $off.clock.uncertaintyMs'
  done
}

producers() {
  local started
  begin "w1 w2" --set producersPerTopic=1000 --warmup 0s --duration 3s
  await coordinator.log "WORKLOAD :"
  started=$(date +%s%3N)
  await coordinator.log "All consumers are ready"
  echo "1000 producers: ready $(($(date +%s%3N) - started)) ms after the run began"
  grep -o 'Created .*' coordinator.log
  ends 0 "$whole"
}

good_run() {
  begin "$1" --warmup 0s --duration 2s
  ends 0 "$whole"
  echo "  then a good run on $1"
}

under_load() {
  begin "w1 w2 w3" --warmup 0s --duration 10m
  await coordinator.log "Starting benchmark traffic"
  sleep 3
  since=$SECONDS
}

broke() {
  ends 1 '.status == "failed" and .summary["publish.rate"] > 0'
  echo "$1: over in $((SECONDS - since)) s: $(show .failure)"
}

failures() {
  local since
  under_load
  kill -KILL "${pid[w1]}"
  broke "killed worker"
  good_run "w2 w3"
  start_worker w1

  under_load
  ip -n "$net-switch" link set to-w1 nomaster
  broke "partitioned worker"
  await w1.log "has been silent"
  good_run "w2 w3"
  ip -n "$net-switch" link set to-w1 master switch

  under_load
  kill -KILL "${pid[coordinator]}"
  await w2.log "has been silent"
  echo "killed coordinator: the workers stopped after $((SECONDS - since)) s"
  good_run "w1 w2 w3"

  begin "w1 w2 w3" --set driver.producerConfig.interceptor.classes=java.lang.String
  wait "${pid[coordinator]}" && fail coordinator.log "a bad client property was accepted"
  grep "${address[w1]}.*nterceptor" coordinator.log | sed -n '1s/^/bad client property: /p' ||
    fail coordinator.log "the error names no worker"
  good_run "w1 w2 w3"
}

connect_hosts
for worker in w1 w2 w3; do start_worker $worker; done
start_broker
(($#)) || set -- rate producers failures
for step; do
  case $step in
    rate) rate ;;
    producers) producers ;;
    failures) failures ;;
    *) fail /dev/null "no step is named $step" ;;
  esac
done
