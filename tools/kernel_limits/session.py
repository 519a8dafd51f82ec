"""Runs a trial in the installed TensorFlow as its C++ loader would: in a default Session.

Python's importer would refuse some graphs that Serving runs, so this uses the C API.
"""

from __future__ import annotations

import ctypes
import importlib
import sys
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Sequence

from graphs import Fed, Trial

LARGEST_ELEMENT = 24  # A string. All zeros is the empty one.


class Refused(Exception):
    """TensorFlow's error message."""


class TensorFlow:
    def __init__(self) -> None:
        numpy = vars(importlib.import_module("numpy"))  # 2.4 uses aliases that NumPy has dropped.
        numpy.update(object=object, bool=bool, int=int, typeDict=numpy["sctypeDict"])
        tf: Any = importlib.import_module("tensorflow")
        self.release: str = tf.__version__
        self.graph_def = tf.compat.v1.GraphDef
        self.dtypes = importlib.import_module("tensorflow.core.framework.types_pb2").DataType
        self.text_format = importlib.import_module("google.protobuf.text_format")
        package = Path(tf.__file__).parent
        libraries = [
            *Path(sys.prefix, "lib").glob("libtensorflow_cc.so.2.*"),
            *package.glob("libtensorflow_cc.so.2*"),
            package / "python/_pywrap_tensorflow_internal.so",
        ]
        self.library = ctypes.CDLL(str(libraries[0]))

    def pointer(self, function: str, *args: Any) -> c_void_p:
        getattr(self.library, function).restype = c_void_p
        return c_void_p(getattr(self.library, function)(*args))

    def checked(self, function: str, *args: Any) -> c_void_p:
        status = self.pointer("TF_NewStatus")
        result = self.pointer(function, *args, status)
        if self.library.TF_GetCode(status) != 0:
            message = ctypes.string_at(self.pointer("TF_Message", status))
            raise Refused(message.decode(errors="replace"))
        return result

    def zeros(self, fed: Fed) -> c_void_p:
        dtype = c_int(self.dtypes.Value(fed.dtype))
        size = self.library.TF_DataTypeSize(dtype) or LARGEST_ELEMENT
        for side in fed.shape:
            size *= side
        dims = (c_int64 * len(fed.shape))(*fed.shape)
        tensor = self.pointer("TF_AllocateTensor", dtype, dims, len(dims), c_size_t(size))
        ctypes.memset(self.pointer("TF_TensorData", tensor), 0, size)
        return tensor

    def run(self, trial: Trial) -> None:
        """Raises Refused if the trial does not run."""
        try:
            graph = self.text_format.Parse(trial.graph(), self.graph_def()).SerializeToString()
        except self.text_format.ParseError as error:
            raise Refused(f"Not parsed: {error}") from None
        session = self.checked("TF_NewDeprecatedSession", self.pointer("TF_NewSessionOptions"))
        try:
            self.checked("TF_ExtendGraph", session, graph, c_size_t(len(graph)))
            feeds = trial.feeds()
            values = (c_void_p * len(feeds))(*map(self.zeros, feeds.values()))
            inputs = names(list(feeds)), values, len(feeds)
            # The output is fetched because a placeholder for a oneDNN kernel runs, but gives none.
            last = names([trial.last_node])
            outputs = last, (c_void_p * 1)(), int(trial.op != "RngSkip")
            self.checked("TF_Run", session, None, *inputs, *outputs, last, 1, None)
        finally:
            if not trial.functions:  # 1.14 crashes when it closes a session with nested calls.
                self.checked("TF_DeleteDeprecatedSession", session)


def names(texts: Sequence[str]) -> Any:
    return (c_char_p * len(texts))(*(text.encode() for text in texts))
