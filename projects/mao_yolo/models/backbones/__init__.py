from mao_yolo.models.backbones.csp_darknet import CSPBackbone

__all__ = ["CSPBackbone"]
