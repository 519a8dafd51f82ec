"""Small computations that between them need every adapter of `fix`. See try_adapters.py."""
import importlib
import itertools
from typing import Any, Callable, Dict, Iterator, NamedTuple, Sequence, Tuple

np: Any = importlib.import_module("numpy")
tf: Any = importlib.import_module("tensorflow")
ops: Any = tf.raw_ops

INTEGERS = "int8 uint8 int16 uint16 uint32 uint64".split()
SHORT_FLOATS = ["float16", "bfloat16"]
ROUNDING = {"float32": 1e-5, "float16": 2e-3, "bfloat16": 1.6e-2}


class Case(NamedTuple):
    name: str
    compute: Callable[..., Any]
    inputs: Sequence[Any]
    tolerance: float = 0
    hides_sizes: bool = False  # Whether the graph states only the ranks of its inputs.
    is_a_call: bool = False  # TensorFlow cannot put such a case into a loop of Switch nodes.


def edges(dtype: str, seed: int = 0) -> Any:
    """Twelve values, with the ends of the range among them, in an order that the seed decides."""
    if dtype == "bool":
        values = np.arange(12) % 3 == 0
    elif "int" in dtype:
        low, high = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
        values = np.array([low, low + 1, high, high - 1, high // 2, high // 2 + 1, low // 3,
                           0, 1, 3, 3, 100], dtype)
    else:
        values = np.array([0, -0.0, 1, -1, 0.5, 2.5, -0.3, 7.25, 6e4, np.inf, -np.inf, np.nan])
    return tf.cast(np.random.default_rng(seed).permutation(values), dtype)


def normal(*shape: int, dtype: str = "float32") -> Any:
    return tf.cast(np.random.default_rng(sum(shape)).normal(size=shape), dtype)


def finite(dtype: str, *shape: int, seed: int = 0) -> Any:
    if "float" in dtype:
        return normal(*shape, dtype=dtype) + tf.cast(seed, dtype)
    return tf.constant(np.resize(edges(dtype, seed).numpy(), shape))


def positional(op: str, *rest: Any, **attrs: Any) -> Callable[..., Any]:
    """The op as a function of its first inputs. `rest` are its other inputs."""
    make = getattr(ops, op).__wrapped__
    return lambda *inputs: make(*inputs, *rest, **attrs)


def elementwise() -> Iterator[Case]:
    unary = ("Abs Acos Acosh AsString Asin Asinh Atan Atanh Ceil Cos Cosh Erf Erfc Exp Expm1 Floor "
             "Inv Invert IsFinite IsInf Log1p Neg OnesLike Reciprocal Round Rsqrt Sign Sin Sinh "
             "Square Tan Tanh ZerosLike")
    binary = ("AddV2 Atan2 BitwiseXor DivNoNan Equal Greater GreaterEqual Less LessEqual Mul "
              "MulNoNan NotEqual SquaredDifference Sub Xdivy")
    for dtype in INTEGERS + SHORT_FLOATS:
        x, y, close = edges(dtype), edges(dtype, 1), ROUNDING.get(dtype, 0)
        for op in unary.split():
            yield Case(f"{op}_{dtype}", positional(op), [x], close)
        for op in binary.split():
            yield Case(f"{op}_{dtype}", positional(op), [x, y], close)
        divisor = tf.constant(np.where(y.numpy() == 0, np.array(-1).astype(y.numpy().dtype), y))
        for op in "Div FloorDiv FloorMod TruncateDiv".split():
            yield Case(f"{op}_{dtype}", positional(op), [x[:, None], divisor], close)
        yield Case(f"Pow_{dtype}", positional("Pow"), [x, tf.cast(np.arange(12), dtype)], close)


def ordering() -> Iterator[Case]:
    for dtype in INTEGERS + SHORT_FLOATS + ["bool"]:
        x = finite(dtype, 3, 4)
        for op in "Maximum", "Minimum":
            yield Case(f"{op}_{dtype}", positional(op), [x, finite(dtype, 4, seed=1)])
        for op, number in ("ArgMax", 1), ("ArgMin", 0), ("TopKV2", 3), ("NthElement", 1):
            yield Case(f"{op}_{dtype}", positional(op, number), [x])
        yield Case(f"Relu_{dtype}", positional("Relu"), [x])
        yield Case(f"Unique_{dtype}", positional("Unique"), [finite(dtype, 20)])


