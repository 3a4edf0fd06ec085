"""Restore codes: MINILAB-<progress>-<proof>. docs/formats.md gives the format."""

import hmac
import re
import secrets
import unicodedata
from collections.abc import Collection
from typing import Literal, NamedTuple

from quizzes.lessons import SLOTS

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOK_ALIKES = str.maketrans("OIL", "011")
_HANDLE_LENGTH = 6
_SIGNATURE_LENGTH = 10  # 50 bits
_PROOF_LENGTH = _HANDLE_LENGTH + _SIGNATURE_LENGTH
_REPLACEMENTS = "U"  # a separator, not a digit: the bits after it are for `Replacement` lessons
_LONGEST_PROGRESS = 2 * SLOTS // 5 + 1
_LONGEST_SITE_PROOF = 6
_PREFIX = "MINILAB".translate(_LOOK_ALIKES)

Fault = Literal["shape", "site", "proof"]


class CodeError(ValueError):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault
        super().__init__(fault)


class Code(NamedTuple):
    handle: str  # random, so it reveals nothing; the database maps it to the code's owner
    slots: frozenset[int]


def new_handle() -> str:
    return "".join(secrets.choice(_DIGITS) for _ in range(_HANDLE_LENGTH))


def write_code(key: bytes, handle: str, slots: Collection[int]) -> str:
    replacements, lessons = divmod(sum(1 << slot for slot in set(slots)), 1 << SLOTS)
    progress = _base32(lessons) + (_REPLACEMENTS + _base32(replacements) if replacements else "")
    return f"MINILAB-{progress}-{handle}{_signature(key, progress, handle)}"


def read_code(key: bytes, typed: str) -> Code:
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)
    # If the text holds a complete code, any words after it are ignored.
    whole = re.search(rf"{_PREFIX}\W+\w+\W+\w{{{_PROOF_LENGTH}}}\b", plain, re.ASCII)
    groups = re.findall(r"[0-9A-Z]+", whole[0] if whole else plain)
    _, prefix, body = "".join(groups).partition(_PREFIX)
    if not prefix or not body:
        raise CodeError("shape")
    progress, proof = body[:-_PROOF_LENGTH], body[-_PROOF_LENGTH:]
    handle, signature = proof[:_HANDLE_LENGTH], proof[_HANDLE_LENGTH:]
    if 0 < len(progress) <= _LONGEST_PROGRESS and hmac.compare_digest(
        signature, _signature(key, progress, handle)
    ):
        lessons, _, replacements = progress.partition(_REPLACEMENTS)
        mask = _from_base32(lessons) | _from_base32(replacements) << SLOTS
        return Code(handle, frozenset(slot for slot in range(2 * SLOTS) if mask >> slot & 1))
    short_proof = len(groups) == 3 and len(groups[-1]) <= _LONGEST_SITE_PROOF
    raise CodeError("site" if short_proof or len(body) <= _LONGEST_SITE_PROOF else "proof")


def _signature(key: bytes, progress: str, handle: str) -> str:
    digest = hmac.digest(key, f"minilab-code-1:{progress}:{handle}".encode(), "sha256")
    bits = int.from_bytes(digest[:8]) >> (64 - 5 * _SIGNATURE_LENGTH)
    return _base32(bits).rjust(_SIGNATURE_LENGTH, "0")


def _base32(number: int) -> str:
    return (_base32(number >> 5) if number >= 32 else "") + _DIGITS[number & 31]


def _from_base32(digits: str) -> int:
    return sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(digits)))
