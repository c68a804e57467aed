# Validation reads images from the cache. Testing reads files, as MMDetection's inference functions expect.
# Boxes are loaded last, so that they stay in original pixels, where the predictions are too.
pack = [
    dict(type="mmdet.LoadAnnotations"),
    dict(type="mmdet.PackDetInputs", meta_keys=("img_id", "img_path", "ori_shape", "img_shape", "placement")),
]
val_dataloader = dict(
    batch_size=8,
    sampler=dict(type="DefaultSampler", shuffle=False),
    dataset=dict(
        type="CanvasDataset", split="val", test_mode=True, pipeline=[dict(type="LoadCanvas"), *pack]
    ),
)
test_dataloader = dict(
    batch_size=8,
    sampler=dict(type="DefaultSampler", shuffle=False),
    dataset=dict(
        type="LabelledDataset",
        split="test",
        test_mode=True,
        pipeline=[dict(type="LoadImageFromFile"), dict(type="ToCanvas"), *pack],
    ),
)
val_evaluator = dict(type="ProtocolMetric")
test_evaluator = dict(type="ProtocolMetric")
del pack
