"""Pretrained starts: finding weights, reading them safely and carrying them into another architecture."""
