# The model of xcl_yolo_s_kitti, for data of your own.
_base_ = "yolov5_s.py"

model = dict(
    # X: a fourth level at stride 4. C: CBAM in the backbone's bottlenecks.
    backbone=dict(out_indices=(1, 2, 3, 4), attention=dict(type="CBAMBlock")),
    neck=dict(reduce=(512, 512, 256), top_down=(512, 512, 256), bottom_up=(1024, 512, 256)),
    # L: MPDIoU in place of GIoU.
    bbox_head=dict(loss_bbox=dict(iou_mode="mpdiou")),
)
