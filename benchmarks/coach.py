"""How much the coach slows a tight loop in a real kernel.

python -m benchmarks.coach
"""

import tempfile

from tests.coach.test_in_cells import Kernel

LOOPS = {
    "while, in a cell": "n = 0\nwhile n < 3_000_000:\n    n += 1",
    "for, in a cell": "for n in range(5_000_000):\n    pass",
    "while, in a function": "def f(n):\n    while n < 5_000_000:\n        n += 1\nf(0)",
    "for, in a function": "def f():\n    for n in range(9_000_000):\n        pass\nf()",
    "a comprehension": "x = [n for n in range(3_000_000)]\ndel x",
    "recursion": "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)\nf(30)",
}


def seconds(kernel, code):
    timed = f"import time\nbegan = time.process_time()\n{code}\nprint(time.process_time() - began)"
    return min(float(kernel.run(timed)[1]) for _ in range(5))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        plain, coached = Kernel(scratch), Kernel(scratch)
        coached.run("%load_ext guessing")
        for name, code in LOOPS.items():
            print(f"{name}: {seconds(coached, code) / seconds(plain, code):.2f} times as long")
        for kernel in (plain, coached):
            kernel.manager.shutdown_kernel(now=True)
