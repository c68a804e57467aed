"""Download PASCAL VOC or KITTI from its publisher, check it and unpack it."""

import argparse
from pathlib import Path
from typing import Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=("voc", "kitti"))
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: data/voc or data/kitti")
    parser.add_argument("--dry-run", action="store_true", help="only show the terms and the files")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo.data.publishers import PUBLISHED, download

    published, out = PUBLISHED[args.name], args.out or Path("data", args.name)
    print(published.terms, end="\n\n")
    for archive in published.archives:
        print(f"{archive.size / 1e6:10,.1f} MB  {archive.url}", flush=True)
    if not args.dry_run:
        download(published, out)
        print(f"\nReady for --data {out}. The files in {out / 'archives'} may be deleted.")
    return {
        "out": str(out),
        "terms": published.terms,
        "urls": [archive.url for archive in published.archives],
    }
