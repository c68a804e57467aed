"""How COCO's label and result files name images and categories."""


def id_text(value: object) -> str:
    """Return an id as text, so that 7, "7" and 7.0 (from a float array) compare equal."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
