# For data of your own: the fine-tuning recipe, on a canvas of the images' shape.
_base_ = ["datasets/evaluation.py", "schedules/finetune.py"]

data = dict(root=None, cache_gb=1.5)
size = "auto"
long_side = 640
