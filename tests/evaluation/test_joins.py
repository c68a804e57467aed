"""Result files are joined to labels by name, whatever numbers and order either side has."""

import json
import re

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.scenes import annotation, detections, random_scenes, seeds
from mao_yolo import api
from mao_yolo.core.annotations import Split
from mao_yolo.core.detections import Detections
from mao_yolo.core.errors import UserError
from mao_yolo.evaluation import PROTOCOLS, ScoredSplit, evaluate
from mao_yolo.evaluation.results import FORMS, read_results, write_results

CLASSES = ("van", "traffic light", "sign")
SCENE = {"c": (0, [10, 8, 30, 16]), "a": (1, [60, 40, 20, 30]), "b": (2, [120, 20, 40, 50])}
"""The class and the xywh box of the one object in each 200x100 image."""


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return folder


def coco(names=SCENE, first_image=1, first_class=1, path="{}.png", **more):
    """The scene as a COCO data set. Names that are not in it get the first image's object."""
    objects = [SCENE.get(name, SCENE["c"]) for name in names]
    return {
        "images": [{"id": n, "file_name": path.format(name)} for n, name in enumerate(names, first_image)],
        "categories": [{"id": n, "name": name} for n, name in enumerate(CLASSES, first_class)],
        "annotations": [
            {"image_id": n, "category_id": label + first_class, "bbox": box, **more}
            for n, (label, box) in enumerate(objects, first_image)
        ],
    }


def rows(template):
    """A text file for each image."""
    files = {}
    for stem, (label, (x, y, w, h)) in SCENE.items():
        shares = f"{(x + w / 2) / 200} {(y + h / 2) / 100} {w / 200} {h / 100}"
        fields = {"shares": shares, "corners": f"{x} {y} {x + w} {y + h}", "name": CLASSES[label]}
        files[f"{stem}.txt"] = template.format(number=label, backwards=2 - label, **fields) + "\n"
    return files


@pytest.fixture(params=["coco", "yolo", "voc"])
def labels(request, tmp_path):
    folder = write(tmp_path / "yolo" / "labels", rows("{number} {shares}")).parent
    write(folder, {"classes.txt": "\n".join(CLASSES), "images/.keep": ""})
    for stem in SCENE:
        cv2.imwrite(str(folder / "images" / f"{stem}.png"), np.zeros((100, 200, 3), np.uint8))
    if request.param != "yolo":
        api.convert(folder, to=request.param, out=(folder := tmp_path / request.param))
    return folder


def records(**names):
    made = [{"bbox": box, "score": 0.9} for _, box in SCENE.values()]
    return [record | {key: values[n] for key, values in names.items()} for n, record in enumerate(made)]


