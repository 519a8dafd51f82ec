#!/usr/bin/env python3
"""Writes the library as ophist.hpp and ophist.cpp, and the catalog as ophist_catalog.cpp."""

import argparse
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = ("base", "proto", "message", "ops", "query", "rules", "history", "model")
BANNER = "// Generated from the ophist sources by tools/amalgamate.py. Apache-2.0.\n"
INCLUDE = re.compile(r'^#include "(.+?)".*\n', re.MULTILINE)


class Expander:
    """Puts the project's headers in place of their #include lines, each only once."""

    def __init__(self, directories: list[Path], done: set[Path]) -> None:
        self.directories = directories
        self.done = set(done)

    def expand(self, path: Path) -> str:
        if path in self.done:
            return ""
        self.done.add(path)
        text = path.read_text(encoding="utf-8").replace("#pragma once\n", "")
        return INCLUDE.sub(lambda match: self.expand(self.find(match[1])), text)

    def find(self, name: str) -> Path:
        return next(folder / name for folder in self.directories if (folder / name).exists())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the directory to write into")
    parser.add_argument("--catalog-block", type=Path, help="catalog_block.inc, from a build")
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    directories = [ROOT / "include", ROOT / "src"]

    public = Expander(directories, set())
    headers = [ROOT / "include/ophist" / name for name in ("ophist.hpp", "catalog.hpp")]
    header = BANNER + "#pragma once\n" + "".join(map(public.expand, headers))
    (options.output / "ophist.hpp").write_text(header, encoding="utf-8")

    def write_source(name: str, sources: list[Path]) -> None:
        body = "".join(map(Expander(directories, public.done).expand, sources))
        text = BANNER + '#include "ophist.hpp"\n' + body
        (options.output / name).write_text(text, encoding="utf-8")

    sources = [path for layer in LAYERS for path in sorted((ROOT / "src" / layer).rglob("*.cpp"))]
    # Last, so that no header is first expanded inside their #if, nor other code meets their macros.
    write_source("ophist.cpp", sorted(sources, key=lambda path: path.name.startswith("platform_")))
    if options.catalog_block:
        directories.append(options.catalog_block.parent)
        write_source("ophist_catalog.cpp", [ROOT / "src/catalog/catalog.cpp"])


if __name__ == "__main__":
    main()
