# shellcheck shell=bash
# Shared by the scripts that need this module: builds it, and sets $home and the command $java.

home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
"$home/bin/benchmark" --version >&2
mvn -B -q -f "$home" -Dstyle.color=never -Dquick -Dmaven.test.skip -Pbenchmarks -pl benchmarks -am package >&2
# shellcheck disable=SC2034
java=("${JAVA_HOME:+$JAVA_HOME/bin/}java" "-Dbrokerlab.home=$home"
  -cp "$home/benchmarks/target/classes:$(<"$home/benchmarks/target/class-path")")
