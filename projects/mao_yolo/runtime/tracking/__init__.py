"""Follows objects from frame to frame, counts those that cross a line, and draws both."""
