"""How COCO's label and result files name images and categories."""


def id_text(value: object) -> str:
    """7, "7" and 7.0, which has been through a float array, are one id."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
