#!/usr/bin/env bash
# Usage: tools/dist_train.sh CONFIG PROCESSES [train's flags]
# On several machines set NNODES, NODE_RANK, MASTER_ADDR and PORT.
set -euo pipefail
exec bash "$(dirname "$0")/_torchrun.sh" "${2:?CONFIG PROCESSES}" train "$1" "${@:3}"
