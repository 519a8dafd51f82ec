#!/usr/bin/env python3
"""Writes the SavedModel in fixtures/models/ with the TensorFlow that runs this.

usage: PYTHON_WITH_TENSORFLOW tools/make_model_fixture.py fixtures/models/dense_loop

The tests expect the model that 2.18.0 writes.
"""

import importlib
import shutil
import sys
from pathlib import Path
from typing import Any

tf: Any = importlib.import_module("tensorflow")


def dense_loop() -> Any:
    """A module whose signature multiplies `x` by a variable `steps` times, then takes a branch."""
    module = tf.Module()
    module.weights = tf.Variable([[0.5, -1.0], [2.0, 0.25]], name="weights")

    def serve(x: Any, steps: Any) -> dict[str, Any]:
        _, y = tf.while_loop(
            lambda step, _: step < steps,
            lambda step, y: (step + 1, tf.matmul(y, module.weights)),
            (0, x),
        )
        return {"y": tf.cond(steps > 1, lambda: tf.nn.relu(y), lambda: tf.tanh(y))}

    inputs = [tf.TensorSpec([None, 2], tf.float32, "x"), tf.TensorSpec([], tf.int32, "steps")]
    module.serve = tf.function(serve, input_signature=inputs, autograph=False)
    return module


def main() -> None:
    (folder,) = map(Path, sys.argv[1:])
    module = dense_loop()
    tf.saved_model.save(module, str(folder), signatures={"serving_default": module.serve})
    shutil.rmtree(folder / "assets")  # It is empty, and Git keeps no empty folder.


if __name__ == "__main__":
    main()
