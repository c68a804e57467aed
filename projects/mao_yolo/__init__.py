"""Small-object detectors on OpenMMLab: MAO-YOLOv5, XCL-YOLO and their baselines."""

__version__ = "0.1.0"
