"""Reads and writes video with PyAV. Only `names` can be imported without loading FFmpeg."""
