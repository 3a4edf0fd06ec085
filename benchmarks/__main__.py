"""python -m benchmarks [GROUP ...]"""

import asyncio
import importlib
import os
import platform
import sys

GROUPS = (
    "engine",
    "ask",
    "charts",
    "store",
    "serving",
    "controls",
    "terminal",
    "reports",
    "upkeep",
    "llm",
)


async def main():
    if unknown := set(sys.argv[1:]) - set(GROUPS):
        raise SystemExit(f"No group {min(unknown)!r}. Choose from: {', '.join(GROUPS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("| Work | Ours | Baseline | Result | Target |\n| --- | --- | --- | --- | --- |")
    for group in sys.argv[1:] or GROUPS:
        async for row in importlib.import_module(f"benchmarks.{group}").rows():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
