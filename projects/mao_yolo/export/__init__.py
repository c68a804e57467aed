"""From a torch model to ONNX and OpenVINO: trace, rewrite, quantise and verify.

The runtime imports `errors`, `libraries`, `silu` and `winograd`, so those must not import torch.
"""
