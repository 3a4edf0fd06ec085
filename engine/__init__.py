"""Decoding, step by step. Read generation.py, then sampler.py; docs/engine.md gives this API."""

from engine.batches import generate_many
from engine.beam import Beam, beam_search
from engine.distribution import Distribution
from engine.generation import generate, greedy
from engine.loading import load_model
from engine.model import Capabilities, Model, ModelError
from engine.outputs import Generation, Outlook, Step, look_ahead
from engine.settings import SettingError, Settings

__all__ = [
    "Beam",
    "Capabilities",
    "Distribution",
    "Generation",
    "Model",
    "ModelError",
    "Outlook",
    "SettingError",
    "Settings",
    "Step",
    "beam_search",
    "generate",
    "generate_many",
    "greedy",
    "load_model",
    "look_ahead",
]
