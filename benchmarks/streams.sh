#!/usr/bin/env bash
# What streams cost. Exits 1 when a target is missed. Needs jq and a quiet machine.
#   benchmarks/streams.sh rates       streams of 20, 500 and 4,000 msg/s, in process and on two workers
#   benchmarks/streams.sh hundred     100 streams against one stream with the same clients and rate
#   benchmarks/streams.sh plain DIR   a workload without streams, here and in the installation in DIR
set -euo pipefail
export LC_ALL=C.UTF-8 HEAP_OPTS=${HEAP_OPTS:--Xmx2g}
home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
[[ ${1:-} =~ ^(rates|hundred)$ || (${1:-} == plain && -x ${2:-}/bin/benchmark) ]] ||
  { echo "error: choose rates, hundred, or plain with the folder of another installation" >&2; exit 2; }
other=$(cd "${2:-.}" && pwd)
hash jq
"$home/bin/benchmark" --version
work=$(mktemp -d)
workers=()
trap '((${#workers[@]} == 0)) || kill "${workers[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"
missed=0

# run INSTALLATION NAME KEYS [FLAG...]: one run on one embedded broker.
run() {
  echo "{warmupDuration: ${WARMUP:-40s}, testDuration: ${DURATION:-20s}, subscriptionsPerTopic: 1, messageSize: 100, $3}" >"$2.yaml"
  "$1/bin/benchmark" --embedded --results "$2" --drivers "$home/driver-kafka/kafka-throughput.yaml" \
    --set driver.replicationFactor=1 "${@:4}" "$2.yaml" >"$2.log" 2>&1 || { tail -n 30 "$2.log" >&2; exit 1; }
}

figure() { jq -e --arg name "$2" '.summary[$name] * 10 | round / 10' "$1"/runs/*/run.json; }

# judge TEXT CONDITION
judge() {
  if jq -ne "$2" >/dev/null; then echo "met:    $1"; else echo "MISSED: $1" && missed=1; fi
}

# hold NAME [FLAG...]
hold() {
  local rate sent received
  WARMUP=${WARMUP:-10s} DURATION=${DURATION:-10s} run "$home" "$1" \
    'streams: {s20: {producerRate: 20}, s500: {producerRate: 500}, s4000: {producerRate: 4000}}' "${@:2}"
  for rate in 20 500 4000; do
    sent=$(figure "$1" "publish.rate@s$rate")
    received=$(figure "$1" "consume.rate@s$rate")
    judge "$1: $sent msg/s of $rate were sent, and $received read" "[$sent, $received] | all(. / $rate - 1 | fabs <= 0.02)"
  done
}

rates() {
  local port=${PORT:-18080} each
  hold in-process
  for each in "$port" $((port + 2)); do
    "$home/bin/benchmark-worker" --port "$each" --stats-port $((each + 1)) >"worker-$each.log" 2>&1 &
    workers+=($!)
  done
  hold two-workers --workers "http://127.0.0.1:$port,http://127.0.0.1:$((port + 2))"
}

hundred() {
  local one many
  run "$home" one 'topics: 100, producerRate: 2000'
  run "$home" many "producerRate: 20, streams: {$(printf 's%d: {}, ' {1..99}) s100: {}}"
  one=$(figure one generator.cpuNsPerMessage)
  many=$(figure many generator.cpuNsPerMessage)
  judge "a message took $many ns of CPU in 100 streams, and $one ns in one" "$many <= 1.2 * $one"
}

# In the order ABBA, so that drift falls on both. The 3% is for noise.
plain() {
  local keys='partitionsPerTopic: 4, producerRate: 100000' name before now
  for name in before-1 now-1 now-2 before-2; do
    WARMUP=${WARMUP:-25s} DURATION=${DURATION:-15s} run "$([[ $name == now* ]] && echo "$home" || echo "$other")" "$name" "$keys"
  done
  before="$(figure before-1 generator.cpuNsPerMessage), $(figure before-2 generator.cpuNsPerMessage)"
  now="$(figure now-1 generator.cpuNsPerMessage), $(figure now-2 generator.cpuNsPerMessage)"
  judge "a message took $now ns of CPU here, and $before ns in the other installation" "([$now] | add) <= 1.03 * ([$before] | add)"
}

case $1 in
  rates) rates ;;
  hundred) hundred ;;
  plain) plain ;;
esac
exit "$missed"
