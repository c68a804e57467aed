from mao_yolo.models.backbones.csp_darknet import CSPBackbone
from mao_yolo.models.backbones.darknet53 import CSPDarknet53, Darknet53
from mao_yolo.models.backbones.efficient_rep import EfficientRep
from mao_yolo.models.backbones.vgg import VGG16

__all__ = ["VGG16", "CSPBackbone", "CSPDarknet53", "Darknet53", "EfficientRep"]
