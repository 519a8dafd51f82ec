#!/usr/bin/env python3
"""Tries the adapters of `fix` in real releases, on the computations in cases.py.

usage: NEW_PYTHON try_adapters.py make DIR [PATTERN]
       OLD_PYTHON try_adapters.py run DIR OPHIST [RELEASE [OPTION...]]

`make` writes a graph for each case whose name matches PATTERN, with what a new TensorFlow computes
from it. A graph has its computation at the top level, in a loop and in both branches of a
conditional that are made of Switch nodes, in a function that returns it directly, and in a loop in
a function. `run` fixes each graph for RELEASE, by default its own TensorFlow's, and runs the copies
that an adapter changed. It exits with 1
if any of them differs, or fails though `fix` had no doubt.

Only oneDNN runs the cases with channels first on a CPU, so make those with TF_ENABLE_ONEDNN_OPTS=1
and the pattern `_NC`.
"""
import collections
import concurrent.futures
import importlib
import json
import os
import pathlib
import re
import subprocess
import sys
import warnings
from typing import Any, Callable, Counter, Dict, List, Sequence, Set

warnings.simplefilter("ignore")
os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
np: Any = importlib.import_module("numpy")
# TensorFlow 2.4 uses names that NumPy has since dropped.
vars(np).update(object=object, int=int, bool=vars(np).get("bool", bool), typeDict=np.sctypeDict)
tf: Any = importlib.import_module("tensorflow")
v1 = tf.compat.v1
left_open: List[Any] = []  # 1.14 crashes when it closes a session with calls inside calls.


def portable(tensor: Any) -> Any:
    """The tensor in a dtype that NumPy has, and that Switch takes in every release."""
    return tf.cast(tensor, {"bfloat16": "float32", "uint32": "int64"}.get(tensor.dtype.name,
                                                                          tensor.dtype))


def in_loop(compute: Callable[[], List[Any]], like: Sequence[Any]) -> Any:
    return v1.while_loop(lambda i, *_: i < 2, lambda i, *_: [i + 1, *compute()], [0, *like],
                         [tf.TensorShape([])] + [tf.TensorShape(None)] * len(like))[1:]


def in_every_place(case: Any, inputs: List[Any]) -> List[Any]:
    def compute(operands: Sequence[Any] = inputs) -> List[Any]:
        with tf.control_dependencies([tf.identity(operands[0])]):
            own = [tf.cast(each, like.dtype) for each, like in zip(operands, case.inputs)]
            results = list(map(portable, tf.nest.flatten(case.compute(*own))))
        with tf.control_dependencies(results):  # A control output, and a second consumer.
            return [*results, *map(tf.identity, results)]

    def in_function(*operands: Any) -> Any:
        first = compute(operands)
        return [*first, *in_loop(lambda: compute(operands), first)]

    results = compute()
    top = list(results)
    results += tf.function(in_function, autograph=False)(*inputs)
    if case.is_a_call:
        return results
    v1.disable_control_flow_v2()
    results += in_loop(compute, top)
    for taken in True, False:
        results += v1.cond(v1.placeholder_with_default(taken, []), compute, lambda: top)
    v1.enable_control_flow_v2()
    return results


def return_directly(function: Any) -> None:
    """Makes `ret` name what the Identity that it names takes."""
    copied = {f"{node.name}:output:0": node.input[0] for node in function.node_def
              if node.op == "Identity"}
    for name, tensor in list(function.ret.items()):
        function.ret[name] = copied.get(tensor, tensor)


def session_of(graph: Any) -> Any:
    with tf.Graph().as_default():
        tf.import_graph_def(graph, name="")
        return v1.Session(config=v1.ConfigProto(inter_op_parallelism_threads=1))


def make_case(case: Any, folder: pathlib.Path) -> None:
    values = [portable(tensor).numpy() for tensor in case.inputs]
    with tf.Graph().as_default() as graph:
        fed = [v1.placeholder(value.dtype if value.dtype != object else tf.string,
                              [None] * value.ndim if case.hides_sizes else value.shape, f"in{i}")
               for i, value in enumerate(map(np.asarray, values))]
        fetches = [result.name for result in in_every_place(case, fed)]
    definition = graph.as_graph_def(add_shapes=True)
    for function in definition.library.function:
        return_directly(function)
    feeds = {each.name: value for each, value in zip(fed, values)}
    with session_of(definition) as session:
        expected = session.run(fetches, feeds)
    (folder / f"{case.name}.pb").write_bytes(definition.SerializeToString())
    facts = {"feeds": {name: to_json(value) for name, value in feeds.items()}, "fetches": fetches,
             "expected": list(map(to_json, expected)), "tolerance": case.tolerance}
    (folder / f"{case.name}.json").write_text(json.dumps(facts))


