"""Running any model, checkpoint or export, on images and video. Only the torch backend imports torch."""
