"""What a call from Python costs beyond the work itself. Run it with a release wheel.

Usage: python bench.py [ROM]
"""

import sys
import time
import timeit
from collections.abc import Callable

import luckwright


def report(name: str, call: Callable[[], object]) -> None:
    in_a_loop = min(timeit.repeat(call, number=2000, repeat=5)) / 2000
    after_a_pause = []
    for _ in range(301):
        time.sleep(0.002)
        after_a_pause.append(timeit.timeit(call, number=1))
    median = sorted(after_a_pause)[150]
    print(f"{name}: {in_a_loop * 1e6:.1f} us in a loop, {median * 1e6:.1f} us after a pause")


# One draw is next to no work, so its whole time is an upper bound on the cost of a call.
report("ff6.rng", lambda: luckwright.ff6.rng(index=4, count=1))
if sys.argv[1:]:
    report("with a ROM", lambda: luckwright.ff6.rng(index=4, count=1, rom=sys.argv[1]))