def to_json(value: Any) -> List[Any]:
    array = np.asarray(value)
    is_text = array.dtype.kind in "OS"
    items = [item.hex() if is_text else item for item in array.ravel().tolist()]
    return ["object" if is_text else array.dtype.name, list(array.shape), items]


def from_json(dtype: str, shape: List[int], items: List[Any]) -> Any:
    return np.array([bytes.fromhex(item) for item in items] if dtype == "object" else items,
                    dtype).reshape(shape)


def is_same(got: Any, expected: List[Any], tolerance: float) -> bool:
    if to_json(got)[:2] != expected[:2] or "float" not in expected[0]:
        return to_json(got) == expected
    return bool(np.allclose(got, from_json(*expected), tolerance, tolerance, equal_nan=True))


def make(folder: pathlib.Path, pattern: str = "") -> int:
    folder.mkdir(parents=True, exist_ok=True)
    skipped = []
    for case in importlib.import_module("cases").all_cases():
        try:
            if re.search(pattern, case.name):
                make_case(case, folder)
        except (TypeError, tf.errors.OpError):  # The op does not take that dtype.
            skipped.append(case.name)
    print("not run by this TensorFlow:", *skipped)
    return 0


def outcome_of(copy: pathlib.Path, facts: Dict[str, Any]) -> str:
    feeds = {name: from_json(*value) for name, value in facts["feeds"].items()}
    try:
        left_open.append(session_of(v1.GraphDef.FromString(copy.read_bytes())))
        got = left_open[-1].run(facts["fetches"], feeds)
    except (ValueError, tf.errors.OpError) as error:
        return "fails: " + " ".join(str(error).split())[:300]
    for name, value, expected in zip(facts["fetches"], got, facts["expected"]):
        if not is_same(value, expected, facts["tolerance"]):
            return f"differs at {name}: {to_json(value)} for {expected}"[:600]
    return "same"


def in_own_process(copy: pathlib.Path, facts: Dict[str, Any]) -> str:
    with concurrent.futures.ProcessPoolExecutor(1) as pool:
        task = pool.submit(outcome_of, copy, facts)
        return "fails: TensorFlow crashed" if task.exception() else task.result()


def run(folder: pathlib.Path, ophist: str, release: str = tf.__version__, *options: str) -> int:
    counts: Counter[str] = collections.Counter()
    adapters: Set[str] = set()
    copy = folder / f"copy-{os.getpid()}"
    for graph in sorted(folder.glob("*.pb")):
        fixed = subprocess.run([ophist, "fix", str(graph), "--at", release, "-o", str(copy),
                                "--json", *options], stdout=subprocess.PIPE)
        answer = json.loads(fixed.stdout)
        if answer["file"] is None:
            outcome = "refused: " + answer["problems"][0]["op"]
        elif not answer["rewritten"]:
            outcome = "needs no adapter"
        else:
            outcome = in_own_process(copy, json.loads(graph.with_suffix(".json").read_text()))
            if answer["doubts"] and outcome.startswith("fails"):
                outcome = "doubted: " + outcome
            adapters.update(each["adapter"] for each in answer["rewritten"])
        if answer["file"] is not None:
            copy.unlink()
        counts[re.split(":| at ", outcome)[0]] += 1
        if outcome not in ("same", "needs no adapter"):
            print(graph.stem, outcome, flush=True)
    print(f"for {release} in {tf.__version__}:", dict(counts), "by", *sorted(adapters))
    return 1 if counts["fails"] or counts["differs"] else 0


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("make", "run"):
        sys.exit(__doc__)
    where, rest = pathlib.Path(sys.argv[2]), sys.argv[3:]
    sys.exit(make(where, *rest) if sys.argv[1] == "make" else run(where, *rest))
