#!/usr/bin/env bash
# Usage: tools/slurm_train.sh PARTITION JOB_NAME CONFIG WORK_DIR [train's flags]
# Reads GPUS, GPUS_PER_NODE, CPUS_PER_TASK and SRUN_ARGS.
set -euo pipefail
exec bash "$(dirname "$0")/_srun.sh" "${1:?PARTITION}" "${2:?JOB_NAME}" train "${3:?CONFIG}" --work-dir "${4:?WORK_DIR}" "${@:5}"
