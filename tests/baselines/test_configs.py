import pytest
import torch
from mmengine.optim import build_optim_wrapper

from baselines.building import batch, total_loss
from mao_yolo.engine.config import CONFIGS, find_config, load_config, plain, shipped_configs
from mao_yolo.engine.trust import untrusted_types
from mao_yolo.models import build_detector

LEAVES = [path for path in CONFIGS.rglob("*.py") if "_base_" not in path.parts]


OWN_DATA = [path.stem for path in LEAVES if "own_data" in path.parts]
COCO = [path.stem for path in LEAVES if path.parent.name == "coco"]


@pytest.mark.parametrize("name", OWN_DATA)
def test_a_name_without_a_data_set_is_the_same_model_on_the_shared_recipe(name):
    twin = next(f"{name}_{end}" for end in ("kitti", "voc") if f"{name}_{end}" in shipped_configs())
    assert {key for key in changes(name, twin) if key.startswith("model.")} == {"model.num_classes"}
    recipe = {key.partition(".")[0] for key in changes(name, "yolov5_n")} - {"model"}
    assert recipe == ({"focus", "long_side", "augment"} if name.startswith("focus") else set())


@pytest.mark.parametrize("name", [name for name in shipped_configs() if name not in OWN_DATA + COCO])
def test_trains_every_parameter_and_predicts(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.manual_seed(0)
    cfg = load_config(find_config(name), {"model.num_classes": 2, "model.widen_factor": 0.25})
    cfg.optim_wrapper.update(
        {} if cfg.optim_wrapper.optimizer.lr else {"head_lr_factor": 1, "optimizer": {"lr": 1e-3}}
    )
    assert not list(untrusted_types(plain(cfg.model)))
    model = build_detector(cfg.model)
    model.init_weights()
    wrapper = build_optim_wrapper(model, cfg.optim_wrapper)
    optimised = [id(p) for group in wrapper.optimizer.param_groups for p in group["params"]]
    assert sorted(optimised) == sorted(map(id, model.parameters()))

    assert model.train_step(batch(), wrapper)["loss"].isfinite()
    loss = total_loss(model, batch())  # YOLOv6's predictors start at zero, and at first pass nothing back
    loss.backward()
    assert loss.isfinite()
    for key, parameter in model.named_parameters():
        assert parameter.grad is not None and parameter.grad.isfinite().all(), key
        # A level's own layers get zeros when no object goes to it.
        assert parameter.grad.any() or key.startswith(("bbox_head.", "neck.extra_layers.")), key

    with torch.no_grad():
        data = model.eval().data_preprocessor(batch())
        [(candidates, scores), _] = model.candidates(data["inputs"], 0)
        found = model(**data, mode="predict")[0].pred_instances
    assert scores.shape == (len(candidates), 2) and 0 < scores.max() <= 1
    assert bool(len(found)) == (scores.max() > model.suppression.score_thr)
    assert found.bboxes.isfinite().all() and (found.bboxes[:, 2:] >= found.bboxes[:, :2]).all()


def test_names_are_unique_and_leaves_are_short():
    assert len({path.stem for path in LEAVES}) == len(LEAVES)
    assert max(len(path.read_text().splitlines()) for path in LEAVES) < 30


def flat(settings, prefix=""):
    if not isinstance(settings, dict):
        return {prefix[1:]: settings}
    return {k: v for key, value in settings.items() for k, v in flat(value, f"{prefix}.{key}").items()}


def changes(name, base):
    new, old = (flat(plain(load_config(find_config(each)))) for each in (name, base))
    facts = (key for key in new | old if "_dataloader.dataset." not in key and "copied_" not in key)
    return {key: new.get(key) for key in facts if new.get(key) != old.get(key)}


def fourth_level(reduce, bottom_up):
    widths = {"reduce": reduce, "top_down": reduce, "bottom_up": bottom_up}
    return {"model.backbone.out_indices": [1, 2, 3, 4]} | {f"model.neck.{k}": v for k, v in widths.items()}


def attention(block):
    return {"model.backbone.attention.type": block}


def box_loss(mode):
    return {"model.bbox_head.loss_bbox.iou_mode": mode}


def mao_attention(block):
    return {"model.backbone.final_attention.type": block, "model.neck.attention.type": block}


X, C, L = fourth_level([512, 512, 256], [1024, 512, 256]), attention("CBAMBlock"), box_loss("mpdiou")
EARLY = {"model.backbone.out_indices": [1, 2, 4], "model.backbone.last_stride": 1}
FUSION = {"model.neck.fusion.type": "ContextFusion"}
ROWS = {
    "xcl_ablation_base_kitti": {},
    "xcl_ablation_x_kitti": X,
    "xcl_ablation_c_kitti": C,
    "xcl_ablation_l_kitti": L,
    "xcl_ablation_xc_kitti": X | C,
    "xcl_ablation_xl_kitti": X | L,
    "xcl_ablation_cl_kitti": C | L,
    "xcl_ablation_xcl_kitti": X | C | L,
    "xcl_ablation_iou_kitti": box_loss("iou"),
    "xcl_ablation_ciou_kitti": box_loss("ciou"),
    "xcl_ablation_x_official_kitti": fourth_level([512, 256, 128], [1024, 512, 256]),
    "xcl_ablation_x_branch_kitti": fourth_level([512, 256, 128], [1024, 512]),
    "xcl_attention_se_kitti": attention("SEBlock"),
    "xcl_attention_eca_kitti": attention("ECABlock"),
    "xcl_attention_cca_kitti": attention("CrissCrossBlock"),
    "xcl_attention_sa_kitti": attention("ShuffleAttentionBlock"),
    "xcl_attention_ms_cam_kitti": attention("MSCAMBlock"),
    "xcl_attention_cbam_kitti": C,
    "xcl_yolo_s_kitti": X | C | L,
    "xcl_yolo_s_kitti3": X | C | L | {"data.preset": "kitti3", "model.num_classes": 3},
    "yolov5_s_kitti3": {"data.preset": "kitti3", "model.num_classes": 3},
    "mao_ablation_early_voc": EARLY,
    "mao_ablation_se_voc": mao_attention("SEBlock"),
    "mao_ablation_fusion_voc": FUSION,
    "mao_ablation_cbam_voc": EARLY | mao_attention("CBAMBlock") | FUSION,
    "mao_yolov5_s_voc": EARLY | mao_attention("SEBlock") | FUSION,
}


@pytest.mark.parametrize("name", ROWS)
def test_a_row_differs_from_its_baseline_only_in_the_named_change(name):
    assert changes(name, "yolov5_s_voc" if name.endswith("voc") else "yolov5_s_kitti") == ROWS[name]


def test_no_row_is_left_out_and_the_baselines_use_giou():
    assert {path.stem for path in LEAVES if path.parent.name in ("ablation", "attention")} - {
        *OWN_DATA
    } <= ROWS.keys()
    for name in ("yolov5_s_voc", "yolov5_s_kitti"):
        assert load_config(find_config(name)).model.bbox_head.loss_bbox.iou_mode == "giou"


@pytest.mark.parametrize("name", ["ssd300_voc", "yolov3_voc", "yolov5_l_voc"])
def test_maos_rivals_share_its_schedule(name):
    sections = {key.partition(".")[0] for key in changes(name, "mao_yolov5_s_voc")}
    assert sections <= {"model", "size", "size_divisor", "optim_wrapper"}
