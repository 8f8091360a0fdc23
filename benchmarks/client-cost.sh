#!/usr/bin/env bash
# Client CPU per message of Brokerlab and its peers, in paired turns on one broker; see --help and docs/performance.md.
# Takes 21 minutes, and exits 3 unless every target is clearly met. Needs Linux, Go, a C compiler, librdkafka and a quiet
# machine. LIBRDKAFKA_HOME names a prefix, with include/ and lib/, that has a newer librdkafka than the system's.
set -euo pipefail

# shellcheck source=benchmarks/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"
library=(-lrdkafka)
[[ -z ${LIBRDKAFKA_HOME:-} ]] ||
  library+=(-isystem "$LIBRDKAFKA_HOME/include" -L "$LIBRDKAFKA_HOME/lib" "-Wl,-rpath,$LIBRDKAFKA_HOME/lib")
cc -O2 -pthread -o "$home/benchmarks/target/librdkafka" "$home/benchmarks/librdkafka/main.c" "${library[@]}" ||
  { echo "error: cannot build the librdkafka program. Install a C compiler and librdkafka-dev." >&2; exit 2; }
go build -C "$home/benchmarks/franz-go" -buildvcs=false -o ../target/franz-go ||
  { echo "error: cannot build the franz-go program. Install the Go that its go.mod names." >&2; exit 2; }
# This JVM only watches, and must leave the cores to those that it watches.
exec "${java[@]}" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx256m io.openmessaging.benchmark.cost.ClientCost "$@"
