"""Runs inside a notebook's kernel under test: seeds, typed answers, and errors made loud."""

import hashlib
import os
import random

from IPython import get_ipython

shell = get_ipython()
to_type = []
real_seed = random.seed


def typed_input(prompt=""):
    if not to_type:
        raise RuntimeError("input() was called, but the cell's `typed` metadata has run out")
    text = to_type.pop(0)
    if text == "<Stop>":
        print(prompt)
        raise KeyboardInterrupt("Interrupted by user")
    print(f"{prompt}{text}")
    return text


def before_cell(typed, seed):
    to_type[:] = typed
    if seed is not None:
        real_seed(seed)


def remember(info):
    """nbval keeps cells out of the history, which is where check() looks."""
    if not info.store_history:
        shell.history_manager.input_hist_raw.append(info.raw_cell)


def after_cell(result):
    if to_type:
        print(f"Never typed: {to_type}")


def refuse_exit():
    raise RuntimeError("exit() would shut down the learner's kernel")


def describe_figure(figure):
    """nbval skips images, so put what a chart plots where it does look."""
    data = []
    for axes in figure.axes:
        data += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
        data += [line.get_xydata().round(6).tolist() for line in axes.lines]
        data += [
            bar.get_path().transformed(bar.get_patch_transform()).vertices.round(6).tolist()
            for bar in axes.patches
        ]
        data += [dots.get_offsets().round(6).tolist() for dots in axes.collections]
    digest = hashlib.sha256(repr(data).encode()).hexdigest()[:8]
    return f"<Chart {digest}: {figure.axes[0].get_title()}>"


def start():
    os.environ.pop("DISPLAY", None)  # stored outputs are those of a computer with no screen
    real_seed(0)
    random.seed = lambda a=None: real_seed(1 if a is None else a)
    shell.kernel.raw_input = typed_input
    shell.ask_exit = refuse_exit
    shell.show_usage_error = lambda error: shell.showtraceback(
        (RuntimeError, RuntimeError(str(error)), None)
    )
    shell.events.register("pre_run_cell", remember)
    shell.extension_manager.load_extension("guessing")  # as the plugin does
    shell.events.register("post_run_cell", after_cell)
    # Not a registered formatter: the inline backend would clear that.
    formatter = shell.display_formatter
    usual = formatter.format

    def format_with_charts(value, *args, **options):
        data, metadata = usual(value, *args, **options)
        if type(value).__name__ == "Figure":
            data["text/plain"] = describe_figure(value)
        return data, metadata

    formatter.format = format_with_charts
