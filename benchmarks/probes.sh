#!/usr/bin/env bash
# What the probes cost, and whether their host figures agree with sar and iostat, on one run of three embedded brokers.
# Exits 1 when they cost 2% of a core or more, or a figure is more than 5% off. Needs Linux, sysstat and a quiet machine.
#
#   benchmarks/probes.sh [SECONDS]
set -euo pipefail
export LC_ALL=C

seconds=${1:-30}
warmup=15
home=$(cd "$(dirname "$0")/.." && pwd)
hash sar iostat
work=$(mktemp -d)

"$home/bin/benchmark" --embedded --results "$work/results" --drivers "$home/driver-kafka/kafka-sync.yaml" \
  --warmup "${warmup}s" --duration "${seconds}s" \
  "$home/workloads/quickstart.yaml" >"$work/output" 2>&1 &
run=$!
trap 'kill "$run" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

# The CPU time, in nanoseconds, of a process's threads whose names match.
thread_nanos() {
  local pid=$1 names=$2 task name nanos total=0
  for task in /proc/"$pid"/task/*; do
    if read -r name <"$task/comm" && [[ $name =~ $names ]] && read -r nanos _ <"$task/schedstat"; then
      total=$((total + nanos))
    fi
  done 2>/dev/null
  echo "$total"
}

# Host and process probes, the other probes, and the threads in the brokers that answer them over JMX.
costs() {
  local broker answering=0
  for broker in $brokers; do
    answering=$((answering + $(thread_nanos "$broker" '^(RMI|JMX)')))
  done
  echo "$(thread_nanos "$run" '^probe-host') $(thread_nanos "$run" '^(probe-[^h]|kafka-jmx)') $answering $(date +%s%N)"
}

await_sample() {
  until samples=("$work"/results/runs/*/samples.jsonl) && [[ -f ${samples[0]} ]]; do
    kill -0 "$run" 2>/dev/null || { cat "$work/output"; exit 1; }
    sleep 0.5
  done
  # The tools must start as the measured phase does, and polling would use the CPU that they measure.
  head -n "$1" < <(tail --pid="$run" -n +1 -f "${samples[0]}") >/dev/null
}

await_sample "$warmup"
sar -u -n DEV "$seconds" 1 >"$work/sar" &
sar -r 1 "$seconds" >"$work/memory" &
iostat -dxyk "$seconds" 1 >"$work/iostat" &
brokers=$(sed -n 's/.*"broker.pids" : "\(.*\)".*/\1/p' "$work"/results/runs/*/run.json | tr , ' ')
before=$(costs)
sleep $((seconds - 2))
after=$(costs)
wait "$run" || { cat "$work/output"; exit 1; }
wait

awk -v before="$before" -v after="$after" '
  function compare(name, theirs, least,    off) {
    if (!(name in ours)) { printf "%-34s is missing\n", name; bad = 1; return }
    if (theirs < least) { printf "%-34s %9.2f %9.2f  too small to compare\n", name, ours[name], theirs; return }
    off = 100 * (ours[name] / theirs - 1)
    printf "%-34s %9.2f %9.2f %+6.1f%%\n", name, ours[name], theirs, off
    if (off > 5 || off < -5) bad = 1
  }
  function columns(    i) { for (i = 1; i <= NF; i++) column[$i] = i }
  function get(name) { return $(column[name]) }
  BEGIN { printf "%-34s %9s %9s\n", "", "ours", "sysstat" }
  FILENAME ~ /run.json$/ {
    if (/^  "summary"/) inSummary = 1; else if (/^  }/) inSummary = 0; else if (inSummary) { gsub(/[",]/, ""); ours[$1] = $3 + 0 }
    next
  }
  /%idle|rxkB|kbdirty|^Device/ { columns(); next }
  /^Average: +all/ { compare("cpu.busyPercent@local", 100 - get("%idle") - get("%iowait"), 1); compare("cpu.ioWaitPercent@local", get("%iowait"), 1) }
  /^Average: +lo / { compare("net.inMiBps@embedded/lo", get("rxkB/s") / 1024, 0.1) }
  FILENAME ~ /memory$/ && /^Average:/ { compare("memory.dirtyMiB@local", get("kbdirty") / 1024, 16) }
  FILENAME ~ /iostat$/ && ("disk.iops@local/" $1) in ours && get("w/s") >= 10 {
    iops = get("r/s") + get("w/s")
    compare("disk.writeMiBps@local/" $1, get("wkB/s") / 1024, 0.1)
    compare("disk.iops@local/" $1, iops, 10)
    # iostat gives two decimals.
    compare("disk.latencyMs@local/" $1, (get("r/s") * get("r_await") + get("w/s") * get("w_await")) / iops, 0.2)
    compare("disk.busyPercent@local/" $1, get("%util"), 1)
    disks++
  }
  END {
    if (!disks) { print "No disk was written to. Put the temporary folder on one: JVM_OPTS=-Djava.io.tmpdir=..."; bad = 1 }
    split(before, from); split(after, to); split("host and process probes,other probes,JMX in the brokers,all together", part, ",")
    print "\nShare of one core"
    for (i = 1; i <= 4; i++) {
      share = i < 4 ? 100 * (to[i] - from[i]) / (to[4] - from[4]) : total
      printf "%-34s %8.2f%%\n", part[i], share
      if (i < 4) total += share
    }
    exit bad || total >= 2 || total <= 0
  }
' "$work"/results/runs/*/run.json "$work/sar" "$work/memory" "$work/iostat"