def moving_and_adding() -> Iterator[Case]:
    pads, ids = [[1, 0], [0, 2]], [0, 0, 2]
    steps: Dict[str, Callable[[Any], Any]] = {
        "Tile": positional("Tile", [2, 1]),
        "Transpose": positional("Transpose", [1, 0]),
        "ReverseV2": positional("ReverseV2", [1]),
        "Pad": positional("Pad", pads),
        "MirrorPad": positional("MirrorPad", pads, mode="REFLECT"),
        "Slice": positional("Slice", [1, 1], [2, 2]),
        "StridedSlice": lambda x: x[::-1, 1:],
        "GatherNd": positional("GatherNd", [[2, 1]]),
        "BroadcastTo": positional("BroadcastTo", [2, 3, 4]),
        "Where": positional("Where"),
        "ConcatV2": lambda x: tf.concat([x, x], 1),
        "Pack": lambda x: tf.stack([x, x]),
        "Unpack": tf.unstack,
        "Split": lambda x: tf.split(x, 2, 1),
        "SelectV2": lambda x: tf.where([True, False, True, False], x, x[0]),
        "AddN": lambda x: tf.add_n([x, x, x]),
        "Sum": positional("Sum", 1),
        "Prod": positional("Prod", 0),
        "Cumsum": positional("Cumsum", 1),
        "SegmentSum": positional("SegmentSum", ids),
        "UnsortedSegmentProd": positional("UnsortedSegmentProd", ids, 4),
        "ScatterNd": lambda x: tf.scatter_nd([[1], [1], [0]], x, [3, 4]),
    }
    for dtype in "uint32", "uint64", "bfloat16":
        for name, step in steps.items():
            yield Case(f"{name}_{dtype}", step, [finite(dtype, 3, 4)], ROUNDING.get(dtype, 0))


def indices() -> Iterator[Case]:
    x, ids = normal(3, 300), np.array([2, 0, 2])
    for k in "int16", "int32", "int64":
        for index in "int16", "int32", "int64":
            yield Case(f"TopKV2_{k}_{index}", positional("TopKV2", index_type=index),
                       [x, tf.constant(5, k)])
    for dtype in "int16", "uint16":
        yield Case(f"ArgMax_to_{dtype}", positional("ArgMax", -1, output_type=dtype), [x])
    short = tf.constant(ids, "int16")
    yield Case("GatherV2_int16", positional("GatherV2", 0), [x, short])
    yield Case("GatherNd_int16", positional("GatherNd"), [x, short[:, None]])
    yield Case("UnsortedSegmentSum_int16", positional("UnsortedSegmentSum", 4), [x, short - 1])
    yield Case("StridedSlice_int16", positional("StridedSlice"),
               [x] + [tf.constant([n], "int16") for n in (-1, 0, -1)])
    yield Case("OneHot_int8", positional("OneHot", 3, 1.0, 0.0), [tf.constant(ids - 1, "int8")])
    yield Case("SplitV_int8", positional("SplitV", 0, 2), [x, tf.constant([1, -1], "int8")])
    for op in "SparseSegmentSum", "SparseSegmentMean", "SparseSegmentSqrtN":
        yield Case(f"{op}_int64", positional(op), [x, tf.constant(ids), tf.constant(np.sort(ids))],
                   1e-6)
    yield Case("DenseBincount", lambda v: ops.DenseBincount(
        input=v, size=tf.constant(2, v.dtype), weights=[1.5, 2, 4]), [tf.constant(ids)])


def products() -> Iterator[Case]:
    for a, b, out in [("int8", "int8", "int32"), ("uint8", "int8", "int32"), ("float32",) * 3,
                      ("bfloat16",) * 3, ("bfloat16", "float32", "float32"), ("int16",) * 3]:
        yield Case(f"BatchMatMulV3_{a}_{b}_{out}", positional("BatchMatMulV3", out, adj_y=True),
                   [finite(a, 2, 3, 4), finite(b, 2, 5, 4)], ROUNDING.get(out, 0))
    equations: Sequence[Tuple[str, ...]] = [
        ("ab,bc->ac", "23", "34"), ("abc,cde->abde", "234", "425"), ("i,i->", "3", "3"),
        ("aecd,abcd->acbe", "2534", "2634"), ("i,j->ji", "3", "2"), (",ab->ba", "", "23"),
        ("abx,bcy->ca", "234", "352"), ("...b,bc->...c", "2534", "42"), ("ab,ab->ab", "23", "23"),
        ("...ab,...bc->c...a", "5123", "432"), ("...abd,...bc->...cad", "1234", "532"),
        ("abc,cd->abd", "203", "34"), ("abc,bcd->ad", "203", "034"), ("abc->ca", "234"),
        ("a...->...", "234"), ("ab->ab", "23"), ("ii->i", "33")]
    for number, (equation, *shapes) in enumerate(equations):
        for hidden in False, True:
            yield Case(f"Einsum_{number}_{hidden}",
                       lambda *x, text=equation: ops.Einsum(inputs=x, equation=text),
                       [normal(*map(int, shape)) for shape in shapes], 1e-5, hidden)


