"""The trials of windows whose attrs are malformed, though the op's definition allows them."""

from __future__ import annotations

from typing import Iterator, Sequence

from graphs import Const, Fed, Step
from windows import DEPTH, Variants, Window, pools_of, with_gradients

LISTS = "strides", "dilations", "rates", "ksize", "ksizes"


def convolutions_and_pools(window: Window) -> Iterator[Step]:
    filters = [2] * window.axes + [DEPTH, DEPTH]
    op, suffix = ("Conv2D", "") if window.axes == 2 else ("Conv3D", "V2")
    steps = list(with_gradients(op, suffix, window, filters))
    steps.append(Step("Conv", {**steps[0].attrs, "data_format": "CHANNELS_LAST"}, steps[0].inputs))
    if window.axes == 2:
        steps += with_gradients("DepthwiseConv2dNative", "", window, [2, 2, DEPTH, 1])
    for step in steps:
        yield step._replace(attrs={**step.attrs, "dilations": window.lay_out(1, 1, 1)})
    yield from pools_of(window, window.lay_out(1, 2, 1), Fed(window.result()))


def rarer_windows() -> Iterator[Step]:
    window = Window()
    image, result, ones = Fed(window.image()), Fed(window.result()), [1] * 4
    plain: dict[str, object] = {"T": "DT_T", "padding": "VALID", "strides": ones}
    pooled: dict[str, object] = {**plain, "ksize": [1, 2, 2, 1]}
    indexed: dict[str, object] = {**pooled, "Targmax": "DT_INT64", "include_batch_in_index": True}
    indices = Fed(result.shape, "DT_INT64")
    yield Step("MaxPoolWithArgmax", indexed, [image])
    yield Step("MaxPoolGradWithArgmax", indexed, [image, result, indices])
    operands = [image, Fed([2, 2, DEPTH])]
    yield Step("Dilation2D", {**plain, "rates": ones}, operands)
    for op in "Dilation2DBackpropInput", "Dilation2DBackpropFilter":
        # With SAME padding, the result has one shape whatever the rates are.
        yield Step(op, {**plain, "rates": ones, "padding": "SAME"}, [*operands, image])
    yield Step("ExtractImagePatches", {**plain, "ksizes": [1, 2, 2, 1], "rates": ones}, [image])
    volume: dict[str, object] = {**plain, "strides": [1] * 5, "ksizes": [1, 2, 2, 2, 1]}
    yield Step("ExtractVolumePatches", volume, [Fed(Window(3).image())])
    padded = [Fed([4, 2], "DT_INT32"), Fed([2, 2, DEPTH, DEPTH])]
    yield Step("FusedPadConv2D", {**plain, "mode": "REFLECT"}, [image, *padded])
    resized = [image, Const([4, 4]), *padded]
    yield Step("FusedResizeAndPadConv2D", {**plain, "mode": "REFLECT"}, resized)
    levels, span = Fed(image.shape, "DT_QUINT8"), [Const(0, "DT_FLOAT"), Const(1, "DT_FLOAT")]
    for op in "QuantizedAvgPool", "QuantizedMaxPool":
        yield Step(op, {**pooled, "T": "DT_QUINT8"}, [levels, *span])
    attrs: dict[str, object] = {"Tinput": "DT_QUINT8", "Tfilter": "DT_QUINT8", "padding": "VALID"}
    attrs.update(strides=ones, dilations=ones)
    filters = Fed([2, 2, DEPTH, DEPTH], "DT_QUINT8")
    yield Step("QuantizedConv2D", attrs, [levels, filters, *span, *span])


def spoilt(good: Sequence[int]) -> dict[str, list[int]]:
    """A list with an item for each axis of an image with channels last, wrong in each way."""
    batch, *sides, depth = good
    return {
        "empty": [],
        "short": [batch, *sides[1:], depth],
        "long": [batch, *sides, depth, 1],
        "zero": [batch, *[0] * len(sides), depth],
        "negative": [batch, *[-1] * len(sides), depth],
        "batch": [2, *sides, depth],
        "depth": [batch, *sides, 2],
        "zero_batch": [0, *sides, depth],
        "zero_depth": [batch, *sides, 0],
    }


def spoilt_lists(step: Step) -> Iterator[tuple[str, Step]]:
    yield "sound", step
    for name in LISTS:
        good = step.attrs.get(name)
        for fault, bad in spoilt(good).items() if isinstance(good, list) else ():
            yield f"{name}_{fault}", step._replace(attrs={**step.attrs, name: bad})
    if step.op in ("MaxPool", "MaxPoolWithArgmax", "QuantizedMaxPool"):
        across: dict[str, object] = {**step.attrs, "ksize": [1, 1, 1, 2]}
        for stride in 1, 2:
            attrs: dict[str, object] = {**across, "strides": [1, 1, 1, stride]}
            yield f"across_by_{stride}", step._replace(attrs=attrs)
    if "strides" not in step.attrs:  # The window and the strides are its last two inputs.
        *rest, size, strides = step.inputs
        for fault, bad in spoilt([1, 2, 2, 1]).items():
            yield f"ksize_{fault}", step._replace(inputs=[*rest, Const(bad), strides])
        for fault, bad in spoilt([1, 1, 1, 1]).items():
            yield f"strides_{fault}", step._replace(inputs=[*rest, size, Const(bad)])


def spoilt_paddings() -> Iterator[tuple[str, Step]]:
    for step in convolutions_and_pools(Window(padding="EXPLICIT")):
        for fault, bad in (
            ("empty", []),
            ("short", [0, 0, 1, 1, 1, 1]),
            ("long", [0, 0, 1, 1, 1, 1, 0, 0, 0, 0]),
            ("negative", [0, 0, -1, 3, 1, 1, 0, 0]),
            ("batch", [0, 1, 1, 1, 1, 1, 0, 0]),
            ("depth", [0, 0, 1, 1, 1, 1, 0, 1]),
        ):
            yield f"paddings_{fault}", step._replace(attrs={**step.attrs, "explicit_paddings": bad})
        yield "paddings_unasked", step._replace(
            attrs={**step.attrs, "padding": "VALID"},
            inputs=next(each.inputs for each in convolutions_and_pools(Window())
                        if each.op == step.op),
        )


def malformed_windows() -> Variants:
    for axes in 2, 3:
        steps = [*convolutions_and_pools(Window(axes)), *(rarer_windows() if axes == 2 else ())]
        for step in steps:
            for label, changed in spoilt_lists(step):
                yield f"malformed_{axes}d_{label}", [changed]
    for label, changed in spoilt_paddings():
        yield f"malformed_{label}", [changed]
