import hashlib
import os
from importlib.resources import files

import pytest
import torch
from mmdet.evaluation.functional import coco_classes
from safetensors.torch import save_file

from baselines.building import RIVALS, narrow
from data.loopback import serve
from mao_yolo.core.errors import UserError
from mao_yolo.engine.config import find_config, load_config, shipped_configs
from mao_yolo.models.weights.reading import Weights, read_weights
from mao_yolo.models.weights.sources import PUBLISHED, Download, HubFile, find_weights, published
from mao_yolo.models.weights.transfer import transfer


def model_config(name, overrides=None):
    return load_config(find_config(name), overrides).model


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("xcl_yolo_n_kitti", "/yolov5n.pt"),
        ("mao_yolov5_s_voc", "/yolov5s.pt"),
        ("yolov5_l_voc", "/yolov5l.pt"),
        ("yolov3_voc", "/yolov3_d53"),
        ("yolov4_voc", "/yolov4.weights"),
        ("yolov6_s_voc", "/yolov6_s_"),
        ("yolov8_s_voc", "/yolov8_s_"),
        ("ssd300_voc", "timm/vgg16.tv_in1k"),
    ],
)
def test_the_download_follows_the_model(name, file):
    assert file in published(model_config(name))[0]


def test_every_config_that_asks_for_published_weights_has_some():
    configs = map(load_config, shipped_configs().values())
    assert all(published(cfg.model) for cfg in configs if cfg.pretrained == "coco")


def test_openmmlabs_addresses_are_in_its_own_model_lists():
    folders = ("mmdet", "yolo"), ("mmyolo", "yolov6"), ("mmyolo", "yolov8")
    listed = "".join((files(lib) / f".mim/configs/{name}/metafile.yml").read_text() for lib, name in folders)
    urls = [
        source[0] for sizes in PUBLISHED.values() for source in sizes.values() if "openmmlab" in source[0]
    ]
    assert len(urls) == 5 and all(f"Weights: {url}\n" in listed for url in urls)


def test_a_width_without_published_weights_says_what_to_do():
    with pytest.raises(UserError, match=r"Darknet53.*\(0.25, 1.0\).*--pretrained none"):
        find_weights("coco", model_config("yolov3_voc", {"model.widen_factor": 0.25}))


def test_a_download_is_checked_and_then_cached(real_data, monkeypatch, tmp_path):
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path))
    model, content = model_config("yolov5_n_kitti"), (real_data / "weights/yolov5n.pt").read_bytes()
    with serve({"yolov5n.pt": content[:-1] + b"x"}) as server:
        local = Download(f"{server.url}/yolov5n.pt", published(model).sha256)
        monkeypatch.setitem(PUBLISHED["CSPBackbone"], (0.25, 0.33), local)
        with pytest.raises(UserError, match="checksum"):
            find_weights("coco", model)
        server.files["yolov5n.pt"] = content
        assert find_weights("coco", model).classes[2] == find_weights("COCO", model).classes[2] == "car"
        assert len(server.ranges) == 2


def test_a_file_from_the_hub_is_checked(monkeypatch, tmp_path):
    def offline(*names):
        raise ConnectionError("no network")

    (path := tmp_path / "model.safetensors").write_bytes(b"weights")
    source = HubFile("a/b", path.name, hashlib.sha256(b"weights").hexdigest())
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *names: str(path))
    assert source.fetch() == path
    path.write_bytes(b"others")
    with pytest.raises(UserError, match="checksum"):
        source.fetch()
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    with pytest.raises(UserError, match="no network"):
        source.fetch()


