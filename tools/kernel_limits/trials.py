"""Every trial: the common neural-network ops, with each dtype and each option."""

from __future__ import annotations

from typing import Iterator

from graphs import Const, Fed, GeneratorState, Step, Text, Trial
from malformed import malformed_windows
from ranks import high_ranks
from recursion import recursions
from windows import Variants, convolutions, pools

DTYPES = [
    f"DT_{name}"
    for name in """FLOAT DOUBLE HALF BFLOAT16 INT8 INT16 INT32 INT64 UINT8 UINT16 UINT32 UINT64
    COMPLEX64 COMPLEX128 BOOL STRING QINT8 QINT16 QINT32 QUINT8 QUINT16 FLOAT8_E5M2 FLOAT8_E4M3FN
    INT4 UINT4""".split()
]
T: dict[str, object] = {"T": "DT_T"}
IMAGE = Fed([2, 4, 4, 4])  # Its shape suits either layout.
MATRIX = Fed([2, 2])
SHAPE = Const([2, 2])

MODULE = "module { func.func public @main(%x: tensor<f32>) -> tensor<f32> {return %x: tensor<f32>}}"
# The same, from 2.14's stablehlo.serialize_portable_artifact() for its oldest target, 0.9.0.
SERIALIZED_MODULE = bytes.fromhex(
    "4d4cef5201537461626c65484c4f5f76302e392e300001150501030103050305070903351f0701170b13330b0b0b"
    "0b0b13071303090b0b0b0b03070f1707026d050b17010303030b071709190b170d1b0f1d050d050f051105130515"
    "170103151f17010387030123031d171d192901051103010301090431050110030703010503111105070303070301"
    "130504150301060301050100f91b0f0b1f13151d150515110f0b116275696c74696e0076686c6f006d6f64756c65"
    "0066756e635f76310072657475726e5f7631002d006172675f61747472730066756e6374696f6e5f747970650072"
    "65735f61747472730073796d5f6e616d650073796d5f7669736962696c697479006d61696e007075626c696300"
)


def normalizations() -> Variants:
    for layout in "NHWC", "NCHW", "NDHWC", "NCDHW":
        x = Fed([2] + [4] * (len(layout) - 1))
        for version in "", "V2", "V3":
            vector = Fed([4], "DT_FLOAT" if version else "DT_T")
            for label, training in (layout, False), (f"{layout}_training", True):
                attrs = {**T, "data_format": layout, "is_training": training}
                attrs.update({"U": "DT_FLOAT"} if version else {})
                moments = [Fed([0], vector.dtype) if training else vector] * 2
                inputs = [x, vector, vector, *moments]
                yield label, [Step(f"FusedBatchNorm{version}", attrs, inputs)]
                saved = [vector] * (4 if version == "V3" else 3)
                yield label, [Step(f"FusedBatchNormGrad{version}", attrs, [x, x, *saved])]
    for layout in "NHWC", "NCHW":
        attrs = {**T, "data_format": layout}
        for rank in 2, 3, 4, 5:
            x = Fed([4] * rank)
            yield f"{layout}_rank{rank}", [Step("BiasAdd", attrs, [x, Fed([4])])]
            yield f"{layout}_rank{rank}", [Step("BiasAddGrad", attrs, [x])]
        for op in "DepthToSpace", "SpaceToDepth":
            yield layout, [Step(op, {**attrs, "block_size": 2}, [IMAGE])]
    attrs = {"T": "DT_FLOAT", "data_format": "NCHW", "is_training": False}
    frozen = [Const([2] * 4, "DT_FLOAT")] * 4
    yield "NCHW_frozen", [Step("FusedBatchNorm", attrs, [Fed(IMAGE.shape, "DT_FLOAT"), *frozen])]
    yield "plain", [Step("LRN", T, [IMAGE])]
    yield "plain", [Step("LRNGrad", T, [IMAGE] * 3)]


def products() -> Variants:
    batch = Fed([2, 2, 2])
    yield "plain", [Step("MatMul", T, [MATRIX] * 2)]
    yield "transposed", [Step("MatMul", {**T, "transpose_a": True}, [MATRIX] * 2)]
    yield "then_bias", [Step("MatMul", T, [MATRIX] * 2), Step("BiasAdd", T, [Fed([2])])]
    each: dict[str, object] = {"Ta": "DT_T", "Tb": "DT_T", "Tout": "DT_T"}
    for op, attrs in ("BatchMatMul", T), ("BatchMatMulV2", T), ("BatchMatMulV3", each):
        yield "plain", [Step(op, attrs, [batch] * 2)]
        yield "adjoint", [Step(op, {**attrs, "adj_y": True}, [batch] * 2)]
    yield "broadcast", [Step("BatchMatMulV2", T, [batch, MATRIX])]
    for label, equation in ("plain", "bij,bjk->bik"), ("ellipsis", "...ij,...kj->...ik"):
        yield label, [Step("Einsum", {**T, "N": 2, "equation": equation}, [batch] * 2)]


