#!/usr/bin/env bash
# Usage: _torchrun.sh PROCESSES COMMAND [arguments]
set -euo pipefail
meeting=(--node-rank="${NODE_RANK:-0}" --master-addr="${MASTER_ADDR:-127.0.0.1}" --master-port="${PORT:-29500}")
if [[ ${NNODES:-1} == 1 && -z ${PORT:-} ]]; then  # a free port, so that two jobs can share a machine
    meeting=(--rdzv-backend=c10d --rdzv-endpoint=127.0.0.1:0 --local-addr=127.0.0.1)
fi
exec "${PYTHON:-python}" -m torch.distributed.run --nnodes="${NNODES:-1}" --nproc-per-node="$1" "${meeting[@]}" \
    -m mao_yolo "${@:2}" --launcher pytorch
