#!/usr/bin/env bash
# Usage: _torchrun.sh PROCESSES COMMAND [arguments]
set -euo pipefail
exec "${PYTHON:-python}" -m torch.distributed.run \
    --nnodes="${NNODES:-1}" --node-rank="${NODE_RANK:-0}" --nproc-per-node="$1" \
    --master-addr="${MASTER_ADDR:-127.0.0.1}" --master-port="${PORT:-29500}" \
    -m mao_yolo "${@:2}" --launcher pytorch