def activations() -> Variants:
    for op in "Relu Relu6 LeakyRelu Elu Selu Softplus Softsign Sigmoid Tanh".split():
        yield "plain", [Step(op, T, [MATRIX])]
        yield "plain", [Step(f"{op}Grad", T, [MATRIX] * 2)]
    for op in "Erf", "Exp", "Rsqrt", "L2Loss", "Softmax", "LogSoftmax":
        yield "plain", [Step(op, T, [MATRIX])]
    for op in "Softmax", "LogSoftmax":
        yield "rank4", [Step(op, T, [IMAGE])]
    yield "plain", [Step("SoftmaxCrossEntropyWithLogits", T, [MATRIX] * 2)]
    yield "plain", [Step("SparseSoftmaxCrossEntropyWithLogits", T, [MATRIX, Fed([2], "DT_INT64")])]


def resizes() -> Variants:
    floats, size = Fed(IMAGE.shape, "DT_FLOAT"), Const([3, 3])
    for label in "plain", "align_corners", "half_pixel_centers", "align_corners+half_pixel_centers":
        attrs: dict[str, object] = {flag: True for flag in label.split("+") if flag != "plain"}
        attrs.update(T)
        for op in "ResizeBilinear", "ResizeBicubic", "ResizeNearestNeighbor", "ResizeArea":
            yield label, [Step(op, attrs, [IMAGE, size])]
        for op in "ResizeBilinearGrad", "ResizeBicubicGrad":
            yield label, [Step(op, attrs, [floats, IMAGE])]
        yield label, [Step("ResizeNearestNeighborGrad", attrs, [IMAGE, size])]
    for method in "bilinear", "nearest":
        boxes = [Fed([1, 4], "DT_FLOAT"), Const([0]), size]
        yield method, [Step("CropAndResize", {**T, "method": method}, [IMAGE, *boxes])]
    for mode in "CONSTANT", "REFLECT", "WRAP", "NEAREST":
        attrs = {"dtype": "DT_T", "interpolation": "BILINEAR", "fill_mode": mode}
        inputs = [IMAGE, Fed([1, 8], "DT_FLOAT"), size, Fed([], "DT_FLOAT")]
        yield mode, [Step("ImageProjectiveTransformV3", attrs, inputs)]


def random_numbers() -> Variants:
    shaped: dict[str, object] = {"dtype": "DT_T", "T": "DT_INT32"}
    for op in "RandomUniform", "RandomStandardNormal", "TruncatedNormal":
        yield "plain", [Step(op, shaped, [SHAPE])]
    for op in "StatelessRandomUniform", "StatelessRandomNormal", "StatelessTruncatedNormal":
        yield "plain", [Step(op, shaped, [SHAPE, Fed([2], "DT_INT64")])]
    yield "plain", [Step("Multinomial", T, [MATRIX, Const(2)])]
    for number in 1, 2, 3:
        label = f"algorithm{number}"
        keyed = [Fed([1], "DT_UINT64"), Fed([2], "DT_UINT64"), Const(number)]
        attrs: dict[str, object] = {"dtype": "DT_T", "Tshape": "DT_INT32"}
        for kind in "RandomUniform", "RandomNormal", "TruncatedNormal", "RandomUniformFullInt":
            yield label, [Step(f"Stateless{kind}V2", attrs, [SHAPE, *keyed])]
        bounds = [Const(0), Const(9)]
        int32: dict[str, object] = {**attrs, "dtype": "DT_INT32"}
        yield label, [Step("StatelessRandomUniformIntV2", int32, [SHAPE, *keyed, *bounds])]
        yield label, [Step("StatelessShuffle", T, [MATRIX, *keyed])]
        attrs = {"dtype": "DT_T", "shape_dtype": "DT_INT32"}
        yield label, [Step("StatelessRandomGammaV3", attrs, [SHAPE, *keyed, Fed([])])]
        stateful = [GeneratorState(), Const(number, "DT_INT64")]
        for kind in "Uniform", "StandardNormalV2", "TruncatedNormal", "UniformFullInt":
            yield label, [Step(f"Stateful{kind}", attrs, [*stateful, SHAPE])]
        attrs = {**attrs, "dtype": "DT_INT32"}
        yield label, [Step("StatefulUniformInt", attrs, [*stateful, SHAPE, *bounds])]
        yield label, [Step("RngSkip", {}, [*stateful, Const(1, "DT_INT64")])]
        skipping = [GeneratorState(), Const(number), Fed([], "DT_UINT64")]
        yield label, [Step("RngReadAndSkip", {}, skipping)]


