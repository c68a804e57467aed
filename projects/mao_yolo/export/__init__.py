"""From a torch model to ONNX and OpenVINO. `runtimes`, `stored` and `silu` serve where torch is absent."""
