#!/usr/bin/env bash
# What watching adds to the generator's CPU, in a run's first minute and in its sixth hour. Exits 1 from 2% on.
# Takes two minutes on a quiet Linux machine. RATE is in messages a second: the share depends on it, since
# watching costs the same at any rate. At the default, the generator's CPU includes its spinning up to each due time.
set -euo pipefail

# shellcheck source=benchmarks/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"${java[@]}" "@$home/bin/jvm.options" -Xmx1g io.openmessaging.benchmark.cli.WatchCost \
  --embedded --drivers "$home/driver-kafka/kafka-throughput.yaml" --set driver.replicationFactor=1 \
  --set "producerRate=${RATE:-1200}" --objective 'endToEnd.p99Ms < 50' "$home/workloads/quickstart.yaml" "$work"
