"""Runs mmcv-lite 2.0, mmengine 0.10, mmdet 3.3 and mmyolo 0.6 on today's Python and torch.

Import this before `mmdet.models` or `mmyolo.models`. Nothing in site-packages is edited.
"""

import os

from mao_yolo.compat import checkpoints, config_bases, mmcv_ops, packages

# mmdet imports Albumentations if it is installed, which then asks the internet for a newer release.
os.environ["NO_ALBUMENTATIONS_UPDATE"] = "1"

packages.install()
mmcv_ops.install()
checkpoints.install()
config_bases.install()