def images() -> Iterator[Case]:
    ones, x = [1] * 4, normal(2, 6, 7, 6)
    for name, depth, strides, dilations in [
            ("3", 2, ones, ones), ("depthwise", 1, [1, 2, 2, 1], ones),
            ("dilated", 1, ones, [1, 2, 2, 1]), ("uneven", 1, [1, 2, 1, 1], ones)]:
        yield Case(f"Conv2D_groups_{name}",
                   positional("Conv2D", strides, "SAME", dilations=dilations),
                   [x, normal(3, 2, depth, 12)], 1e-5)
    for dtype in SHORT_FLOATS:
        short, close = tf.cast(x, dtype), ROUNDING[dtype]
        for depth in 6, 2:
            yield Case(f"Conv2D_{depth}_{dtype}", positional("Conv2D", ones, "VALID"),
                       [short, normal(3, 3, depth, 3, dtype=dtype)], close)
        for op in "Area", "Bicubic", "NearestNeighbor":
            yield Case(f"Resize{op}_{dtype}", positional("Resize" + op, [5, 9]), [short], 1e-5)
        yield Case(f"MaxPool3D_{dtype}", positional("MaxPool3D", [1, 2, 2, 2, 1], [1] * 5, "SAME"),
                   [short[None]])
    short = tf.cast(x, "bfloat16")
    kernel, close = normal(3, 3, 6, 1, dtype="bfloat16") / 3, ROUNDING["bfloat16"]
    yield Case("AvgPool_bfloat16", positional("AvgPool", [1, 3, 3, 1], ones, "SAME"),
               [short], close)
    yield Case("Depthwise_bfloat16", positional("DepthwiseConv2dNative", ones, "SAME"),
               [short, kernel], close)
    yield Case("Conv2DBackpropInput_bfloat16", lambda *given: positional(
        "Conv2DBackpropInput", ones, "SAME")(x.shape, *given), [kernel, short[..., :1]], close)
    yield Case("Conv_2", positional("Conv", ones, "SAME"), [x, normal(3, 3, 6, 2)], 1e-5)
    yield Case("Conv_3", positional("Conv", [1] * 5, "SAME"),
               [x[None], normal(2, 3, 3, 6, 2)], 1e-5)


def channels_first() -> Iterator[Case]:
    x, step = normal(2, 4, 7, 6), {"strides": [1, 1, 2, 1], "data_format": "NCHW"}
    for depth in 4, 2:
        yield Case(f"Conv2D_NCHW_{depth}", positional(
            "Conv2D", padding="EXPLICIT", explicit_paddings=[0, 0, 0, 0, 1, 2, 0, 1], **step),
            [x, normal(3, 2, depth, 6)], 1e-5)
    for op in "MaxPool", "AvgPool":
        yield Case(f"{op}_NCHW", positional(op, ksize=[1, 1, 3, 2], padding="SAME", **step),
                   [x], 1e-5)
    yield Case("Conv3D_NCDHW", positional("Conv3D", [1, 1, 1, 2, 1], "SAME", data_format="NCDHW"),
               [x[None], normal(2, 3, 2, 2, 5)], 1e-5)


def batch_norms() -> Iterator[Case]:
    x, stats = normal(2, 3, 3, 4), [normal(4), normal(4) + 1, normal(4) * 2, normal(4) ** 2]

    def forward(*inputs: Any, **attrs: Any) -> Any:
        return positional("FusedBatchNormV3", **attrs)(*inputs)[:3 if attrs["is_training"] else 1]

    def backward(y: Any, scale: Any) -> Any:
        saved = ops.FusedBatchNormV3(x=y, scale=scale, offset=scale, mean=[], variance=[])[3:]
        return positional("FusedBatchNormGradV3")(y * y, y, scale, *saved)[:3]

    for dtype in "float32", "bfloat16":
        for training in False, True:
            yield Case(f"FusedBatchNormV3_{dtype}_{training}",
                       lambda *v, t=training: forward(*v, is_training=t, exponential_avg_factor=.1),
                       [tf.cast(x, dtype), *stats], ROUNDING[dtype])
    yield Case("FusedBatchNormV3_channels_first", lambda *v: forward(
        *v, mean=[], variance=[], is_training=True, data_format="NCHW"),
        [normal(2, 4, 3, 5), *stats[:2]], 1e-5)
    yield Case("FusedBatchNormGradV3", backward, [x, stats[0]], 1e-4)


