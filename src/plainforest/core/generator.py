"""SplitMix64, and the draws that are made from it (spec/core/generator.md)."""

import os
from collections.abc import Iterator
from itertools import chain, count, islice
from struct import Struct

MASK = 2**64 - 1
STEP = 0x9E3779B97F4A7C15
ROWS, FEATURES, MEMBER = 0, 1, 2  # The streams of one member or round: what each draws.


def stream(seed: int, index: int) -> int:
    """Output number `index` of SplitMix64 [generator.stream]. It can seed a stream of its own."""
    return _mixed(seed + (index + 1) * STEP, MASK)


def _mixed(z: int, mask: int) -> int:
    """Scramble a state. The mask keeps its low 64 bits, as unsigned arithmetic would."""
    z &= mask
    z = ((z ^ z >> 30) & mask) * 0xBF58476D1CE4E5B9 & mask
    z = ((z ^ z >> 27) & mask) * 0x94D049BB133111EB & mask
    return (z ^ z >> 31) & mask


def seed_for(seed: int, member: int, purpose: int) -> int:
    """Each member or round draws from streams of its own, so the order of work cannot matter."""
    return stream(stream(seed, member), purpose)


def seed_from(random_state: object) -> int:
    """A number is its own seed; None asks the system for one; given rows leave it at 0."""
    if random_state is None:
        return int.from_bytes(os.urandom(8), "big")
    return random_state if isinstance(random_state, int) else 0


def integers(seed: int, n: int, size: int) -> list[int]:
    """`size` whole numbers from 0 to n - 1 [generator.integers]."""
    return [output * n >> 64 for output in islice(outputs(seed), size)]


def uniforms(seed: int, size: int) -> list[float]:
    """`size` numbers from 0 up to, but never, 1 [generator.uniforms]."""
    return [(output >> 11) * 2.0**-53 for output in islice(outputs(seed), size)]


def shuffled(seed: int, n: int) -> Iterator[int]:
    """0 to n - 1 in random order, drawing only for those that are taken [generator.shuffle]."""
    moved: dict[int, int] = {}  # The list 0, 1, 2, ..., where it differs from that.
    for i, output in zip(range(n), outputs(seed)):
        j = i + (output * (n - i) >> 64)
        yield moved.get(j, j)
        moved[j] = moved.get(i, i)


def outputs(seed: int) -> Iterator[int]:
    """`stream(seed, 0)`, `stream(seed, 1)` and so on. The rest of this file only saves time."""
    return chain.from_iterable(map(_batch, count(seed, BATCH * STEP)))


# A batch of states lies side by side in one long integer, each with room above for its products.
BATCH = 16
_LAYOUT = Struct("<" + "Q8x" * BATCH)  # 64 bits, and then 64 that are skipped.
_ONES = sum(1 << 128 * place for place in range(BATCH))
_STEPS = sum((place + 1) * STEP << 128 * place for place in range(BATCH))
_MASKS = _ONES * MASK


def _batch(state: int) -> tuple[int, ...]:
    mixed = _mixed((state & MASK) * _ONES + _STEPS, _MASKS)
    return _LAYOUT.unpack(mixed.to_bytes(_LAYOUT.size, "little"))
