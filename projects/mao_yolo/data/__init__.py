"""Labelled images in many formats: reading, checking, splitting and converting them, without torch."""

from mao_yolo.data.dataset import Dataset, open_dataset
from mao_yolo.data.problems import Problem

__all__ = ["Dataset", "Problem", "open_dataset"]
