"""Boxes, annotations, images and the image-to-canvas mapping, without torch."""
