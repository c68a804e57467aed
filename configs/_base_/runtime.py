custom_imports = dict(imports=["mao_yolo.register"])
default_scope = "mmyolo"

work_dir = None  # a new folder under work_dirs/
device = None  # a GPU if there is one
launcher = "none"
precision = "auto"  # or float32, bfloat16, float16
sync_bn = False  # batch statistics shared between GPUs
randomness = dict(seed=0, deterministic=False)  # CPUs repeat exactly; GPUs need deterministic=True
env_cfg = dict(cudnn_benchmark=True, mp_cfg=dict(opencv_num_threads=1))

size_divisor = 32
size_follows_data = False  # keep only the size's long side, and take the shape from the images
focus = dict(strength=0)  # above 0, more of the canvas goes to where one camera's small objects are

train_cfg = dict(val_interval=None)  # None: as often as a tenth of the time allows
train_dataloader = dict(num_workers=None)  # None: what suits the machine
val_dataloader = dict(batch_size=8, num_workers=None)

default_hooks = dict(logger=dict(type="LoggerHook", interval=50))
custom_hooks = []
log_level = "INFO"
visualizer = dict(type="Visualizer", vis_backends=[dict(type="LocalVisBackend")])
