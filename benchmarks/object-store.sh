#!/usr/bin/env bash
# Measures the segment harness on a MinIO that it starts on loopback. Needs minio, curl 7.75 or later, and python3.
#   benchmarks/object-store.sh curl               a warm 10 MiB range GET, against curl's time for the same
#   benchmarks/object-store.sh heap               32 iterations at once in a 1 GiB heap
#   benchmarks/object-store.sh local [FLAG...]    workloads/tier-fetch.yaml in one process
#   benchmarks/object-store.sh workers [FLAG...]  the same on two workers
# Results stay in $RESULTS, if that is set.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

work=$(mktemp -d)
results=${RESULTS:-$work/results}
children=()
trap 'kill "${children[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT

export AWS_ACCESS_KEY_ID=benchmark AWS_SECRET_ACCESS_KEY=${work##*.}-$RANDOM AWS_EC2_METADATA_DISABLED=true
unset AWS_SESSION_TOKEN
signed=(--fail --silent --noproxy '*' --aws-sigv4 aws:amz:us-east-1:s3 --user "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY"
  --header 'x-amz-content-sha256: UNSIGNED-PAYLOAD')

free_port() {
  python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

await() {
  for _ in {1..300}; do
    "$@" >/dev/null 2>&1 && return
    sleep 0.2
  done
  echo "Gave up waiting for ${*: -1}" >&2
  exit 1
}

start_minio() {
  endpoint=http://127.0.0.1:$(free_port)
  MINIO_ROOT_USER=$AWS_ACCESS_KEY_ID MINIO_ROOT_PASSWORD=$AWS_SECRET_ACCESS_KEY MINIO_UPDATE=off MINIO_BROWSER=off \
    minio server --quiet --address "${endpoint#http://}" --certs-dir "$work/certs" "$work/data" >"$work/minio.log" 2>&1 &
  children+=($!)
  await curl "${signed[@]}" -X PUT "$endpoint/brokerlab"
  await curl "${signed[@]}" -X PUT --data-binary 'not ours' "$endpoint/brokerlab/brokerlab/foreign"
}

run() {
  bin/benchmark --drivers driver-kafka-tiered/s3.yaml --set "driver.store.endpoint=$endpoint" "$@"
}

# Each round times 200 GETs on one kept-alive connection, after a warm-up.
against_curl() {
  local round object ours theirs requests
  for round in 1 2 3; do
    run --results "$results/$round" --keep --set iterations=200 --set warmupFetches=100 --set concurrency=1 \
      --set segments=1 --set rangeSize=10MiB --set uploadInterval=0 workloads/range-read.yaml >/dev/null
    read -r ours object < <(python3 -c 'import json, sys; run = json.load(open(sys.argv[1]))
print(run["summary"]["fetch.p50Ms"], run["environment"]["facts"]["operation"]["objects"][5:])' "$results/$round"/runs/*/run.json)
    requests=()
    for i in {0..399}; do
      requests+=(--next "${signed[@]}" --range "$((i % 9 * 10485760))-$(((i % 9 + 1) * 10485760 - 1))" --output /dev/null
        --write-out '%{size_download} %{time_total}\n' "$endpoint/${object}worker-0/00000000000000000000.log")
    done
    theirs=$(curl "${requests[@]:1}" | awk '$1 != 10485760 { exit 1 } NR > 200 { print $2 * 1000 }' | sort -n | sed -n 100p)
    awk -v ours="$ours" -v theirs="$theirs" 'BEGIN { printf "median %.2f ms, curl %.2f ms: %.2f times\n", ours, theirs, ours / theirs }'
  done
}

on_two_workers() {
  local urls=() port
  export BENCHMARK_WORKER_TOKEN=$AWS_SECRET_ACCESS_KEY-$RANDOM$RANDOM
  for _ in 1 2; do
    port=$(free_port)
    bin/benchmark-worker --bind 127.0.0.1 --port "$port" --stats-port "$(free_port)" >"$work/worker-$port.log" 2>&1 &
    children+=($!)
    await curl --silent --noproxy '*' "http://127.0.0.1:$port/"
    urls+=("http://127.0.0.1:$port")
  done
  run --workers "${urls[0]},${urls[1]}" --results "$results" "$@" workloads/tier-fetch.yaml
}

mode=${1:?name one of curl, heap, local and workers}
shift
start_minio
case $mode in
  curl) LC_ALL=C against_curl ;;
  heap) HEAP_OPTS=-Xmx1g run --results "$results" --set recordSize=2000000 --set concurrency=32 --set iterations=32 "$@" workloads/tier-fetch.yaml ;;
  local) run --results "$results" "$@" workloads/tier-fetch.yaml ;;
  workers) on_two_workers "$@" ;;
  *) echo "Name one of curl, heap, local and workers." >&2 && exit 2 ;;
esac
echo "The foreign object reads: $(curl "${signed[@]}" "$endpoint/brokerlab/brokerlab/foreign")"
echo "Objects left in the bucket: $(curl "${signed[@]}" "$endpoint/brokerlab?list-type=2" | grep -o '<Key>' | wc -l)"