@pytest.mark.parametrize("name", RIVALS)
@torch.no_grad()
def test_classes_keep_their_scores_by_name(name):
    source, target = narrow(name, classes=4), narrow(name, classes=3)
    for parameter in source.bbox_head.parameters():
        parameter.add_(torch.randn_like(parameter) * 0.05)
    weights = Weights("", source.state_dict(), ("person", "dog", "car", "bus"))
    loaded = transfer(weights, target, ("Car", "Tram", "Pedestrian"))
    assert loaded.classes == ("Car", "Pedestrian")
    assert loaded.shares["backbone"] == loaded.shares["neck"] == 1
    image = torch.rand(1, 3, 64, 96)
    (boxes, scores), (old_boxes, old_scores) = target.eval()(image), source.eval()(image)
    torch.testing.assert_close(boxes, old_boxes, atol=1e-2, rtol=1e-4)
    if name.startswith("ssd"):  # a softmax keeps only the odds against the background
        unsaturated = (scores.sum(2) < 0.99) & (old_scores.sum(2) < 0.99)
        assert unsaturated.sum() > 100
        scores, old_scores = scores[unsaturated], old_scores[unsaturated]
        scores, old_scores = (each / (1 - each.sum(1, keepdim=True)) for each in (scores, old_scores))
    torch.testing.assert_close(scores[..., [0, 2]], old_scores[..., [2, 0]], atol=0, rtol=1e-2)


def test_yolov8n_takes_no_rows_without_their_branch():
    source, target = (narrow("yolov8_s_voc", classes, 0.25) for classes in (80, 2))
    loaded = transfer(Weights("", source.state_dict(), tuple(coco_classes())), target, ("person", "car"))
    assert loaded.classes == ()
    assert {key.split(".")[2] for key in loaded.loaded if key.startswith("bbox_head")} == {"reg_preds"}


def test_another_familys_weights_are_refused():
    weights = Weights("v8.pth", narrow("yolov8_s_voc").state_dict(), ("a", "b"))
    with pytest.raises(UserError, match="another architecture"):
        transfer(weights, narrow("yolov4_voc"), ("a", "b"))


@torch.no_grad()
def test_mmdets_ssd_sees_the_pixels_that_it_was_trained_on(tmp_path):
    source, target = narrow("ssd300_voc"), narrow("ssd300_voc")
    torch.save({"state_dict": source.state_dict(), "meta": {"CLASSES": ("a", "b")}}, tmp_path / "ssd.pth")
    transfer(read_weights(tmp_path / "ssd.pth"), target, ("a", "b"))
    canvas = torch.randint(256, (1, 32, 32, 3), dtype=torch.uint8)
    undivided = (canvas.flip(3) - torch.tensor([123.675, 116.28, 103.53])).permute(0, 3, 1, 2)
    found = target.backbone(target.data_preprocessor.normalise(canvas))
    torch.testing.assert_close(found, source.backbone(undivided), atol=1e-2, rtol=1e-3)


def test_vgg16s_classifier_is_subsampled(tmp_path):
    first, second = torch.randn(8, 2, 7, 7), torch.randn(8, 8, 1, 1)
    stored = {
        "features.26.weight": torch.ones(1),
        "pre_logits.fc1.weight": first,
        "pre_logits.fc2.weight": second,
    }
    stored |= {f"pre_logits.fc{i}.bias": torch.arange(8.0) * i for i in (1, 2)}
    save_file(stored, tmp_path / "vgg.safetensors")
    tensors = read_weights(tmp_path / "vgg.safetensors").tensors
    assert tensors["backbone.features.31.weight"][1, 1, 1, 2] == first[4, 1, 3, 6]
    assert tensors["backbone.features.33.weight"][0, 1] == second[0, 4]
    assert [tensors[f"backbone.features.{i}.bias"].tolist() for i in (31, 33)] == [[0, 4], [0, 8]]


def test_other_safetensors_files_are_refused(tmp_path):
    save_file({"weight": torch.ones(1)}, path := tmp_path / "other.safetensors")
    with pytest.raises(UserError, match="only timm's vgg16"):
        read_weights(path)
    path.write_bytes(path.read_bytes()[:-2])
    with pytest.raises(UserError, match="not a readable"):
        read_weights(path)


@pytest.mark.slow
@pytest.mark.skipif(
    not os.environ.get("MAO_YOLO_TEST_DOWNLOADS"), reason="set MAO_YOLO_TEST_DOWNLOADS: 553 MB"
)
def test_the_real_vgg16_fills_ssds_backbone():
    weights = find_weights("coco", model_config("ssd300_voc"))
    loaded = transfer(weights, narrow("ssd300_voc", widen_factor=1), ("person", "car"))
    assert loaded.shares == {"backbone": 1, "neck": 0, "head": 0}
