"""Parsing JSON and XML files, with errors that say what is wrong with them."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from mao_yolo.data.limits import MAX_INDEX_BYTES, MAX_XML_DEPTH, read_bytes
from mao_yolo.data.problems import LabelError


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_bytes(path, MAX_INDEX_BYTES))
    except UnicodeDecodeError as error:
        raise LabelError("is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise LabelError(f"is cut off, nested too deeply or otherwise not valid JSON ({error}).") from error


def as_object(value: Any, what: str) -> dict[str, Any]:
    """A JSON object, of which null is an empty one. The error says `what` it is."""
    if value is None or isinstance(value, dict):
        return value or {}
    raise LabelError(f"{what} must be a JSON object.")


def as_objects(value: Any, what: str) -> list[dict[str, Any]]:
    """A list of JSON objects, of which null is an empty one. The error says `what` it is."""
    if value is None or (isinstance(value, list) and all(isinstance(each, dict) for each in value)):
        return value or []
    raise LabelError(f"{what} must be a list of JSON objects.")


def read_xml(path: Path, limit: int, root_tag: str, format: str) -> Element:
    """The root of a file of at most `limit` bytes, which in that `format` has that tag."""
    try:
        root = fromstring(read_bytes(path, limit).lstrip())
    except DefusedXmlException as error:
        raise LabelError("declares XML entities, which are not accepted. Remove its <!DOCTYPE>.") from error
    except ParseError as error:
        raise LabelError(f"is cut off, not UTF-8 or otherwise not valid XML ({error}).") from error
    except (ValueError, LookupError) as error:
        raise LabelError(f"has an encoding that cannot be read ({error}). Save it as UTF-8.") from error
    level = [root]
    for _ in range(MAX_XML_DEPTH):
        if not (level := [child for element in level for child in element]):
            break
    else:
        raise LabelError(f"is nested deeper than the limit of {MAX_XML_DEPTH} elements.")
    if tag_of(root) != root_tag:
        raise LabelError(f"starts with <{tag_of(root)}>, and {format}'s files start with <{root_tag}>.")
    return root


def tag_of(element: Element) -> str:
    """An element's tag in lower case, without a namespace."""
    return _plain(element.tag)


@lru_cache(256)
def _plain(tag: str) -> str:
    return tag.rpartition("}")[2].lower()