def untyped_kernels() -> Variants:
    """Kernels that are registered for every dtype, and look at the dtype only when they run."""
    for dtype in DTYPES:
        yield f"to_{dtype}", [Step("Cast", {"SrcT": "DT_T", "DstT": dtype}, [MATRIX])]
    yield "plain", [Step("Tile", T, [MATRIX, SHAPE])]
    yield "plain", [Step("Where", T, [MATRIX])]
    yield "plain", [Step("Transpose", T, [MATRIX, Const([1, 0])])]
    for op in "AsString", "DeepCopy", "ToBool":
        yield "untyped", [Step(op, T, [Fed([])])]
    yield "untyped_matrix", [Step("ToBool", T, [MATRIX])]
    yield "untyped", [Step("Bitcast", {**T, "type": "DT_UINT8"}, [MATRIX])]
    for op in "InplaceAdd", "InplaceSub", "InplaceUpdate":
        yield "untyped", [Step(op, T, [MATRIX, Const([0, 1]), MATRIX])]
    ragged: dict[str, object] = {**T, "RAGGED_RANK": 1}
    yield "untyped", [Step("RaggedTensorToSparse", ragged, [Const([0, 2], "DT_INT64"), MATRIX])]
    floats, index = Fed([2, 2], "DT_FLOAT"), Fed([])
    for op in "ArgMax", "ArgMin":
        yield "untyped_axis", [Step(op, {"T": "DT_FLOAT", "Tidx": "DT_T"}, [floats, index])]


def compiled_modules() -> Variants:
    """An XlaCallModule that returns its input, as jax2tf would write it."""
    floats = ["DT_FLOAT"]
    attrs: dict[str, object] = {"Tin": floats, "Tout": floats, "dim_args_spec": []}
    attrs["Sout"] = Text("list { shape {} }")
    inputs = [Fed([], "DT_FLOAT")]
    for version in range(1, 12):
        serialized = "".join(f"\\{byte:03o}" for byte in SERIALIZED_MODULE)
        attrs["module"] = MODULE if version < 4 else serialized
        yield f"version{version}", [Step("XlaCallModule", {**attrs, "version": version}, inputs)]
        for platform in "CPU", "TPU":
            named = dict(attrs, version=version, platforms=[platform])
            yield f"version{version}_{platform}", [Step("XlaCallModule", named, inputs)]
        unchecked = dict(named, disabled_checks=["platform"])
        yield f"version{version}_TPU_unchecked", [Step("XlaCallModule", unchecked, inputs)]


def compiled_alone() -> Variants:
    """Ops of XLA's own, which all share a CPU kernel that compiles the one node."""
    floats: dict[str, object] = {"T": "DT_FLOAT"}
    matrix = Fed([2, 2], "DT_FLOAT")
    for op in "XlaSort", "XlaSharding":
        yield "alone", [Step(op, floats, [matrix])]
    yield "alone", [Step("XlaEinsum", {**floats, "equation": "ij,jk->ik"}, [matrix] * 2)]
    sliced: dict[str, object] = {**floats, "Tindices": "DT_INT32"}
    yield "alone", [Step("XlaDynamicSlice", sliced, [matrix, Const([0, 0]), Const([1, 1])])]


def anonymous_tables() -> Variants:
    """A look-up in a table that this run does not fill, as a signature's does not."""
    table = Step("AnonymousHashTable", {"key_dtype": "DT_INT64", "value_dtype": "DT_FLOAT"}, [])
    operands = [Fed([], "DT_INT64"), Fed([], "DT_FLOAT")]
    find = Step("LookupTableFindV2", {"Tin": "DT_INT64", "Tout": "DT_FLOAT"}, operands)
    yield "unfilled", [table, find]


def callbacks() -> Variants:
    """Calls of a Python function that another process registered."""
    floats = ["DT_FLOAT"]
    attrs: dict[str, object] = {"token": "pyfunc_0", "Tin": floats, "Tout": floats}
    for op in "PyFunc", "PyFuncStateless", "EagerPyFunc":
        yield "plain", [Step(op, attrs, [Fed([], "DT_FLOAT")])]


def all_trials() -> Iterator[Trial]:
    for family in (
        convolutions,
        pools,
        normalizations,
        products,
        activations,
        resizes,
        random_numbers,
        untyped_kernels,
        compiled_modules,
        compiled_alone,
        anonymous_tables,
        callbacks,
        high_ranks,
    ):
        for label, steps in family():
            typed = "DT_T" in steps[0].attrs.values()
            for dtype in DTYPES if typed else DTYPES[:1]:
                yield Trial(label, dtype, steps)
    # What a kernel makes of its attrs does not turn on the dtype.
    for label, steps in malformed_windows():
        yield Trial(label, DTYPES[0], steps)
    yield from recursions()
