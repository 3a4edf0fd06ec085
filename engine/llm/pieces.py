"""The bytes that a tokenizer's token stands for."""

import re

# Byte-level BPE writes a printable Latin-1 byte as itself, and the others from U+0100 on, in order.
_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_MOVED = [byte for byte in range(256) if byte not in _PRINTABLE]
_BYTE_OF = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + n): byte for n, byte in enumerate(_MOVED)
}


def byte_level_piece(token: str) -> bytes:
    return bytes(_BYTE_OF[character] for character in token)


def sentence_piece(token: str) -> bytes:
    if raw := re.fullmatch("<0x([0-9A-F]{2})>", token):
        return bytes.fromhex(raw[1])
    return token.replace("▁", " ").encode()