RESULTS = {
    "other ids": {"r.json": coco("bca", first_image=0, first_class=7, score=0.9)},
    "another machine's paths": {"r.json": coco("bac", path="C:\\set\\{}.JPG", score=0.9)},
    "names in each record": {
        "r.json": records(
            image_id=[3, 2, 1],
            file_name=["c.png", "a.png", "b.png"],
            category_id=[0, 1, 2],
            category_name=CLASSES,
        )
    },
    "stems as ids": {"r.json": records(image_id="cab", category_name=["Van", "traffic_light", "SIGN"])},
    "yolo": rows("{number} {shares} 0.9"),
    "yolo's run folder": {f"labels/{name}": text for name, text in rows("{number} {shares} 0.9").items()},
    "yolo with tracks": rows("{number} {shares} 0.9 12"),
    "yolo with its own list": rows("{backwards} {shares} 0.9") | {"classes.txt": "\n".join(CLASSES[::-1])},
    "score before shares": rows("{name} 0.99 {shares}"),
    "score before corners": rows("{name} 0.9 {corners}"),
    "score after corners": rows("{name} {corners} 0.9"),
    "kitti": rows("{name} -1 -1 -10 {corners} -1 -1 -1 -1000 -1000 -1000 -10 0.9"),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_perfect_results_score_one_against_every_label_format(tmp_path, labels, kind):
    results = write(tmp_path / "results", RESULTS[kind])
    if labels.name == "voc" and kind.startswith("yolo") and "list" not in kind:
        # VOC's labels have no numbers, and their alphabetical order is not the detector's.
        with pytest.raises(UserError, match="--class-map 0=van '1=traffic light' 2=sign"):
            api.score(results, data=labels)
        scored = api.score(results, data=labels, class_map={str(n): name for n, name in enumerate(CLASSES)})
    else:
        scored = api.score(results, data=labels)
    assert (scored.map50, scored.map) == (1, 1)


def score(folder, labelled, results, **options):
    write(folder, {"labels.json": labelled} | {f"results/{name}": text for name, text in results.items()})
    return api.score(folder / "results", data=folder / "labels.json", **options)


def test_results_for_more_and_fewer_images_are_counted(tmp_path):
    scored = score(tmp_path, coco(), {"r.json": coco("xyab", score=0.9)})
    assert scored.map50 == pytest.approx(2 / 3)
    assert "2 images, such as x.png" in (notes := " ".join(scored.notes)) and "no detections: 1" in notes


def test_folders_tell_images_of_one_name_apart(tmp_path):
    labelled = coco(path="{}/0001.png")
    assert score(tmp_path, labelled, {"r.json": coco("bac", path="/mnt/{}/0001.png", score=0.9)}).map50 == 1
    texts = {f"{name[0]}/0001.txt": text for name, text in rows("{name} 0.9 {corners}").items()}
    assert score(tmp_path / "texts", labelled, texts).map50 == 1


def test_another_splits_image_of_the_same_name_is_left_out(tmp_path):
    results = coco("abc", path="val/{}.png", score=0.9)
    results["images"].append({"id": 9, "file_name": "train/a.png"})
    results["annotations"].append({"image_id": 9, "category_id": 2, "bbox": [0, 0, 5, 5], "score": 1})
    assert score(tmp_path, coco(path="val/{}.png"), {"r.json": results}).map50 == 1


def test_text_files_are_named_after_images_not_ids(tmp_path):
    labelled = coco()
    for image, stem in zip(labelled["images"], "231", strict=True):
        image["file_name"] = f"{stem}.png"
    results = dict(zip(["2.txt", "3.txt", "1.txt"], rows("{name} 0.9 {corners}").values(), strict=True))
    assert score(tmp_path, labelled, results).map50 == 1


def test_files_of_other_images_are_not_taken_for_ids(tmp_path):
    """The results cover a larger set, and lack a file for the image in which nothing was found."""
    labelled = coco()
    for image, stem in zip(labelled["images"], "789", strict=True):
        image["file_name"] = f"{stem}.png"
    results = dict(zip(["7.txt", "8.txt"], rows("{name} 0.9 {corners}").values(), strict=False))
    others = {f"{stem}.txt": "van 0.9 1 1 9 9" for stem in "123"}
    assert score(tmp_path, labelled, results | others).map50 == pytest.approx(2 / 3)


@pytest.mark.parametrize("labels", ["yolo"], indirect=True)
def test_yolos_numbers_may_have_gaps(tmp_path, labels):
    write(tmp_path / "yolo", {"data.yaml": "names: {0: van, 1: traffic light, 5: sign}"})
    (tmp_path / "yolo/classes.txt").unlink()
    for folder, template in (("yolo/labels", "{number} {shares}"), ("results", "{number} {shares} 0.9")):
        write(tmp_path / folder, {name: re.sub("^2", "5", text) for name, text in rows(template).items()})
    assert api.score(tmp_path / "results", data=tmp_path / "yolo").map50 == 1


def test_classes_that_no_label_has_are_listed_in_one_note(tmp_path):
    results = {
        name: f"{text}fork 0.4 1 1 9 9\nvase 0.4 1 1 9 9"
        for name, text in rows("{name} 0.9 {corners}").items()
    }
    scored = score(tmp_path, coco(), results)
    assert scored.map50 == 1
    assert sum("3 fork, 3 vase" in note for note in scored.notes) == 1


@pytest.mark.parametrize(
    ("class_map", "map50"), [({"lorry": "van"}, 1), ({"van": None}, 1), ({"van": "van"}, 2 / 3)]
)
def test_a_class_under_another_word_stops_until_it_is_settled(tmp_path, class_map, map50):
    results = {name: text.replace("van", "lorry") for name, text in rows("{name} 0.9 {corners}").items()}
    with pytest.raises(UserError, match="--class-map lorry=van"):
        score(tmp_path, coco(), results)
    assert score(tmp_path, coco(), results, class_map=class_map).map50 == pytest.approx(map50)


@pytest.mark.parametrize(
    ("labelled", "results", "message"),
    [
        (coco(), {"r.json": coco("xyz", score=0.9)}, 'image "x.png" is not in the split'),
        (coco(), {"r.json": coco("ab", score=0.9) | {"info": {"complete": False}}}, "did not finish"),
        (coco(), {"r.json": coco("abca", score=0.9)}, 'are both "a.png"'),
        (coco(path="{}/1.png"), {"1.txt": "van 0.9 1 1 9 9"}, "could be c/1.png or a/1.png"),
        (coco(), {"x/a.txt": "van 0.9 1 1 9 9", "y/a.txt": "van 0.9 1 1 9 9"}, "could both be"),
        (coco(), {"r.json": records(image_id=[1, 2, 3], category_id=[0, 1, 2])}, "class number 0"),
        (coco(), {"r.json": records(image_id="cab", category_id="111", category_name=CLASSES)}, "class too"),
        (coco(), rows("{number} {shares}"), "--save-conf"),
        (coco(), rows("{number} {shares} 0.9"), "that of 2 is not known"),
        (coco(), rows("{name} 0.9 {corners} 4 4"), "too long"),
        (coco(), {"a.txt": "van 10 20 30 40 50"}, "which of a row's five numbers"),
    ],
)
def test_what_could_be_read_in_two_ways_stops(tmp_path, labelled, results, message):
    with pytest.raises(UserError, match=message):
        score(tmp_path, labelled, results)


def test_kitti_results_keep_their_sixteen_fields(tmp_path):
    split = Split("val", CLASSES, [annotation("1", [], CLASSES)])
    write_results(split, [detections([("traffic light", 1, 2, 3, 4, 0.5)], CLASSES)], "kitti", tmp_path)
    fields = (tmp_path / "1.txt").read_text().split()
    assert (len(fields), fields[0]) == (16, "traffic_light")
    assert read_results(tmp_path, split)[0].labels == ["traffic light"]


@pytest.mark.parametrize("form", FORMS)
def test_written_results_keep_their_classes_for_labels_in_another_order(tmp_path, form):
    split, other = (Split("val", names, [annotation("1", [], names)]) for names in (CLASSES, CLASSES[::-1]))
    written = write_results(split, [detections([("van", 1, 2, 3, 4, 0.5)], CLASSES)], form, tmp_path)
    assert read_results(written, other)[0].labels == ["van"]


def reordered(split, found, seed, rename):
    """The same scenes with their images and classes in another order, and under other ids."""
    rng = np.random.default_rng(seed)
    order, places = rng.permutation(len(split)), rng.permutation(len(split.classes))
    classes = tuple(split.classes[place] for place in np.argsort(places))
    for number, each in zip(rng.permutation(len(split)), split.annotations, strict=True):
        each.id, each.labels = str(number), places[each.labels]
        each.file_name = f"{number}.jpg" if rename else each.file_name
    moved = [Detections(found[i].boxes, found[i].scores, places[found[i].class_ids], classes) for i in order]
    return Split("val", classes, [split.annotations[i] for i in order]), moved


@pytest.mark.parametrize("protocol", PROTOCOLS)
@settings(max_examples=20)
@given(seed=seeds)
def test_scores_do_not_depend_on_the_order_or_ids_of_images_and_classes(protocol, seed):
    def figures(scores):
        per_class = {score.name: score.ap for score in scores.classes}
        return per_class | scores.summary | {"f1": scores.f1, "threshold": scores.threshold}

    split, found = random_scenes(seed, flags=["difficult"], ties=True)
    for each in split.annotations:
        each.file_name = f"frame{each.id}.jpg"
    before = figures(ScoredSplit.of(split, found, protocol).scores)
    assert figures(ScoredSplit.of(*reordered(split, found, seed, False), protocol).scores) == pytest.approx(
        before
    )

    if protocol != "coco":  # like pycocotools it ranks equal scores, and does so by file name
        split, found = random_scenes(seed, flags=["difficult"], ties=True)
        before = figures(evaluate(split, found, protocol))
        assert figures(evaluate(*reordered(split, found, seed, True), protocol)) == pytest.approx(before)


def test_equal_scores_are_one_point_of_the_curve():
    car = ("van", 0, 0, 9, 9)
    split = Split("val", CLASSES, [annotation("1", [car], CLASSES), annotation("2", [], CLASSES)])
    assert evaluate(split, [detections([(*car, 0.5)], CLASSES)] * 2, "voc12").map50 == 0.5


PIECES = [
    "",
    " ",
    "\n",
    "\t",
    ",",
    "-",
    "#",
    "0",
    "7",
    "1e999",
    "nan",
    "²",
    "van",
    "\0",
    "\ufeff",
    '"',
    "{",
    "[",
    "9" * 5000,
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*PIECES, "a.png", "..", "/"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["id", "name", "file_name"]), inner)
    ),
    max_leaves=5,
)
FUZZED = {**RESULTS, "voc": {"comp4_det_val_van.txt": "c 0.9 11 9 40 24\n", "comp4_det_val_sign.txt": ""}}


