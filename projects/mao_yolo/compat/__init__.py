"""Runs mmcv-lite 2.0, mmengine 0.10, mmdet 3.3 and mmyolo 0.6 on today's Python and torch.

Import this before `mmdet.models` or `mmyolo.models`. Nothing in site-packages is edited.
"""

from mao_yolo.compat import mmcv_ops, packages

packages.install()
mmcv_ops.install()
