"""Decoding, step by step. docs/engine.md states the rules and this API."""

from engine.beam import Beam, beam_search
from engine.generation import generate, generate_many, greedy
from engine.loading import load_model
from engine.model import Capabilities, Model, ModelError
from engine.outputs import Generation, Outlook, Step, look_ahead
from engine.sampler import Distribution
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
