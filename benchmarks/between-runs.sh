#!/usr/bin/env bash
# The time from one run's last measured moment to the start of the next one's load, in a sweep on one embedded broker.
# It includes the wait for the last messages, and for the deleted topic to leave the disk. Exits 1 if the median is over
# the target. Takes about a minute; needs jq and a quiet machine. Arguments go to bin/benchmark.
set -euo pipefail
export LC_ALL=C.UTF-8
home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
hash jq
target=1.5
runs=${RUNS:-16}
# The first runs warm the broker, and our own set-up code.
cold=$((runs / 4))
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo '{partitionsPerTopic: 16, messageSize: 1024, subscriptionsPerTopic: 1, warmupDuration: 0s, testDuration: 2s}' >"$work/sweep.yaml"
status=0
"$home/bin/benchmark" --embedded --results "$work/results" --drivers "$home/driver-kafka/kafka-throughput.yaml" \
  --set driver.replicationFactor=1 --sweep "producerRate=$(seq -s, 5001 $((5000 + runs)))" "$@" "$work/sweep.yaml" \
  >"$work/log" 2>&1 || status=$?
# Runs this short may fail a check, which takes nothing from the time between them.
[[ $status =~ ^[034]$ ]] || { tail -n 30 "$work/log" >&2; exit 2; }

# A run's histogram log has the wall-clock time at which its load began, and run.json how long that lasted.
for run in "$work"/results/runs/*/; do
  jq -c --argjson start "$(sed -n 's/^#\[StartTime: \([0-9.]*\) .*/\1/p' "$run/latency.hlog")" \
    '{from: $start, to: ($start + ([.phases[] | .startSeconds + .seconds] | max))}' "$run/run.json"
done | jq -s --argjson cold "$cold" \
  'sort_by(.from) | [range($cold + 1; length) as $i | (.[$i].from - .[$i - 1].to) * 100 | round / 100]' >"$work/gaps"

median=$(jq 'sort | .[length / 2 | floor]' "$work/gaps")
echo "Seconds between runs: $(jq -r 'join(" ")' "$work/gaps")"
verdict=$(jq -nr "if $median <= $target then \"met\" else \"missed\" end")
echo "Median $median s, longest $(jq max "$work/gaps") s, against a target of $target s: $verdict"
[[ $verdict == met ]]
