"""What a trained model says about itself, besides its weights."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self

from mao_yolo.core.mapping import CanvasMapping, mapping_from_dict
from mao_yolo.core.suppression import Suppression


@dataclass(frozen=True)
class DataSource:
    """Says where a model's data lay and how it was read, so that it can be scored on the same terms."""

    root: str | None = None
    images: str | None = None
    preset: str | None = None
    class_map: dict[str, str | None] | None = None
    protocol: str | None = None
    made_split: dict[str, list[str]] | None = None
    """Each split's image ids, if the folder had no split of its own."""
    trained_on: str | None = field(default=None, repr=False)
    """The packed `data.fingerprints` of every image that it was trained on. Older files lack them."""
    train_split: str | None = None
    """The name of the training split, if the config chose one."""
    unlabelled: Literal["skip", "background"] | None = None
    """What an image without a label file is, if the user said so."""
    aspect: float | None = None
    """The median width over height of the training images."""


@dataclass(frozen=True)
class ModelCard:
    """What a checkpoint and its exports store about the model, so that they run without a config."""

    name: str
    """The name of the config that it was trained from."""
    classes: tuple[str, ...]
    mapping: CanvasMapping
    suppression: Suppression
    data: DataSource

    def to_dict(self) -> dict[str, Any]:
        """Return plain values, fit for JSON."""
        return asdict(self) | {"classes": list(self.classes), "mapping": self.mapping.to_dict()}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        return cls(
            stored["name"],
            tuple(stored["classes"]),
            mapping_from_dict(stored["mapping"]),
            Suppression(**stored["suppression"]),
            DataSource(**stored["data"]),
        )
