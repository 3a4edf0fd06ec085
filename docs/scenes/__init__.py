"""Walks through the bot that yield each card under a name, for the screenshots."""

from importlib import import_module
from pkgutil import iter_modules


async def scenes(world, only=()):
    for module in iter_modules(__path__, f"{__name__}."):
        for walk in import_module(module.name).WALKS:
            if not only or walk.__name__ in only:
                async for scene in walk(world):
                    yield scene
