"""Download PASCAL VOC or KITTI from its publisher, check it and unpack it."""

import argparse
from pathlib import Path
from typing import Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=("voc", "kitti"))
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: data/voc or data/kitti")
    parser.add_argument("--dry-run", action="store_true", help="only show the terms and the files")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from mao_yolo import api

    result = api.download(args.name, out=args.out, dry_run=True)
    print(result.terms, end="\n\n")
    for archive in result.archives:
        print(f"{archive.size_bytes / 1e6:10,.1f} MB  {archive.url}", flush=True)
    if not args.dry_run:
        result = api.download(args.name, out=args.out)
        print(f"\nReady for --data {result.out}. The files in {result.out / 'archives'} may be deleted.")
    return result.to_json()
