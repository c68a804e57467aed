"""Runs any model, checkpoint or export, on images and video.

Only the torch backend and the conversion of a checkpoint import torch, and only once they are needed.
"""
