# What all models share. docs/config.md describes every key.
#
# The short keys (`data`, `size`, `augment`, `focus`, `precision`, `default_hooks.param_scheduler`) are where
# a fact is set. The usual keys hold copies, so that a plain Runner takes the papers' configs as they are.
# The tools and `runner_type` call `resolve`, which renews those copies: your own config need not repeat them.
custom_imports = dict(imports=["mao_yolo.register"])
default_scope = "mmyolo"
runner_type = "ResolvingRunner"

work_dir = None  # a new folder under work_dirs/
device = None  # a GPU if there is one
launcher = "none"
precision = "auto"  # or float32, bfloat16, float16
sync_bn = None  # True shares batch statistics between GPUs
load_from = None  # takes the place of `pretrained`, and loads by name alone
resume = False
randomness = dict(seed=0, deterministic=False)  # CPUs repeat exactly; GPUs need deterministic=True
env_cfg = dict(cudnn_benchmark=True, mp_cfg=dict(opencv_num_threads=1))

size_divisor = 32
size_follows_data = False  # keep only the size's long side, and take the shape from the images
focus = dict(strength=0)  # above 0, more of the canvas goes to where one camera's small objects are

train_dataloader = dict(
    sampler=dict(type="EpochSampler"),
    collate_fn=dict(type="canvas_collate"),
    drop_last=True,  # a short batch would upset batch norm
    dataset=dict(
        type="CanvasDataset",
        split="train",
        pipeline=[dict(type="FusedAugmentation", augment=dict()), dict(type="PackCanvas")],
    ),
)
optim_wrapper = dict(constructor="GroupedOptimWrapperConstructor")
train_cfg = dict(type="EpochBasedTrainLoop")
val_cfg = dict(type="ValLoop")
test_cfg = dict(type="TestLoop")

default_hooks = dict(
    logger=dict(type="LoggerHook", interval=50),
    checkpoint=dict(type="CheckpointHook", interval=-1, save_last=False),  # set `interval` for epoch_N.pth
    visualization=dict(type="mmdet.DetVisualizationHook"),
    check_config=dict(type="CheckConfigHook"),
    pretrained=dict(type="PretrainedHook"),
    box_cap=dict(type="BoxCapHook"),
    history=dict(type="HistoryHook"),
    save=dict(type="SaveHook"),  # last.pth and best.pth
    checkpoint_format=dict(type="CheckpointFormatHook"),
)
custom_hooks = []
log_level = "INFO"
visualizer = dict(type="mmdet.DetLocalVisualizer", vis_backends=[dict(type="LocalVisBackend")])
