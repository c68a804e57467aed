from collections import Counter

import numpy as np
import pytest
import torch

from mao_yolo import Detector
from mao_yolo.core.mapping import Focus
from mao_yolo.core.model_files import ExportMetadata
from mao_yolo.core.suppression import Suppression
from mao_yolo.engine.config import find_config, shipped_configs
from mao_yolo.engine.untrained import untrained
from mao_yolo.export.formats import to_onnx, to_openvino, write_export
from mao_yolo.export.silu import use_rational_silu
from mao_yolo.export.verify import verify
from mao_yolo.export.winograd import use_winograd

FAMILIES = (
    "mao_yolov5_s_voc",
    "ssd300_kitti",
    "yolov3_kitti",
    "yolov4_kitti",
    "yolov6_s_kitti",
    "yolov8_s_kitti",
)
ATTENTION = tuple(
    name for name in shipped_configs() if name.startswith("xcl_attention") and name.endswith("kitti")
)


def lively(name, size=(160, 96), **overrides):
    """A narrow model whose gates and predictors all depend on the image, as fresh ones do not."""
    checkpoint = untrained(find_config(name), {"size": size, "model.widen_factor": 0.125} | overrides)
    model, generator = checkpoint.build_model(), torch.Generator().manual_seed(0)
    for parameter in model.parameters():
        parameter.data += 0.03 * torch.randn(parameter.shape, generator=generator)
    canvases = torch.randint(256, (4, 96, 160, 3), dtype=torch.uint8, generator=generator)
    canvases[0], canvases[1, :, 40:] = 0, 114
    torch.optim.swa_utils.update_bn([model.data_preprocessor.normalise(canvases)], model)
    return model, checkpoint.card


def assert_exports_match(model, card, folder):
    rng = np.random.default_rng(0)
    images = [rng.integers(0, 256, shape, np.uint8) for shape in ((75, 248, 3), (248, 75, 3))]
    canvases = np.stack([card.mapping.draw(image) for image in (*images, np.zeros((9, 9, 3), np.uint8))])
    with torch.no_grad():
        boxes, scores = (
            x.numpy() for x in model(model.data_preprocessor.normalise(torch.from_numpy(canvases)))
        )
    assert np.abs(boxes[0] - boxes[1]).max() > 1
    write_export(model, ExportMetadata(card), "onnx", folder / "model")
    for runtime in ("onnxruntime", "openvino"):
        backend = Detector(folder / "model", backend=runtime, threads=1).backend
        for canvas, own_boxes, own_scores in zip(canvases, boxes, scores, strict=True):
            found_boxes, found_scores = backend.run(canvas, Suppression(score_thr=0))
            np.testing.assert_allclose(found_boxes, own_boxes, atol=0.05, rtol=1e-3)
            np.testing.assert_allclose(found_scores, own_scores, atol=1e-4, rtol=1e-2)
        least = float(np.quantile(found_scores.max(1), 0.98))
        few_boxes, few_scores = backend.run(canvas, Suppression(score_thr=least))
        np.testing.assert_allclose(
            few_boxes[few_scores.max(1) > least + 1e-6],
            found_boxes[found_scores.max(1) > least + 1e-6],
            atol=1e-3,
        )


@pytest.mark.parametrize("name", [*FAMILIES, "xcl_attention_cca_kitti"])
def test_each_family_matches_torch_on_wide_tall_and_blank_images(name, tmp_path):
    assert_exports_match(*lively(name), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*FAMILIES, *ATTENTION, "mao_ablation_cbam_voc", "ssd300_voc"])
def test_every_architecture_exports_at_its_own_size(name, tmp_path, cli):
    assert_exports_match(*lively(name, **{"model.widen_factor": 0.25}), tmp_path)
    untrained(find_config(name), {}).save(tmp_path / "full.pth")
    assert cli("export", tmp_path / "full.pth")["difference"]["score"] < 1e-3


@pytest.mark.parametrize(
    "name",
    ["ssd300_kitti", *(pytest.param(each, marks=pytest.mark.slow) for each in FAMILIES[2:] + ATTENTION)],
)
def test_each_family_exports_with_a_focus(name, tmp_path):
    model, card = lively(name, **{"focus.strength": 0.5, "model.widen_factor": 0.25})
    assert isinstance(card.mapping, Focus) and card.mapping.any_canvas == ("ssd" not in name)
    write_export(model, ExportMetadata(card), "onnx", tmp_path / "model")
    assert verify(model, card, Detector(tmp_path / "model").backend.variants())["score"] < 1e-3


def test_one_class_on_maps_that_suit_winograd(tmp_path):
    assert_exports_match(
        *lively("yolov5_n_kitti", (96, 192), **{"model.num_classes": 1, "model.widen_factor": 0.25}), tmp_path
    )


def test_the_graph_rules_out_candidates_below_the_threshold(tmp_path):
    model, card = lively("yolov5_n_kitti", **{"model.num_classes": 1})
    write_export(model, ExportMetadata(card), "openvino", tmp_path)
    backend, canvas = Detector(tmp_path, tune=False).backend, np.zeros((96, 160, 3), np.uint8)
    least = float(np.median(backend.run(canvas, Suppression(score_thr=0))[1]))
    assert 0.98 * least < backend.run(canvas, Suppression(score_thr=least))[1].min() <= least


def test_the_rewrites_take_effect():
    model, card = lively("yolov5_n_kitti", (320, 192))
    graph = (exported := to_onnx(model, ExportMetadata(card))).graph
    kinds = Counter(node.op_type for node in graph.node)
    assert (kinds["BatchNormalization"], kinds["Resize"]) == (0, 4)  # two convolutions after each of two
    assert [node.op_type for node in graph.node[:4]] == ["Cast", "Reshape", "Transpose", "Conv"]
    use_rational_silu(tuned := to_openvino(exported))
    use_winograd(tuned)
    kinds = Counter(op.get_type_name() for op in tuned.get_ops())
    assert (kinds["Swish"], kinds["Clamp"], kinds["GroupConvolution"]) == (0, 57, 2 * (5 + 3))
