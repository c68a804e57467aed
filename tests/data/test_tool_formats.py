"""Labels as CVAT, LabelMe, Label Studio and Roboflow export them, and those of VisDrone and BDD100K."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.folders import (
    BOX,
    SIZE,
    YOLO_ROW,
    box,
    cvat,
    ids,
    image,
    make,
    read_all,
    region,
    studio_task,
    track,
)
from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset

HEADER = "filename,width,height,class,xmin,ymin,xmax,ymax\n"
CORNERS = ("x1", "y1", "x2", "y2")


def labelme(*shapes):
    """Each shape is a kind, its points, and perhaps more fields."""
    listed = [
        {"label": "car", "shape_type": kind, "points": points, **dict(*more)}
        for kind, points, *more in shapes
    ]
    return json.dumps({"version": "5.4.1", "shapes": listed, "imagePath": "..\\old\\b.jpg"})


def bdd(name="car", corners=BOX, **attributes):
    return {"category": name, "box2d": dict(zip(CORNERS, corners, strict=True)), "attributes": attributes}


def only(root, files, **options):
    """The data set and the record of a folder whose one image is `a.png`."""
    dataset, (record,) = read_all(make(root, {"a.png": SIZE} | files), labels_only=True, **options)
    return dataset, record


def in_percent(x1, y1, x2, y2):
    return region(x=x1, y=y1 * 2.5, width=x2 - x1, height=(y2 - y1) * 2.5)


WRITERS = {
    "cvat": lambda boxes: {"x.xml": cvat(image("a.png", *map(box, boxes)))},
    "cvat video": lambda boxes: {"x.xml": cvat(*(track(box(each, frame=0)) for each in boxes))},
    "labelme": lambda boxes: {"a.json": labelme(*(("rectangle", [[c, b], [a, d]]) for a, b, c, d in boxes))},
    "label-studio": lambda boxes: {
        "x.json": json.dumps([studio_task("a.png", *(in_percent(*b) for b in boxes))])
    },
    "bdd100k": lambda boxes: {
        "x.json": json.dumps([{"name": "a.png", "labels": [bdd("car", b) for b in boxes]}])
    },
    "csv": lambda boxes: {
        "x.csv": HEADER + "".join("a.png,100,40,car,{},{},{},{}\n".format(*b) for b in boxes)
    },
    "visdrone": lambda boxes: {
        "a.txt": "".join(f"{a},{b},{c - a},{d - b},1,4,0,0\n" for a, b, c, d in boxes)
    },
    "mot": lambda boxes: {
        "gt.txt": "".join(f"1,1,{a + 1},{b + 1},{c - a},{d - b},1,1,1\n" for a, b, c, d in boxes)
    },
}
BOXES = st.builds(
    lambda x, y, width, height: [x / 4, y / 4, (x + width) / 4, (y + height) / 4],
    *(st.integers(0, 200), st.integers(0, 80), st.integers(8, 200), st.integers(8, 80)),
)


@pytest.mark.parametrize("format", WRITERS)
@settings(max_examples=15)
@given(boxes=st.lists(BOXES, min_size=1, max_size=4))
def test_any_boxes_come_back_in_the_packages_convention(tmp_path_factory, format, boxes):
    dataset, record = only(tmp_path_factory.mktemp("boxes"), WRITERS[format](boxes))
    assert (dataset.format, dataset.source.problems) == (format.split()[0], [])
    assert record.boxes == pytest.approx(np.array(boxes))
    assert record.wanted.all()


@pytest.mark.parametrize("format", WRITERS)
def test_each_converts_to_coco_and_none_is_written(tmp_path, format):
    files = WRITERS[format]([BOX])
    root = make(tmp_path / "set", {"a.png": SIZE} | files)
    api.convert(
        root if format in ("labelme", "visdrone") else root / next(iter(files)),
        to="coco",
        out=tmp_path / "new",
    )
    (annotation,) = json.loads((tmp_path / "new/annotations/instances.json").read_text())["annotations"]
    assert annotation["bbox"] == [10, 8, 20, 16]
    with pytest.raises(UserError, match=r"format to write.*voc"):
        api.convert(root, to=format.split()[0], out=tmp_path / "other")


def test_cvats_shapes_and_attributes(tmp_path):
    shapes = (
        box((40, 15, 70, 25), rotation=90, occluded=1),
        box(inner='<attribute name="difficult">true</attribute><attribute name="iscrowd">false</attribute>'),
        '<polygon label="car" points="1,9;5,2;3,4" group_id="1"/>',
        '<mask label="car" rle="0, 4" left="20" top="10" width="2" height="2" group_id="1"/>',
        '<ellipse label="car" cx="50" cy="20" rx="10" ry="4" rotation="90"/>',
        '<polyline label="lane" points="1,1;9,9"/><tag label="night"/>',
    )
    dataset, record = only(tmp_path, {"annotations/x.xml": cvat(image("C:\\old\\a.png", *shapes))})
    assert record.boxes == pytest.approx(np.array([[50, 5, 60, 35], BOX, [1, 2, 22, 12], [46, 10, 54, 30]]))
    assert (record.occlusion.tolist(), record.difficult.tolist()) == ([1, 0, 0, 0], [0, 1, 0, 0])
    assert (dataset.classes, record.crowd) == (("car",), None)
    assert '1 shape of the kind "polyline" passed over' in dataset.problems[0].message


def test_a_cvat_projects_subsets_are_splits_with_their_own_images(tmp_path):
    entries = image("a.png", box(), more='subset="Train"'), image("a.png", more='subset="Validation"')
    files = {"annotations.xml": cvat(*entries), "images/Train/a.png": SIZE, "images/Validation/a.png": SIZE}
    dataset = open_dataset(make(tmp_path, files))
    records = [dataset.split(name).annotations[0] for name in ("train", "val")]
    assert [(each.image.parent.name, len(each.boxes)) for each in records] == [
        ("Train", 1),
        ("Validation", 0),
    ]


def test_labelmes_shapes(tmp_path):
    content = labelme(
        ("circle", [[50, 20], [53, 24]], {"flags": {"difficult": True}}),
        ("polygon", [[1, 9], [5, 2], [3, 4]], {"group_id": 0}),
        ("mask", [[20, 10], [21, 11]], {"group_id": 0}),
        ("rectangle", [[1, 1], [9, 1], [9, 5], [1, 5]], {"label": "__ignore__"}),
        ("point", [[1, 1]]),
    )
    dataset, record = only(tmp_path, {"a.json": content})
    assert record.boxes.tolist() == [[45, 15, 55, 25], [1, 2, 22, 12], [1, 1, 9, 5]]
    assert (record.wanted.tolist(), record.ignore_regions.tolist()) == ([0, 1, 0], [1, 0, 1])
    assert dataset.classes == ("car",)
    assert '"point" passed over' in dataset.problems[0].message


def test_a_class_map_makes_ignore_regions(tmp_path):
    files = {"x.xml": cvat(image("a.png", box(), box(label="blur")))}
    dataset, record = only(tmp_path, files, class_map={"blur": "__ignore__"})
    assert (dataset.classes, record.ignore_regions.tolist()) == (("car",), [False, True])


def test_labelmes_files_that_were_converted_are_passed_over(tmp_path):
    files = {"a.txt": f"0 {YOLO_ROW}", "a.json": labelme(("rectangle", [[1, 1], [9, 9]]))}
    root = make(tmp_path, files | {"b.json": labelme(), "a.png": SIZE, "b.png": SIZE})
    assert (api.check(root).usable, open_dataset(root).format) == (True, "yolo")
    make(root, {"b.json": files["a.json"]})
    with pytest.raises(UserError, match=r"b\.json.*boxes would be lost"):
        read_all(root)


def test_label_studios_regions(tmp_path):
    results = (
        region(x=50, y=25, width=20, height=25, rotation=90),  # 20x10 px, turned about (50, 10)
        region("polygonlabels", points=[[1, 10], [5, 50], [3, 20]]),
        region("ellipselabels", x=50, y=50, radiusX=10, radiusY=10, rotation=90),
        region("rectangle", "one"),
        region("labels", "one", labels=["bus"]),
        region("choices", "one", choices=["Difficult"]),
        region("keypointlabels"),
    )
    dataset, record = only(tmp_path, {"x.json": json.dumps([studio_task("a.png", *results)])})
    assert record.boxes == pytest.approx(np.array([[40, 10, 50, 30], [1, 4, 5, 20], [46, 10, 54, 30], BOX]))
    assert (record.names[3], record.difficult.tolist()) == ("bus", [0, 0, 0, 1])
    assert '"keypoint" passed over' in dataset.problems[0].message


@pytest.mark.parametrize(
    "url",
    [
        "/data/upload/3/5be01d20-my_car.png",
        "/data/local-files/?d=photos%5Cmy%20car.png",
        "https://example.org/photos/my%20car.png?signature=a.b",
        "s3://bucket/my car.png",
    ],
)
def test_label_studios_urls_find_the_original(tmp_path, url):
    files = {"x.json": json.dumps([studio_task(url, region())]), "images/my car.png": SIZE}
    (record,) = read_all(make(tmp_path, files))[1]
    assert (record.id, record.image.name) == ("my car", "my car.png")


def test_only_what_a_person_submitted_in_label_studio_counts(tmp_path):
    old, new = ({"result": [region(x=x)], "updated_at": f"202{x}-01-01"} for x in (1, 2))
    annotations = {
        "latest": [new, old],
        "truth": [old | {"ground_truth": True}, new],
        "empty": [{"result": []}],
        "skipped": [{"result": [], "was_cancelled": True}],
        "predicted": [],
    }
    tasks = [
        {"annotations": each, "predictions": [old], "data": {"photo": f"{name}.png"}}
        for name, each in annotations.items()
    ]
    files = {"x.json": json.dumps(tasks)} | {f"{name}.png": SIZE for name in annotations}
    dataset, records = read_all(make(tmp_path, files))
    assert {each.id: each.boxes[:, 0].tolist() for each in records} == {
        "latest": [2],
        "truth": [1],
        "empty": [],
    }
    assert sorted(each.id for each in dataset.source.unlabelled) == ["predicted", "skipped"]
    assert any("2 annotations, of which the latest" in each.message for each in dataset.problems)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + '\na.png,100,40,"car, red",10,8,30,24\n',
        "\ufeffBoxes\r\nXMin;YMin;XMax;YMax;File Name;Class\r\n10;8;30;24;C:\\a.png;car, red\r\n;;;;;\r\n",
        'a.png,10,8,30,24,"car, red"\n',
    ],
    ids=["tensorflow", "spreadsheet", "retinanet"],
)
def test_csv_tables(tmp_path, text):
    dataset, record = only(tmp_path, {"_annotations.csv": text})
    assert (dataset.classes, record.boxes.tolist()) == (("car, red",), [list(BOX)])


def test_roboflows_folders_are_splits_and_its_images_without_rows_are_backgrounds(tmp_path):
    files = {
        f"{folder}/_annotations.csv": HEADER + f"{stem}.png,100,40,car,10,8,30,24\n"
        for folder, stem in (("train", "a"), ("valid", "b"))
    }
    dataset = open_dataset(
        make(tmp_path, files | dict.fromkeys(("train/a.png", "train/c.png", "valid/b.png"), SIZE))
    )
    assert (ids(dataset, "train"), ids(dataset, "val")) == (["a", "c"], ["b"])


def test_visdrones_regions_and_flags(tmp_path):
    rows = "10,8,20,16,1,10,1,2,\n1,1,9,9,0,0,0,0\n1,1,9,9,0,11,0,0\n1,1,9,9,0,4,0,0\n"
    files = {"VisDrone2019-DET-val/annotations/a.txt": rows, "VisDrone2019-DET-val/images/a.png": SIZE}
    dataset = open_dataset(make(tmp_path, files))
    (record,) = dataset.split("val").annotations
    assert (len(dataset.classes), record.labels.tolist()) == (10, [9, -1, -1, 3])
    assert (record.wanted.tolist(), record.ignore_regions.tolist()) == ([1, 0, 0, 0], [0, 1, 1, 1])
    assert (record.names[0], record.truncation[0], record.occlusion[0]) == ("motor", 1, 2)


@pytest.mark.parametrize(
    "row", ["10, 8, 20, 16, 1, 4, 0, 0", "10\t8\t20\t16\t1\t4\t0\t0", "10.0;8;20;16;1.0;4;0;0\n;;;"]
)
def test_visdrones_rows_as_a_spreadsheet_saves_them(tmp_path, row):
    dataset, record = only(tmp_path, {"a.txt": row})
    assert (dataset.format, record.boxes.tolist()) == ("visdrone", [list(BOX)])


def test_ignore_regions_outlive_a_conversion(tmp_path):
    root = make(tmp_path / "set", {"a.txt": "1,1,9,9,0,0,0,0\n10,8,20,16,1,1,0,0\n", "a.png": SIZE})
    assert "--class-map __ignore__=" in "".join(api.convert(root, to="yolo", out=tmp_path / "new").notes)
    dataset, (record,) = read_all(tmp_path / "new")
    assert (len(dataset.classes), record.labels.tolist()) == (10, [-1, 0])
    assert record.ignore_regions.tolist() == [True, False]


def test_bdd100ks_crowds_and_folders(tmp_path):
    lane = {"category": "lane", "poly2d": []}
    labels = [bdd(occluded=True, truncated=True), bdd(crowd=True), bdd("other person"), lane]
    frames = [{"name": "a.png", "labels": labels}, {"name": "b.png"}]
    images = dict.fromkeys(("images/100k/val/a.png", "images/10k/val/a.png", "images/100k/val/b.png"), SIZE)
    root = make(tmp_path, {"labels/det_20/det_val.json": json.dumps(frames)} | images)
    for data in (root, root / "labels/det_20/det_val.json"):
        record, empty = open_dataset(data).split("val").annotations
        assert (record.image, len(empty.boxes)) == (root / "images/100k/val/a.png", 0)
        assert (record.names, record.crowd.tolist()) == (("car", "car", "pedestrian"), [0, 1, 1])
        assert (record.occlusion.tolist(), record.truncation.tolist()) == ([1, 0, 0], [1, 0, 0])


@pytest.mark.parametrize(
    "content",
    [
        {"name": "a", "frames": [{"timestamp": 10000, "objects": [bdd()]}]},
        {"frames": [{"name": "a.png", "labels": [bdd()]}], "config": {"categories": []}},
    ],
    ids=["first release", "scalabel"],
)
def test_bdd100ks_other_layouts(tmp_path, content):
    assert only(tmp_path, {"a.json": json.dumps(content)})[1].boxes.tolist() == [list(BOX)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("labels/a.txt", "imagesource:x\n10 8 30 8 30 24 10 24 car 0\n", "DOTA.*COCO JSON"),
        ("truth/a.txt", "car 10 8 30 24\n", "a name and four corners.*COCO JSON"),
        ("_annotations.txt", "a.png 10,8,30,24,0\n", "Keras"),
        ("annotations/v.txt", "1,0,10,8,20,16,1,4,0,0\n", "VisDrone-VID"),
        ("x.json", '[{"image": "a.png", "label": [], "annotation_id": 1}]', 'JSON-MIN.*export as "JSON"'),
        ("x.json", '[{"image": "a.png", "annotations": [{"coordinates": {"x": 1}}]}]', "Create ML"),
        ("x.json", '{"a.png1": {"regions": [{"shape_attributes": {}}]}}', "VGG"),
        ("x.json", '{"boxes": []}', "is none of these.*COCO JSON"),
        ("x.csv", "ImageID,Source,LabelName,Confidence,XMin,XMax,YMin,YMax\n", "Open Images"),
        ("x.csv", "filename,class,score,xmin,ymin,xmax,ymax\na.png,car,0.5,1,1,9,9\n", "is none of these"),
        ("x.zip", "PK", "unpack it"),
        ("a.xml", "<annotation><object><name>a</name><polygon/></object></annotation>", "LabelMe's XML"),
        ("x.csv", HEADER + "a.png,100,40,car,0.1,0.2,0.3,0.6\n", "line 2.*like fractions"),
        ("x.csv", HEADER + "a.png,100,40,car,10,5,8,30,24\n", "line 2 has more cells"),
        ("a.txt", "1,1,9,9,1,4,0,0\n1,1,9,9,0.5,4,-1,-1\n", "line 2 has the score 0.5"),
        ("a.txt", "1,1,9,9,1,4,0,0\n#REF!,1,9,9,1,4,0,0\n", "line 2's left"),
        ("a.txt", "1,1,9,9,1,12,0,0\n", "category 12"),
        ("x.xml", cvat(image("a.png", box()), image("a.png")), "twice"),
        ("x.json", json.dumps([studio_task("v.mp4", region())]), "names no image"),
        ("x.json", json.dumps([studio_task("a.png", region(rectanglelabels=[]))]), "has no label"),
    ],
)
def test_what_is_not_read_is_refused_by_name(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message) as caught:
        only(tmp_path, {name: content})
    assert name in str(caught.value)
