#!/usr/bin/env bash
# Client CPU per message, rate and memory of Brokerlab and its peers, interleaved on one broker; see --help and
# docs/performance.md. Exits 3 unless every target is clearly met. Needs Linux, Go and a quiet machine.
set -euo pipefail
command -v go >/dev/null || { echo "error: Go was not found. Install it, to build the franz-go program." >&2; exit 2; }

# shellcheck source=benchmarks/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"
go build -C "$home/benchmarks/franz-go" -buildvcs=false -o ../target/franz-go
# This JVM only watches, and must leave the cores to those that it watches.
exec "${java[@]}" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx256m io.openmessaging.benchmark.cost.ClientCost "$@"
