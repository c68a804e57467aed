"""The training augmentation, in NumPy and OpenCV. `engine.transforms` puts it into a pipeline."""
