"""A pytest plugin that gives nbval typed answers and seeds, and closes its silent passes."""

import base64
import io
from pathlib import Path

import pytest

IN_KERNEL = Path(__file__).with_name("in_kernel.py")


def preamble(cell, first):
    """Code to run silently before a cell. Its `typed` and `seed` metadata say what happens."""
    typed = [str(text) for text in cell.metadata.get("typed", [])]
    code = f"_test_side['before_cell']({typed!r}, {cell.metadata.get('seed')!r})"
    if not first:
        return code
    load = f"exec(compile({IN_KERNEL.read_text('utf-8')!r}, 'in_kernel', 'exec'), _test_side)"
    return f"_test_side = {{}}; {load}; _test_side['start'](); {code}"


def pytest_configure(config):
    if hasattr(config.option, "nbval"):
        config.option.nbval_lax = False
        config.option.nbval_current_env = True
        config.option.nbval_cell_timeout = min(config.option.nbval_cell_timeout, 90)
        config.option.nbval_sanitize_with = str(IN_KERNEL.with_name("sanitise.cfg"))


def pytest_ignore_collect(collection_path):
    """Worksheets are not re-executed: their starters are meant to fail."""
    return (
        collection_path.suffix == ".ipynb" and collection_path.parent.name == "exercises"
    ) or None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if type(item).__name__ != "IPyNbCell":
        return (yield)
    if item.cell.execution_count is None:
        item.raise_cell_error("This cell has no stored run to compare with.")
    if item.options["skip"] or not item.options["check"]:
        item.raise_cell_error("Every cell must be run and compared.")
    kernel = item.parent.kernel
    first = not hasattr(kernel, "prepared")
    kernel.prepared = True
    reply = kernel.kc.execute(preamble(item.cell, first), silent=True, reply=True, timeout=90)
    assert reply["content"]["status"] == "ok", reply["content"]
    yield
    stored, fresh = _pictures(item.cell.outputs), _pictures(item.test_outputs)
    if len(stored) != len(fresh) or not all(map(_look_alike, stored, fresh)):
        item.raise_cell_error("A picture differs from the stored one.")
    return None


def _pictures(outputs):
    bundles = [output.get("data", {}) for output in outputs]
    return [data[kind] for data in bundles for kind in ("image/png", "image/jpeg") if kind in data]


def _look_alike(one, other):
    """Compared as thumbnails, since fonts are drawn a little differently on each machine."""
    from PIL import Image, ImageChops, ImageStat

    thumbnails = [
        Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB").resize((24, 24), Image.BOX)
        for data in (one, other)
    ]
    return max(ImageStat.Stat(ImageChops.difference(*thumbnails)).mean) < 4
