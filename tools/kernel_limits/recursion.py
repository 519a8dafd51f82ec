"""The trials of functions that call themselves.

`Outer(x)` calls `Inner(x)`, which calls `Outer(x + 1)`. Where the first call has a condition, that
is `x < 3`, so the recursion ends.
"""

from __future__ import annotations

from typing import Iterator, Mapping, Sequence

from graphs import Fed, Step, Text, Trial, attr_text

FLOAT: dict[str, object] = {"T": "DT_FLOAT"}
SIGNATURE: dict[str, object] = {"Tin": ["DT_FLOAT"], "Tout": ["DT_FLOAT"]}
NO_INLINING = 'attr { key: "_noinline" value { b: true } }'


def node(name: str, op: str, inputs: Sequence[str], attrs: Mapping[str, object]) -> str:
    fields = [f'name: "{name}" op: "{op}"', *(f'input: "{source}"' for source in inputs)]
    fields += (f'attr {{ key: "{key}" value {{ {attr_text(attrs[key])} }} }}' for key in attrs)
    return f"node_def {{ {' '.join(fields)} }}\n"


def function(name: str, nodes: str, result: str, more: str = "", dtype: str = "DT_FLOAT") -> str:
    args = f'input_arg {{ name: "x" type: DT_FLOAT }} output_arg {{ name: "output" type: {dtype} }}'
    ret = f'ret {{ key: "output" value: "{result}" }}'
    return f'function {{ signature {{ name: "{name}" {args} }} {nodes} {ret} {more} }}\n'


def func(name: str) -> Text:
    return Text(f'func {{ name: "{name}" }}')


def number(name: str, value: int) -> str:
    tensor = Text(f"tensor {{ dtype: DT_FLOAT tensor_shape {{}} float_val: {value} }}")
    return node(name, "Const", [], {"dtype": "DT_FLOAT", "value": tensor})


def call(name: str, how: str, callee: str, operand: str) -> str:
    if how == "direct":
        return node(name, callee, [operand], {})
    return node(name, "PartitionedCall", [operand], {**SIGNATURE, "f": func(callee)})


IS_SMALL = number("three", 3) + node("small", "Less", ["x", "three:output:0"], FLOAT)


def outer_bodies() -> Iterator[tuple[str, str]]:
    """Each has its result in the node `y`."""
    for how in "direct", "partitioned":
        yield how, call("y", how, "Inner", "x")
        yield f"unread_{how}", call("unread", how, "Inner", "x") + call("y", how, "Same", "x")
        yield f"switch_{how}", (
            IS_SMALL
            + node("switch", "Switch", ["x", "small:z:0"], FLOAT)
            + call("deeper", how, "Inner", "switch:output_true:0")
            + node("y", "Merge", ["switch:output_false:0", "deeper:output:0"], {**FLOAT, "N": 2})
        )
    for suffix, is_lowered in ("", False), ("_lowered", True):
        lowering: dict[str, object] = {"_lower_using_switch_merge": is_lowered}
        attrs: dict[str, object] = {**SIGNATURE, **lowering, "Tcond": "DT_BOOL"}
        attrs.update(then_branch=func("Inner"), else_branch=func("Same"))
        yield f"if{suffix}", IS_SMALL + node("y", "If", ["small:z:0", "x"], attrs)
        index = node("index", "Cast", ["small:z:0"], {"SrcT": "DT_BOOL", "DstT": "DT_INT32"})
        attrs = {**SIGNATURE, **lowering, "branches": [func("Same"), func("Inner")]}
        yield f"case{suffix}", IS_SMALL + index + node("y", "Case", ["index:y:0", "x"], attrs)
        attrs = {"T": ["DT_FLOAT"], **lowering, "cond": func("IsSmall"), "body": func("Inner")}
        yield f"while{suffix}", node("y", "While", ["x"], attrs)


def recursions() -> Iterator[Trial]:
    helpers = function("Same", node("y", "Identity", ["x"], FLOAT), "y:output:0")
    helpers += function("IsSmall", IS_SMALL, "small:z:0", dtype="DT_BOOL")
    increment = number("one", 1) + node("next", "Add", ["x", "one:output:0"], FLOAT)
    start = Step("PartitionedCall", {**SIGNATURE, "f": func("Outer")}, [Fed([], "DT_FLOAT")])
    for label, body in outer_bodies():
        for back in "direct", "partitioned":
            inner = increment + call("y", back, "Outer", "next:z:0")
            for suffix, attr in ("", ""), ("_noinline", NO_INLINING):
                library = helpers + function("Outer", body, "y:output:0", attr)
                library += function("Inner", inner, "y:output:0")
                yield Trial(f"recursion_{label}_then_{back}{suffix}", "DT_FLOAT", [start], library)