def randoms() -> Iterator[Case]:
    seed = tf.constant([7, -1], "int64")

    def draw(op: str, algorithm: Callable[[], Any], **more: Any) -> Case:
        def compute(own: Any) -> Any:
            key, counter = ops.StatelessRandomGetKeyCounter(seed=own)
            return getattr(ops, op)(shape=[9], key=key, counter=counter, alg=algorithm(), **more)
        return Case(f"{op}_{algorithm.__name__}", compute, [seed], 1e-6)

    def auto() -> int:
        return 3

    def generate(op: str, **more: Any) -> Case:
        def compute(state: Any) -> Any:
            handle = ops.VarHandleOp(dtype="int64", shape=[3], shared_name=str(next(serials)))
            with tf.control_dependencies([ops.AssignVariableOp(resource=handle, value=state)]):
                return positional(op, **more)(handle, 3)
        return Case(op, compute, [tf.constant([1, 2, 3], "int64")], 1e-6)

    serials = itertools.count()
    yield generate("RngReadAndSkip", delta=2)
    yield generate("StatefulUniformInt", shape=[9], minval=0, maxval=99)
    for op in "Uniform", "UniformFullInt", "StandardNormalV2", "TruncatedNormal":
        yield generate("Stateful" + op, shape=[9])
    for op in "RandomUniform", "RandomNormal", "TruncatedNormal", "RandomUniformFullInt":
        yield draw(f"Stateless{op}V2", auto)
    yield draw("StatelessRandomUniformIntV2", auto, minval=0, maxval=99)
    yield draw("StatelessRandomUniformV2", ops.StatelessRandomGetAlg)


def spellings() -> Iterator[Case]:
    x, square = normal(3, 4), normal(2, 3, 3)
    for op in "Sum", "Prod", "Max", "Min":
        for dtype in "float32", "int32":
            compute = positional(f"Segment{op}V2", [0, 0, 2], 5)  # On a CPU, only XLA has it.
            yield Case(f"Segment{op}V2_{dtype}", tf.function(compute, jit_compile=True),
                       [finite(dtype, 3, 4)], 1e-6, is_a_call=True)
    yield Case("AddV2", positional("AddV2"), [x, x[0]])
    yield Case("CheckNumericsV2", positional("CheckNumericsV2", "here"), [x])
    yield Case("SelectV2", positional("SelectV2"), [x > 0, x, -x])
    yield Case("ToBool", positional("ToBool"), [tf.constant(True)])
    yield Case("MatrixDiagV3", positional("MatrixDiagV3", 0, -1, -1, 2.0), [x])
    yield Case("MatrixDiagPartV3", positional("MatrixDiagPartV3", 0, 2.0), [x])
    yield Case("MatrixSetDiagV3", positional("MatrixSetDiagV3", 0), [square, square[:, 0]])
    yield Case("StatelessCase", lambda i, y: tf.switch_case(i, [lambda: y, lambda: -y]),
               [tf.constant(1), x])
    yield Case("Ragged", lambda y: ops.RaggedTensorFromVariant(
        encoded_ragged=tf.RaggedTensor.from_row_lengths(y, [1, 2])._to_variant(),
        input_ragged_rank=1, output_ragged_rank=1, Tvalues=y.dtype)[1], [x])

    def grow(y: Any) -> Any:
        array = tf.TensorArray(y.dtype, 1, dynamic_size=True, element_shape=[4])
        return array.write(3, y[0]).write(1, y[1]).write(4, y[2]).stack()

    yield Case("TensorListSetItem", tf.function(grow, autograph=False), [x], is_a_call=True)

    example = tf.train.Example()
    example.features.feature["a"].float_list.value.extend([1, 2])
    example.features.feature["b"].int64_list.value.extend([3, 4, 5])
    features = {"a": tf.io.FixedLenFeature([2], "float32", [8, 9]),
                "b": tf.io.VarLenFeature("int64"), "c": tf.io.FixedLenFeature([], "int64", 6)}
    yield Case("ParseExampleV2",
               lambda text: tf.nest.flatten(tf.io.parse_example(text, features), True),
               [tf.constant([example.SerializeToString(), b""])])


def all_cases() -> Iterator[Case]:
    for family in (elementwise, ordering, moving_and_adding, indices, products, images,
                   channels_first, batch_norms, randoms, spellings):
        yield from family()
