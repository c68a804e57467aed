"""YOLOv5's anchors, as (width, height) in canvas pixels."""

USUAL_ANCHORS = {
    4: ((5, 6), (8, 14), (15, 11)),
    8: ((10, 13), (16, 30), (33, 23)),
    16: ((30, 61), (62, 45), (59, 119)),
    32: ((116, 90), (156, 198), (373, 326)),
}
"""The anchors for each stride. Those of stride 4 are customary for a P2 head, and the rest are COCO's."""
