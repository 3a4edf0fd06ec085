"""The tests start dozens of Python processes, so they always cache bytecode.

Many containers turn the cache off. Each process would then spend seconds compiling its libraries.
"""

import os
import sys

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
