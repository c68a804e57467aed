#!/usr/bin/env bash
# Usage: tools/slurm_test.sh PARTITION JOB_NAME CONFIG CHECKPOINT [test's flags]
# Reads GPUS, GPUS_PER_NODE, CPUS_PER_TASK and SRUN_ARGS.
set -euo pipefail
exec bash "$(dirname "$0")/_srun.sh" "${1:?PARTITION}" "${2:?JOB_NAME}" test "${3:?CONFIG}" "${4:?CHECKPOINT}" "${@:5}"
