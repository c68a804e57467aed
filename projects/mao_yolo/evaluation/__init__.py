"""Scores for detections under named protocols, in NumPy alone."""

from mao_yolo.evaluation.protocols import PROTOCOLS, Matched, check_protocol, evaluate, match
from mao_yolo.evaluation.scored import ScoredSplit
from mao_yolo.evaluation.scores import ClassScore, Scores

__all__ = [
    "PROTOCOLS",
    "ClassScore",
    "Matched",
    "ScoredSplit",
    "Scores",
    "check_protocol",
    "evaluate",
    "match",
]
