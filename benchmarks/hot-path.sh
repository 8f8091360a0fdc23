#!/usr/bin/env bash
# JMH benchmarks of the pacer, the stamps and the recording. Takes JMH's arguments, such as -prof gc.
set -euo pipefail

# shellcheck source=benchmarks/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"
exec "${java[@]}" org.openjdk.jmh.Main "$@"
