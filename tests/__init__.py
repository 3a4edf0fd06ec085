"""Settings that make the tests quicker, and must come before any library is imported."""

import gc
import os
import sys

# Many containers turn the bytecode cache off. Each of the tests' dozens of processes would then
# spend seconds compiling its libraries.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# The workers already fill the cores, so NumPy's own threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

gc.set_threshold(100_000)
