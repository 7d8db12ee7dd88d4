"""The shuffle. It is specified, since `random` can be predicted and may change with Python."""

import hashlib
import struct


def shuffle(cards: list[str], seed: bytes, label: str, top: int | None = None) -> None:
    """Fisher-Yates from the last card down, over the big-endian 64-bit words of
    SHAKE-256(seed, label). Taking a word modulo 256 or less biases it by under 2**-56.
    With `top`, it stops once so many cards at the end are in place."""
    stream = hashlib.shake_256(seed + label.encode()).digest(8 * len(cards))
    words = struct.unpack(f">{len(cards)}Q", stream)
    for place in range(len(cards) - 1, 0, -1)[:top]:
        other = words[place] % (place + 1)
        cards[place], cards[other] = cards[other], cards[place]
