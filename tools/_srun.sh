#!/usr/bin/env bash
# Usage: _srun.sh PARTITION JOB_NAME COMMAND [arguments]
set -euo pipefail
per_node=${GPUS_PER_NODE:-8}
read -ra extra <<< "${SRUN_ARGS:-}"
exec srun --partition="$1" --job-name="$2" --gres="gpu:$per_node" --ntasks="${GPUS:-8}" \
    --ntasks-per-node="$per_node" --cpus-per-task="${CPUS_PER_TASK:-5}" --kill-on-bad-exit=1 \
    ${extra[@]+"${extra[@]}"} "${PYTHON:-python}" -u -m mao_yolo "${@:3}" --launcher slurm
