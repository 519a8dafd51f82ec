"""A trial of one kernel, as a text GraphDef that any release can parse.

In attrs and dtypes, `DT_T` stands for the dtype of the trial.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Mapping, NamedTuple, Sequence


@dataclass
class Text:
    """An attr's value, written out in text format."""

    text: str


def attr_text(value: object) -> str:
    if isinstance(value, Text):
        return value.text
    if isinstance(value, bool):
        return f"b: {str(value).lower()}"
    if isinstance(value, str):
        return f"type: {value}" if value.startswith("DT_") else f's: "{value}"'
    if isinstance(value, list):
        return f"list {{ {' '.join(map(attr_text, value))} }}"
    return f"i: {value}"


def shape_text(shape: Sequence[int]) -> str:
    dims = " ".join(f"dim {{ size: {size} }}" for size in shape)
    return f"shape {{ {dims} }}"


def node(name: str, op: str, inputs: Sequence[str], attrs: Mapping[str, object]) -> str:
    # Without a device, 1.14 would hand a node that has no kernel to XLA.
    fields = [f'name: "{name}" op: "{op}" device: "/device:CPU:0"']
    fields += (f'input: "{source}"' for source in inputs)
    fields += (f'attr {{ key: "{key}" value {{ {attr_text(attrs[key])} }} }}' for key in attrs)
    return f"node {{ {' '.join(fields)} }}\n"


class Input(ABC):
    @abstractmethod
    def nodes(self, name: str) -> str:
        """The node `name` that gives it, and any that this needs."""


@dataclass
class Fed(Input):
    """Zeros that are fed, so that constant folding cannot remove the node under trial."""

    shape: Sequence[int]
    dtype: str = "DT_T"

    def nodes(self, name: str) -> str:
        attrs = {"dtype": self.dtype, "shape": Text(shape_text(self.shape))}
        return node(name, "Placeholder", [], attrs)


@dataclass
class Const(Input):
    """A scalar or a vector of whole numbers."""

    value: int | Sequence[int]
    dtype: str = "DT_INT32"

    def nodes(self, name: str) -> str:
        items = [self.value] if isinstance(self.value, int) else self.value
        shape = shape_text([] if isinstance(self.value, int) else [len(items)])
        field = {"DT_INT32": "int_val", "DT_INT64": "int64_val", "DT_FLOAT": "float_val"}
        values = " ".join(f"{field[self.dtype]}: {item}" for item in items)
        tensor = Text(f"tensor {{ dtype: {self.dtype} tensor_{shape} {values} }}")
        return node(name, "Const", [], {"dtype": self.dtype, "value": tensor})


class GeneratorState(Input):
    """The handle of a variable that holds the state of a Philox generator."""

    def nodes(self, name: str) -> str:
        dtype = {"dtype": "DT_INT64"}
        variable = {**dtype, "shape": Text(shape_text([3])), "shared_name": name}
        return (
            node(f"{name}_handle", "VarHandleOp", [], variable)
            + Const([1, 2, 3], "DT_INT64").nodes(f"{name}_start")
            + node(f"{name}_set", "AssignVariableOp", [f"{name}_handle", f"{name}_start"], dtype)
            + node(name, "Identity", [f"{name}_handle", f"^{name}_set"], {"T": "DT_RESOURCE"})
        )


class Step(NamedTuple):
    op: str
    attrs: Mapping[str, object]
    inputs: Sequence[Input]


class Trial(NamedTuple):
    """Each step after the first takes the output of the one before as its first input."""

    label: str
    dtype: str
    steps: Sequence[Step]
    functions: str = ""

    @property
    def op(self) -> str:
        return self.steps[0].op

    @property
    def name(self) -> str:
        return f"{self.op}.{self.label}.{self.dtype}"

    @property
    def last_node(self) -> str:
        return f"step{len(self.steps) - 1}"

    def inputs_of(self, step: int) -> dict[str, Input]:
        return {f"in{step}_{i}": source for i, source in enumerate(self.steps[step].inputs)}

    def feeds(self) -> dict[str, Fed]:
        return {
            name: Fed(source.shape, source.dtype.replace("DT_T", self.dtype))
            for step in range(len(self.steps))
            for name, source in self.inputs_of(step).items()
            if isinstance(source, Fed)
        }

    def graph(self) -> str:
        # Grappler leaves a graph of under four nodes alone, and no real model is that small.
        nodes = [node(f"padding{i}", "NoOp", [], {}) for i in range(3)]
        for i, step in enumerate(self.steps):
            inputs = self.inputs_of(i)
            nodes += (source.nodes(name) for name, source in inputs.items())
            before = [f"step{i - 1}"] if i else []
            nodes.append(node(f"step{i}", step.op, [*before, *inputs], step.attrs))
        nodes.append(f"library {{ {self.functions} }}\n")
        return "".join(nodes).replace("DT_T", self.dtype) + "versions { producer: 27 }\n"
