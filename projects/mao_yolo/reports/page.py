"""A report as one HTML page that needs no other file and runs no script."""

import base64
import mimetypes
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from mao_yolo.reports.table_files import Table


def _data_url(path: Path) -> str:
    return f"data:{mimetypes.guess_type(path)[0]};base64,{base64.b64encode(path.read_bytes()).decode()}"


def page(
    title: str,
    remarks: Sequence[str],
    tables: Sequence[Table],
    pictures: Mapping[str, Sequence[Path]],
    facts: Mapping[str, str],
) -> str:
    """`pictures` are files under their headings."""
    loader = PackageLoader(__package__, "")
    template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template(
        "page.html"
    )
    embedded = {heading: [_data_url(file) for file in files] for heading, files in pictures.items() if files}
    return template.render(title=title, remarks=remarks, tables=tables, pictures=embedded, facts=facts)
