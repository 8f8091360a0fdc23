# shellcheck shell=bash
# Shared by the scripts that need this module: builds it, and sets $home and the command $java.
# With BENCHMARKS_CLASS_PATH, it takes the classes there and builds nothing.

home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [[ -z ${BENCHMARKS_CLASS_PATH:-} ]]; then
  "$home/bin/benchmark" --version >&2
  mvn -B -q -f "$home" -Dstyle.color=never -Dquick -Dmaven.test.skip -Pbenchmarks -pl benchmarks -am package >&2
fi
# shellcheck disable=SC2034
java=("${JAVA_HOME:+$JAVA_HOME/bin/}java" "-Dbrokerlab.home=$home"
  -cp "${BENCHMARKS_CLASS_PATH:-$home/benchmarks/target/classes:$(<"$home/benchmarks/target/class-path")}")
