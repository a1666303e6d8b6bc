"""Run notebooks as the tests do and store their outputs.

python -m tests.notebook_tools.store_outputs notebooks/01_randint.ipynb ...
"""

import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tests.notebook_tools.strict_nbval import preamble

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
WIDGET = "application/vnd.jupyter.widget-view+json"


def store_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    if path.parent.name != "exercises":
        _execute(notebook, path.parent)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    notebook.nbformat_minor = 5
    for cell in notebook.cells:  # ids stay as they are: corrections find their cells by them
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in ("typed", "seed", "tags")}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # its model dies with this kernel
            if "traceback" in output:
                output.traceback = [
                    _without_paths(f) for f in output.traceback if "in_kernel" not in f
                ]
                output.evalue = _without_paths(output.evalue)
    nbformat.write(notebook, path)


def _execute(notebook, folder):
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=90,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": str(folder)}},
    )
    with client.setup_kernel():
        code = [(n, cell) for n, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
        for count, (index, cell) in enumerate(code, 1):
            client.wait_for_reply(client.kc.execute(preamble(cell, count == 1), silent=True))
            client.execute_cell(cell, index, execution_count=count)


def _without_paths(text):
    return re.sub(r"(?:[~/][\w.~-]*)(?:/[\w.-]+)*/([\w-]+\.py)", r"\1", text)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        store_outputs(Path(name))
