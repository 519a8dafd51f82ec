#!/usr/bin/env python3
"""Runs the examples of the README and the manual, so that they cannot go stale.

In a `console` block, each `$ ` line is run and must print the lines under it, where a last line of
`...` stands for any more. A `cpp` block is a program, and must print the `text` block after it.
Each page runs in a directory of its own that has a copy of the fixtures.

usage: check_docs.py SOURCE_ROOT COMMAND COMPILER... -- LIBRARY...
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ROOT = Path(sys.argv[1]).resolve()
COMMAND = Path(sys.argv[2]).resolve()
COMPILER = sys.argv[3:sys.argv.index("--")]
LIBRARIES = [os.path.abspath(path) for path in sys.argv[sys.argv.index("--") + 1:]]


def run(words: list[str], directory: Path) -> str:
    path = f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(words, cwd=directory, env={**os.environ, "PATH": path}, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False).stdout


def examples(page: Path, directory: Path) -> Iterator[tuple[str, str, str]]:
    """What each example is, what the page says that it prints, and what it does print."""
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    for index, (language, body) in enumerate(blocks):
        if language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                line, expected = step.split("\n", 1)
                yield line, expected, run(["sh", "-c", line], directory)
        elif language == "cpp":
            (directory / "example.cpp").write_text(body, encoding="utf-8")
            errors = run([*COMPILER, "-std=c++17", "-Wall", "-Wextra", f"-I{ROOT / 'include'}",
                          "example.cpp", *LIBRARIES, "-o", "example"], directory)
            yield body, blocks[index + 1][1], errors or run(["./example"], directory)


def undocumented() -> list[str]:
    """The rule ids and options that the manual leaves out."""
    rules = re.findall(r'\{"([a-z-]+)",', (ROOT / "src/rules/rule.cpp").read_text())
    options = re.findall(r'\{"(--[a-z-]+)",', (ROOT / "src/cli/options.hpp").read_text())
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    return [name for name in rules + options if f"`{name}" not in manual]


def main() -> int:
    count = 0
    failures = [f"the manual does not have {name}" for name in undocumented()]
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        with tempfile.TemporaryDirectory() as directory:
            shutil.copytree(ROOT / "fixtures", Path(directory) / "fixtures")
            for what, expected, printed in examples(page, Path(directory)):
                count += 1
                front = expected.removesuffix("...\n")
                if printed != expected and not (front != expected and printed.startswith(front)):
                    failures.append(f"{page.name}: {what}\n--- shown\n{expected}--- got\n{printed}")
    print(*failures, f"{count} examples, {len(failures)} wrong", sep="\n")
    return 1 if failures or count == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
