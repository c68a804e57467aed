"""MMDetection's own inference functions on one of our runs."""

import numpy as np

from mao_yolo import Detector, register  # noqa: F401

# isort: split
from mmdet.apis import DetInferencer, inference_detector, init_detector


def assert_mmdet_agrees(folder, image, classes, score=0.1):
    """Both of its ways give `Detector`'s boxes. They may repeat a box under a second class."""
    config, checkpoint = str(folder / "config.py"), str(folder / "last.pth")
    expected = Detector(checkpoint, "cpu", score=score)(image)
    assert len(expected)
    image = image if isinstance(image, np.ndarray) else str(image)

    model = init_detector(config, checkpoint, device="cpu")
    inferencer = DetInferencer(config, checkpoint, device="cpu", show_progress=False)
    printed = inferencer(image, return_vis=True)
    assert printed["visualization"][0].ndim == 3
    direct = inference_detector(model, image).pred_instances
    for owner, found in ((model, direct), (inferencer.model, printed["predictions"][0])):
        assert tuple(owner.dataset_meta["classes"]) == classes
        boxes, scores, labels = (np.array(found[key]) for key in ("bboxes", "scores", "labels"))
        kept = np.flatnonzero(scores > score)
        kept = kept[np.sort(np.unique(boxes[kept], axis=0, return_index=True)[1])]
        np.testing.assert_allclose(boxes[kept], expected.boxes, atol=0.1)
        assert [classes[label] for label in labels[kept]] == expected.labels
