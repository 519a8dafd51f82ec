"""The trials of ops that slide a window over an image: convolutions and pooling."""

from __future__ import annotations

from typing import Iterator, NamedTuple, Sequence

from graphs import Const, Fed, Step

Variants = Iterator["tuple[str, Sequence[Step]]"]

SIDE = 6
DEPTH = 4


class Window(NamedTuple):
    """One way to slide a window of side 2 over a batch of two images."""

    axes: int = 2
    channels_first: bool = False
    padding: str = "VALID"
    stride: int = 1
    dilation: int = 1
    groups: int = 1

    def lay_out(self, batch: int, side: int, depth: int) -> list[int]:
        sides = [side] * self.axes
        return [batch, depth, *sides] if self.channels_first else [batch, *sides, depth]

    def image(self) -> list[int]:
        return self.lay_out(2, SIDE, DEPTH)

    def result(self) -> list[int]:
        reach = {"SAME": 0, "VALID": self.dilation, "EXPLICIT": self.dilation - 2}[self.padding]
        return self.lay_out(2, (SIDE - reach - 1) // self.stride + 1, DEPTH)

    def attrs(self) -> dict[str, object]:
        sides = "DHW"[-self.axes:]
        attrs: dict[str, object] = {
            "T": "DT_T",
            "data_format": f"NC{sides}" if self.channels_first else f"N{sides}C",
            "padding": self.padding,
            "strides": self.lay_out(1, self.stride, 1),
        }
        if self.padding == "EXPLICIT":
            attrs["explicit_paddings"] = [n for n in self.lay_out(0, 1, 0) for _ in range(2)]
        if self.dilation != 1:
            attrs["dilations"] = self.lay_out(1, self.dilation, 1)
        return attrs


def windows(axes: int) -> dict[str, Window]:
    return {
        "plain": Window(axes),
        "same": Window(axes, padding="SAME"),
        "explicit": Window(axes, padding="EXPLICIT"),
        "strided": Window(axes, stride=2),
        "channels_first": Window(axes, channels_first=True),
    }


def convolution_windows(axes: int) -> dict[str, Window]:
    return {
        **windows(axes),
        "dilated": Window(axes, dilation=2),
        "dilated_same": Window(axes, dilation=2, padding="SAME"),
        "dilated_strided": Window(axes, dilation=2, stride=2),
        "dilated_explicit": Window(axes, dilation=2, padding="EXPLICIT"),
        "grouped": Window(axes, groups=2),
        "grouped_singly": Window(axes, groups=DEPTH),
        "grouped_dilated": Window(axes, groups=2, dilation=2),
        "grouped_explicit": Window(axes, groups=2, padding="EXPLICIT"),
        "grouped_channels_first": Window(axes, groups=2, channels_first=True),
    }


def with_gradients(op: str, suffix: str, window: Window, filters: list[int]) -> Iterator[Step]:
    attrs, image, result = window.attrs(), window.image(), Fed(window.result())
    yield Step(op, attrs, [Fed(image), Fed(filters)])
    yield Step(f"{op}BackpropInput{suffix}", attrs, [Const(image), Fed(filters), result])
    yield Step(f"{op}BackpropFilter{suffix}", attrs, [Fed(image), Const(filters), result])


def fusions(window: Window) -> dict[str, list[Step]]:
    """What Grappler may fuse with the convolution before it, into an op with limits of its own."""
    layout: dict[str, object] = {"T": "DT_T", "data_format": window.attrs()["data_format"]}
    bias = Step("BiasAdd", layout, [Fed([DEPTH])])
    statistics = [Fed([DEPTH], "DT_FLOAT")] * 4
    norm = Step("FusedBatchNormV3", {**layout, "U": "DT_FLOAT", "is_training": False}, statistics)
    relu = Step("Relu", {"T": "DT_T"}, [])
    return {
        "bias": [bias],
        "bias_relu": [bias, relu],
        "identity_bias": [Step("Identity", {"T": "DT_T"}, []), bias],
        "zero_bias": [bias._replace(inputs=[Const([0] * DEPTH, "DT_FLOAT")])],
        "relu_bias": [relu, bias],
        "add": [Step("AddV2", {"T": "DT_T"}, [Fed([DEPTH])])],
        "norm": [norm],
        "training_norm": [norm._replace(attrs={**norm.attrs, "is_training": True})],
    }


def convolutions() -> Variants:
    for axes, op, suffix in (2, "Conv2D", ""), (3, "Conv3D", "V2"):
        for label, window in convolution_windows(axes).items():
            filters = [2] * axes + [DEPTH // window.groups, DEPTH]
            forward, *gradients = with_gradients(op, suffix, window, filters)
            for step in (forward, *gradients):
                yield label, [step]
            layout = "CHANNELS_FIRST" if window.channels_first else "CHANNELS_LAST"
            attrs = {**forward.attrs, "data_format": layout, "groups": window.groups}
            yield f"{label}_{axes}d", [Step("Conv", attrs, forward.inputs)]
            if axes == 2 and label in ("plain", "grouped"):
                for name, steps in fusions(window).items():
                    yield f"{label}_then_{name}", [forward, *steps]
    for label, window in convolution_windows(2).items():
        if window.groups == 1:
            for step in with_gradients("DepthwiseConv2dNative", "", window, [2, 2, DEPTH, 1]):
                yield label, [step]
    uneven = dict(Window().attrs(), strides=[1, 2, 1, 1])
    for op in "Conv2D", "DepthwiseConv2dNative":
        yield "uneven_strides", [Step(op, uneven, [Fed(Window().image()), Fed([2, 2, DEPTH, 1])])]


def pools_of(window: Window, size: list[int], result: Fed) -> Iterator[Step]:
    attrs = dict(window.attrs(), ksize=size)
    image = Fed(window.image())
    suffix = "3D" if window.axes == 3 else ""
    both = dict(attrs, TInput="DT_T") if suffix else attrs
    yield Step(f"AvgPool{suffix}", attrs, [image])
    yield Step(f"AvgPool{suffix}Grad", attrs, [Const(image.shape), result])
    yield Step(f"MaxPool{suffix}", attrs, [image])
    yield Step(f"MaxPool{suffix}Grad", both, [image, result, result])
    if window.padding == "EXPLICIT":
        return  # The rest have no `explicit_paddings`.
    yield Step(f"MaxPool{suffix}GradGrad", attrs, [image, result, image])
    if not suffix:
        rest = {name: attrs[name] for name in ("T", "data_format", "padding")}
        sizes = [Const(size), Const(window.lay_out(1, window.stride, 1))]
        yield Step("MaxPoolV2", rest, [image, *sizes])
        yield Step("MaxPoolGradV2", rest, [image, result, result, *sizes])
        yield Step("MaxPoolGradGradV2", rest, [image, result, image, *sizes])


def pools() -> Variants:
    for axes in 2, 3:
        for label, window in windows(axes).items():
            for step in pools_of(window, window.lay_out(1, 2, 1), Fed(window.result())):
                yield label, [step]
        window = Window(axes)
        for label, size, result in (
            ("across_depth", window.lay_out(1, 1, 2), window.lay_out(2, SIDE, DEPTH // 2)),
            ("across_batch", window.lay_out(2, 1, 1), window.lay_out(1, SIDE, DEPTH)),
        ):
            for step in pools_of(window, size, Fed(result)):
                if "strides" in step.attrs:
                    yield label, [step._replace(attrs={**step.attrs, "strides": size})]
                else:
                    yield label, [step._replace(inputs=[*step.inputs[:-1], Const(size)])]
    for label, index in ("plain", "DT_INT64"), ("int32_indices", "DT_INT32"):
        attrs: dict[str, object] = {"T": "DT_T", "Targmax": index, "padding": "VALID"}
        attrs.update(ksize=[1, 2, 2, 1], strides=[1, 1, 1, 1])
        yield label, [Step("MaxPoolWithArgmax", attrs, [Fed(Window().image())])]
