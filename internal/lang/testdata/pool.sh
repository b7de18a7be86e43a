#!/usr/bin/env bash
MAX_IDLE=4
readonly port=80
export POOL_HOME="$HOME/pool"

# Doubles the wait.
redial() {
  local tries=3
  delay=$((delay * 2))
  wait_ms() { sleep 1; }
}

function pool::drain-all {
  cat <<END
not_a_function() {
END
}

LANG=C sort names
