"""mmdet's `Albu` transform for today's Albumentations. Importing this module puts it in the old one's place.

mmdet hands the library its whole dictionary of results, which releases since 1.4 refuse, and expects lists
back where they now return arrays. The library also has a random stream of its own, which no seed reaches.
"""

import warnings
from importlib.util import find_spec
from typing import Any

import numpy as np
from mmdet.datasets.transforms import Albu as StockAlbu
from mmdet.registry import TRANSFORMS
from mmdet.structures.bbox import HorizontalBoxes

from mao_yolo.core.errors import UserError

_PER_BOX = ("gt_bboxes_labels", "gt_ignore_flags", "gt_masks")


@TRANSFORMS.register_module(force=True)
class Albu(StockAlbu):
    """Transforms the image and its boxes. A box that leaves the image takes its label and flags with it.

    It takes mmdet's arguments. `bbox_params` may be left out, and its `label_fields` are not needed.
    """

    def __init__(
        self, transforms: list[dict[str, Any]], bbox_params: dict[str, Any] | None = None, **options: Any
    ) -> None:
        if not find_spec("albumentations"):
            raise UserError("The transform Albu needs Albumentations: pip install albumentations")
        own = {"type": "BboxParams", "format": "pascal_voc", "label_fields": ["rows"], "clip": True}
        given = {key: value for key, value in (bbox_params or {}).items() if key != "filter_lost_elements"}
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Got processor for bboxes")  # if no transform moves them
            super().__init__(transforms, given | own | {"filter_invalid_bboxes": True}, **options)

    def transform(self, results: dict[str, Any]) -> dict[str, Any] | None:
        boxes = results.get("gt_bboxes", np.zeros((0, 4), np.float32))
        xyxy = boxes.numpy() if isinstance(boxes, HorizontalBoxes) else boxes
        self.aug.set_random_seed(int(np.random.randint(2**31)))  # noqa: NPY002
        done = self.aug(image=results["img"], bboxes=xyxy, rows=list(range(len(xyxy))))
        rows, moved = np.array(done["rows"], int), np.array(done["bboxes"], np.float32).reshape(-1, 4)
        if "gt_masks" in results and not np.allclose(moved, xyxy[rows], atol=0.01):
            raise UserError("Albu cannot move masks here. Keep to transforms that change only the pixels.")
        if self.skip_img_without_anno and not len(rows):
            return None
        results |= {key: results[key][rows] for key in _PER_BOX if key in results}
        if "gt_bboxes" in results:
            results["gt_bboxes"] = HorizontalBoxes(moved) if isinstance(boxes, HorizontalBoxes) else moved
        return results | {"img": done["image"], "img_shape": done["image"].shape[:2]}
