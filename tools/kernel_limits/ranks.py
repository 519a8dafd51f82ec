"""Trials at the highest rank that a kernel takes, and just above it."""

from __future__ import annotations

from graphs import Const, Fed, Step
from windows import Variants

FLOAT: dict[str, object] = {"T": "DT_FLOAT"}
BROADCASTING = {
    "DT_FLOAT": """Add AddV2 Sub Mul MulNoNan Div RealDiv DivNoNan FloorDiv FloorMod Mod
    TruncateMod Maximum Minimum Pow SquaredDifference Atan2 Xdivy Xlogy Xlog1py Igamma Igammac
    IgammaGradA Zeta Polygamma NextAfter Complex Equal NotEqual Less LessEqual Greater
    GreaterEqual""",
    "DT_INT32": "BitwiseAnd BitwiseOr BitwiseXor LeftShift RightShift",
    "DT_BOOL": "LogicalAnd LogicalOr",
}


def alternating(rank: int) -> tuple[list[int], list[int]]:
    """Two shapes that broadcast, in which no two adjacent dimensions can be merged."""
    sizes = [2, 1] * rank
    return sizes[:rank], sizes[1:rank + 1]


def broadcasts() -> Variants:
    for rank in 5, 6:
        for dtype, ops in BROADCASTING.items():
            attrs: dict[str, object] = {} if dtype == "DT_BOOL" else {"T": dtype}
            for op in ops.split():
                yield f"rank{rank}", [Step(op, attrs, [Fed(x, dtype) for x in alternating(rank)])]
    for label, shapes in {
        "merged": ([2, 2, 1, 2, 1, 2], [1, 1, 2, 1, 2, 1]),
        "ones": ([2, 1, 1, 2, 2, 1, 2], [1, 2, 1, 1, 1, 2, 1]),
        "ones_within": ([2, 1, 2, 1, 2, 1, 2], [1, 1, 1, 2, 1, 2, 1]),
        "shorter": ([2, 1, 2, 1, 2, 1], [2, 1, 2, 1, 2]),
        "shared": ([2] * 6, [2, 1] * 3),
        "empty": ([0, 1, 2, 1, 2, 1], [1, 2] * 3),
    }.items():
        yield f"rank_{label}", [Step("Mul", FLOAT, [Fed(x, "DT_FLOAT") for x in shapes])]


def high_ranks() -> Variants:
    yield from broadcasts()
    indexed: dict[str, object] = {**FLOAT, "Index": "DT_INT32"}
    for rank in range(5, 10):
        label = f"rank{rank}"
        x = Fed([2] * rank, "DT_FLOAT")
        zeros, ones, twos = (Const([n] * rank) for n in range(3))
        yield label, [Step("Slice", indexed, [x, ones, ones])]
        yield f"{label}_whole", [Step("Slice", indexed, [x, zeros, twos])]
        yield label, [Step("StridedSlice", indexed, [x, zeros, twos, twos])]
        yield f"{label}_whole", [Step("StridedSlice", indexed, [x, zeros, twos, ones])]
        for layout in "NHWC", "NCHW":
            attrs: dict[str, object] = {**FLOAT, "data_format": layout}
            yield f"{label}_{layout}", [Step("BiasAdd", attrs, [x, Fed([2], "DT_FLOAT")])]
        yield label, [Step("BiasAddV1", FLOAT, [x, Fed([2], "DT_FLOAT")])]
        yield label, [Step("Tile", FLOAT, [x, twos])]
        yield label, [Step("ReverseV2", FLOAT, [x, Const([0])])]
        yield label, [Step("ArgMax", FLOAT, [x, Const(1)])]
        a, b = alternating(rank)
        yield label, [Step("BroadcastTo", FLOAT, [Fed(a, "DT_FLOAT"), twos])]
        yield label, [Step("SelectV2", FLOAT, [Fed(a, "DT_BOOL"), x, Fed(b, "DT_FLOAT")])]
