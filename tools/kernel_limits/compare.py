#!/usr/bin/env python3
"""Holds `ophist check` to what measure.py printed. Exits 1 if any `yes` or `no` is wrong."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from trials import all_trials


def minor_release(label: str) -> str:
    return ".".join(label.split(".")[:2])


def verdicts(ophist: str, graph: str) -> dict[str, str]:
    """What `runs` is in each release."""
    command = [ophist, "check", "-", "--json"]
    output = subprocess.run(command, input=graph.encode(), stdout=subprocess.PIPE, check=False)
    releases = json.loads(output.stdout)["releases"]
    return {minor_release(label): release["runs"] for label, release in releases.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ophist")
    parser.add_argument("measured", type=Path)
    options = parser.parse_args()

    measured: dict[str, dict[str, str]] = defaultdict(dict)
    for line in options.measured.read_text(encoding="utf-8").splitlines():
        name, release, outcome, _ = line.split("\t")
        measured[name][minor_release(release)] = "yes" if outcome == "runs" else "no"

    counts: Counter[str] = Counter()
    for trial in all_trials():
        said = verdicts(options.ophist, trial.graph()) if trial.name in measured else {}
        for release, truth in measured[trial.name].items():
            kind = {truth: "right", "unknown": "unknown"}.get(said[release], "wrong")
            counts[kind] += 1
            if kind == "wrong":
                print(f"{trial.name} in {release}: check says {said[release]}")
    print(", ".join(f"{counts[kind]} {kind}" for kind in ("right", "unknown", "wrong")))
    return 1 if counts["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
