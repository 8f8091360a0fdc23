#!/usr/bin/env bash
# Whether 10,000 wire producers hold 10,000 msg/s from one process in 1 GiB, and the broker sees that many connections and
# producer ids. Takes about 2 minutes, and exits 1 when a target is missed. Needs Linux, a JDK, jq, ss and a quiet machine.
# Usage: benchmarks/many-clients.sh [CLIENTS [FLAG...]], where the flags are those of bin/benchmark.
set -euo pipefail
export LC_ALL=C.UTF-8 HEAP_OPTS=${HEAP_OPTS:--Xms640m -Xmx640m}
clients=${1:-10000}
[[ $clients =~ ^[1-9][0-9]*$ ]] || { echo "error: '$clients' is no number of clients" >&2; exit 2; }
home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
hash jq ss pgrep
"$home/bin/benchmark" --version
work=$(mktemp -d)
run=
trap '[[ -z $run ]] || kill "$run" 2>/dev/null || true; wait; rm -rf "$work"' EXIT
cd "$work"
missed=0

# judge TEXT CONDITION
judge() {
  if jq -ne "$2" >/dev/null; then echo "met:    $1"; else echo "MISSED: $1" && missed=1; fi
}

fail() {
  tail -n 30 run.log >&2
  exit 1
}

echo "{messageSize: 100, partitionsPerTopic: 4, producersPerTopic: $clients, subscriptionsPerTopic: 1,
  producerRate: $clients, warmupDuration: 70s, testDuration: 30s}" >many-clients.yaml
"$home/bin/benchmark" --embedded --results results --drivers "$home/driver-kafka-wire/kafka-wire.yaml" \
  --set driver.replicationFactor=1 "${@:2}" many-clients.yaml >run.log 2>&1 &
run=$!

# The broker is asked early in the warm-up, so that the asking is in no figure.
until [[ -s $(echo results/runs/*/samples.jsonl) ]]; do
  kill -0 "$run" 2>/dev/null || fail
  sleep 1
done
broker=$(pgrep -P "$run" -f BrokerMain)
mapfile -d '' -t arguments <"/proc/$broker/cmdline"
address=$(sed -n 's|^advertised.listeners=.*//||p' "$(printf '%s\n' "${arguments[@]}" | grep '/server\.properties$')" | tr -d "\\\\")
connections=$(ss -Htn state established "sport = :${address##*:}" | wc -l)
libraries=$(find "/proc/$broker/fd" -lname '*.jar' -printf '%l:' 2>/dev/null || true)
ids=$("${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:TieredStopAtLevel=1 -cp "$libraries" \
  "$home/benchmarks/many-clients/ProducerIds.java" "$address" 2>ids.log) || { cat ids.log >&2; exit 1; }
threads=$(grep -lE '^(wire|sender)-' "/proc/$run/task"/*/comm | wc -l)

peak=0
while status=$(cat "/proc/$run/status" 2>/dev/null) && [[ $status =~ VmHWM:[[:space:]]*([0-9]+) ]]; do
  peak=$((BASH_REMATCH[1] / 1024))
  sleep 1
done
wait "$run" || fail
run=

result=$(echo results/runs/*/run.json)
jq -r '.summary | "publish p50 \(."publish.p50Ms") ms and p99 \(."publish.p99Ms") ms, " +
  "\(."generator.cpuNsPerMessage" / 1000 | round) us of CPU a message"' "$result"
jq -r '.checks[] | select(.verdict != "pass") | "\(.verdict) \(.name): \(.detail)"' "$result"
read -r sent received < <(jq -r '.summary | "\(."publish.rate" | round) \(."consume.rate" | round)"' "$result")
verdict=$(jq -r '.checks[] | select(.name == "generator") | .verdict' "$result")
judge "the broker had $connections connections" "$connections >= $clients"
judge "the broker knew $ids producer ids" "$ids == $clients"
judge "$threads threads sent $sent msg/s of $clients, and received $received" \
  "[$sent, $received] | all(. >= 0.99 * $clients and . <= 1.01 * $clients)"
judge "resident memory peaked at $peak MiB" "$peak <= 1024"
judge "the generator check's verdict is $verdict" "\"$verdict\" == \"pass\""
exit "$missed"
