"""Configs, checkpoints and training, on mmengine's Runner."""

from mao_yolo import compat  # noqa: F401
