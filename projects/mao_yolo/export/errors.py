"""The error after which a checkpoint can still run in torch."""

from mao_yolo.core.errors import UserError


class ConversionError(UserError):
    """A model that torch runs cannot be exported, or gives other results once it is."""
