#!/usr/bin/env python3
"""Fixes every SavedModel of a zoo for real releases, runs the copies, and prints a table.

usage: try_zoo.py OPHIST ZOO RUNNER RELEASE=PYTHON...

ZOO holds a directory for each model, and `expected.json`. Each PYTHON has that RELEASE.
`PYTHON RUNNER LOADER expected.json MODEL...` must print a line for each model: its name, the
release, the loader, `runs` or something else, and a message, with tabs between. This exits with 1
if a copy fails under `serving` or `c-api` although `fix` said that it runs, or if any differs.
"""
import json
import pathlib
import subprocess
import sys
import tempfile
from typing import Dict, List

LOADERS = ["serving", "c-api", "python"]


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True).stdout


def fix_all(ophist: str, models: List[pathlib.Path], release: str,
            folder: pathlib.Path) -> Dict[str, str]:
    """For each model that got a copy, what `fix` says of whether it runs."""
    promised = {}
    for model in models:
        answer = json.loads(output_of(ophist, "fix", model, "--at", release, "--drop-unused",
                                      "-o", folder / model.name, "--json"))
        if answer["file"] is not None:
            promised[model.name] = answer["runs"]
    refused = [model.name for model in models if model.name not in promised]
    print(f"{release}: refused", *refused, file=sys.stderr)
    return promised


def main(ophist: str, zoo: str, runner: str, *releases: str) -> int:
    models = sorted(path for path in pathlib.Path(zoo).iterdir() if path.is_dir())
    broken = 0
    print("| Release | Models | Copies |", " | ".join(LOADERS), "|\n|---|---|---|---|---|---|")
    for release, python in (each.split("=", 1) for each in releases):
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            promised = fix_all(ophist, models, release, folder)
            counts = []
            for loader in LOADERS:
                lines = output_of(python, runner, loader, pathlib.Path(zoo) / "expected.json",
                                  *(folder / model for model in promised)).splitlines()
                rows = [line.split("\t") for line in lines]
                broken += len(rows) != len(promised)
                counts.append(sum(row[3] == "runs" for row in rows))
                for row in rows:
                    if row[3] != "runs":
                        print(*row, file=sys.stderr)
                        is_promised = loader != "python" and promised[row[0]] == "yes"
                        broken += is_promised or row[3] == "differs"
        print("|", " | ".join(map(str, [release, len(models), len(promised), *counts])), "|",
              flush=True)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 4 else __doc__)
