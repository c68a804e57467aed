import mao_yolo.compat  # noqa: F401  (before any test imports mmdet)
