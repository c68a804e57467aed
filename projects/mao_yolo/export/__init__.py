"""From a torch model to ONNX and OpenVINO. Only `network` and `formats` need torch."""
