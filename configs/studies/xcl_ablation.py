title = "XCL-YOLO's three changes: a fourth level (X), CBAM (C) and MPDIoU (L)"
paper = "Hao et al. 2024, table 4"
rows = {
    name: dict(
        config=f"xcl_ablation_{name.lower()}_kitti",
        factors=[] if name == "base" else list(name),
        paper=dict(Person=person, Car=car, mAP50=mean),
    )
    for name, person, car, mean in (
        ("base", 79.2, 94.3, 86.9),
        ("X", 82.3, 94.4, 88.3),
        ("C", 81.8, 95.2, 88.5),
        ("L", 82.5, 95.5, 89.0),
        ("XC", 83.1, 96.2, 89.6),
        ("XL", 83.4, 96.6, 90.0),
        ("CL", 83.9, 96.3, 90.1),
        ("XCL", 84.7, 97.0, 90.9),
    )
}
