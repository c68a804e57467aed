#!/usr/bin/env bash
# Usage: tools/dist_test.sh CONFIG CHECKPOINT PROCESSES [test's flags]
# On several machines set NNODES, NODE_RANK, MASTER_ADDR and PORT.
set -euo pipefail
exec bash "$(dirname "$0")/_torchrun.sh" "${3:?CONFIG CHECKPOINT PROCESSES}" test "$1" "$2" "${@:4}"