def replace_a_value(content, data):
    if not isinstance(content, dict | list) or not content or not data.draw(st.integers(0, 5)):
        return data.draw(VALUES)
    key = data.draw(st.sampled_from(list(content) if isinstance(content, dict) else range(len(content))))
    changed = content.copy()
    changed[key] = replace_a_value(content[key], data)
    return changed


@pytest.mark.filterwarnings("error")
@settings(max_examples=200)
@given(data=st.data())
def test_damaged_results_give_scores_or_a_message(tmp_path_factory, data):
    files = dict(FUZZED[data.draw(st.sampled_from(list(FUZZED)))])
    name = data.draw(st.sampled_from(list(files)))
    if not isinstance(files[name], str):
        files[name] = json.dumps(replace_a_value(files[name], data))
    for _ in range(data.draw(st.integers(0, 2))):
        start, length = data.draw(st.integers(0, len(files[name]))), data.draw(st.integers(0, 4))
        files[name] = files[name][:start] + data.draw(st.sampled_from(PIECES)) + files[name][start + length :]
    images = [annotation(stem, [(CLASSES[label], 0, 0, 9, 9)], CLASSES) for stem, (label, _) in SCENE.items()]
    for each in images:
        each.size_wh, each.file_name = (200, 100), f"{each.id}.png"
    split = Split("val", CLASSES, images)
    try:
        found = read_results(write(tmp_path_factory.mktemp("fuzz"), files), split, notify=len)
    except UserError as error:
        assert "fuzz" in str(error)
    else:
        assert 0 <= evaluate(split, found, "voc12").map50 <= 1
