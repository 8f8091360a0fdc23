#!/usr/bin/env bash
# Whether faults of brokers do what they say, against the logs on disk. Exits 1 when a target is missed. Needs jq.
#   benchmarks/operations.sh upgrade   three brokers from Kafka 3.9 to the bundled release, under load
#   benchmarks/operations.sh move      a throttled move, under load
#   benchmarks/operations.sh acks=1    paused followers and a killed leader; likewise acks=all
set -euo pipefail
shopt -s nullglob
export LC_ALL=C.UTF-8
home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
[[ ${1:-} =~ ^(upgrade|move|acks=1|acks=all)$ ]] || { echo "error: choose upgrade, move, acks=1 or acks=all" >&2; exit 2; }
hash jq
"$home/bin/benchmark" --version
work=$(mktemp -d "${TMPDIR:-/var/tmp}/operations.XXXXXX")
results=${RESULTS:-$work/results}
trap 'jobs -p | xargs -r kill 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"
mkdir data kept
missed=0

# start KEYS [FLAG...]: one run on three embedded brokers, in the background.
start() {
  echo "{warmupDuration: 5s, subscriptionsPerTopic: 1, messageSize: 1024, keyDistributor: KEY_ROUND_ROBIN, $1}" >workload.yaml
  "$home/bin/benchmark" --embedded --results "$results" --drivers "$home/driver-kafka/kafka-throughput.yaml" \
    --set driver.embedded.brokers=3 --set driver.embedded.heap=400M --set "driver.embedded.logDirs=$work/data" \
    --set driver.commonConfig.request.timeout.ms=30000 "${@:2}" workload.yaml >run.log 2>&1 &
  run=$!
}

running() { sleep 0.1 && kill -0 "$run" 2>/dev/null; }

# A run that loses messages fails its check, so the status says nothing here.
finish() {
  wait "$run" || true
  grep -v -e ' INFO ' -e '^Now: ' run.log
}

value() { jq -er "$1" "$results"/runs/*/run.json; }

# judge TEXT CONDITION
judge() {
  if jq -ne "$2" >/dev/null; then echo "met:    $1"; else echo "MISSED: $1" && missed=1; fi
}

proved() {
  judge "every fault happened: $(value '[.faults[].proof.evidence] | join("; ")')" \
    "$(value '[.faults[].proof.verdict] | tojson') | all(. == \"happened\")"
}

upgrade() {
  start "partitionsPerTopic: 6, producerRate: 500, testDuration: ${DURATION:-90s}, faults: [{type: rolling-restart, at: 5s, version: 4.4.0}]" \
    --set driver.embedded.version=3.9.1
  finish
  proved
  judge "it was over before the load stopped" "$(value '.faults[0].outlastedLoad | not | tojson')"
  judge "versions: $(value '.faults[0].facts | tojson')" \
    "$(value '.faults[0].facts | tojson') | map(select(test(\"3.9.1 before, 4.4.0 after\"))) | length == 3"
  judge "of $(value .totals.acknowledged) messages, $(value '.totals.lost + .totals.unread') were lost or unread; the target is 0" \
    "$(value '.totals.lost + .totals.unread') == 0"
}

# Each partition has one replica on a third broker, which is measured at the moment that one of the first two goes.
move() {
  local throttle=$((5 << 20)) on_disk=0 partition logs log bytes seconds
  local -A before=() over=()
  start "partitionsPerTopic: 3, producerRate: 2000, testDuration: 48s, faults: [{type: reassign, at: 20s, throttle: $throttle}]" \
    --set driver.replicationFactor=2
  while running; do
    for partition in 0 1 2; do
      logs=(data/*/broker-*/[!_]*-"$partition")
      if ((${#logs[@]} == 2)) && [[ -z ${before[$partition]:-} ]]; then
        before[$partition]=${logs[*]}
      elif ((${#logs[@]} == 2)) && [[ ${before[$partition]} != "${logs[*]}" && -z ${over[$partition]:-} ]]; then
        over[$partition]=1
        for log in "${logs[@]}"; do
          [[ ${before[$partition]} == *"$log"* ]] || on_disk=$((on_disk + $(stat -c %s "$log"/*.log)))
        done
      fi
    done
  done
  finish
  proved
  bytes=$(value '.summary["moved.bytes"]')
  seconds=$(value '.faults[0].facts.copied | capture("in (?<s>[0-9.]+) s").s')
  judge "moved.bytes is $bytes, and the new logs held $on_disk; the target is within 5%" "$bytes / $on_disk - 1 | fabs <= 0.05"
  judge "the move took $seconds s, and its bytes over its throttle are $(jq -n "$bytes / $throttle * 10 | round / 10") s; the target is within 25%" \
    "$seconds / ($bytes / $throttle) - 1 | fabs <= 0.25"
}

# The followers are two of three controllers, so nothing is fenced while they are paused, and the leader goes on alone.
loss() {
  local log broker stored lost acknowledged
  start 'partitionsPerTopic: 1, producerRate: 500, testDuration: 45s,
    faults: [{type: broker-pause, broker: followers, at: 4s, for: 5s}, {type: broker-kill, broker: leader, at: 7s, for: 16s}]' \
    --set "driver.producerConfig.$1"
  # A second name keeps each log when the cluster is removed.
  while running; do
    for log in data/*/broker-*/[!_]*-0/*.log; do
      broker=${log#data/*/}
      [[ -e kept/${broker%%/*} ]] || ln "$log" "kept/${broker%%/*}"
    done
  done
  finish
  proved
  lost=$(value .totals.lost)
  acknowledged=$(value .totals.acknowledged)
  judge "$1: we count $lost of $acknowledged messages lost" "$lost $([[ $1 == acks=1 ]] && echo '> 0' || echo '== 0')"
  for broker in broker-1 broker-2 broker-3; do
    stored=$(java -cp "$home/embedded-kafka/target/runtime/kafka/*" \
      "$home/benchmarks/src/main/java/io/openmessaging/benchmark/fidelity/StoredMessages.java" "kept/$broker")
    stored=$((stored - $(value .totals.probes))) # Those that were sent before the load, to see the consumers ready.
    judge "the log of $broker lacks $((acknowledged - stored)); the target is the same" "$acknowledged - $stored == $lost"
  done
}

case $1 in
  acks=*) loss "$1" ;;
  upgrade) upgrade ;;
  move) move ;;
esac
exit "$missed"
