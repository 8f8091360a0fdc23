#!/usr/bin/env bash
# "replay" captures traffic from Kafka's perf-test tool, replays it on another broker, and compares messages, bytes and
# bytes on disk. "topics [COUNT]" times a capture of 5,000 topics, and takes its memory. Exits 1 when a target is missed.
set -euo pipefail

# shellcheck source=benchmarks/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"
exec "${java[@]}" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx512m io.openmessaging.benchmark.fidelity.CaptureTargets "$@"
