# shellcheck shell=bash
# For checks that start servers: a scratch folder, free ports, waiting, and stopping it all on exit.

scratch=$(mktemp -d)
started=()

stop_all() {
  local i
  # In reverse, since a later server may need an earlier one to shut down.
  for ((i = ${#started[@]} - 1; i >= 0; i--)); do
    kill "${started[i]}" 2>/dev/null || true
    wait "${started[i]}" 2>/dev/null || true
  done
  rm -rf -- "$scratch"
}
trap stop_all EXIT

# start NAME COMMAND...
start() {
  "${@:2}" >"$scratch/$1.log" 2>&1 &
  started+=($!)
}

# Prints that many different ports that are free on loopback.
free_ports() {
  python3 -c 'import socket, sys
held = [socket.create_server(("127.0.0.1", 0)) for _ in range(int(sys.argv[1]))]
print(*(each.getsockname()[1] for each in held))' "$1"
}

# await SECONDS COMMAND...
await() {
  local deadline=$((SECONDS + $1))
  until "${@:2}" >"$scratch/awaited.log" 2>&1; do
    if ((SECONDS > deadline)); then
      echo "Gave up waiting for: ${*:2}" >&2
      tail -n 20 "$scratch"/*.log >&2
      return 1
    fi
    sleep 1
  done
}
