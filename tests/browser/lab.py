"""Drive real JupyterLab in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import urlopen

import nbformat
from playwright.sync_api import expect, sync_playwright

TOKEN = "only-for-these-tests"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=60_000)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def lab_server(folder, home):
    """`guessing start` itself, with its settings kept under `home`. Gives the address."""
    port = free_port()
    command = [sys.executable, "-m", "guessing", "start", folder, "--", "--no-browser"]
    command += [f"--port={port}", "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.extension_manager=readonly"]
    own = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    environment = {**os.environ, **own, "JUPYTER_TOKEN": TOKEN, "IPYTHONDIR": str(home / "ipython")}
    environment["NBGITPULLER_DEPTH"] = "0"  # a static host can't serve a shallow clone
    home.mkdir(parents=True, exist_ok=True)
    with (
        (home / "server.log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            wait_for(f"http://127.0.0.1:{port}/api", server)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@contextmanager
def static_host(folder):
    port = free_port()
    serve = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1"]
    with subprocess.Popen(serve, cwd=folder, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(f"http://127.0.0.1:{port}", server)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def wait_for(address, server):
    for _ in range(600):
        assert server.poll() is None, "The server stopped."
        try:
            return urlopen(address).close()
        except OSError:
            time.sleep(0.2)
    raise TimeoutError(address)


def write_notebook(path, *sources):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


class Notebook:
    """One notebook, open in a page."""

    PANEL = "window.jupyterapp?.shell.currentWidget"

    def __init__(self, page, address):
        self.page = page
        page.set_default_timeout(90_000)
        page.goto(address)
        self.wait_until_idle()

    def wait_until_idle(self):
        self.page.wait_for_function(
            f"{self.PANEL}?.sessionContext?.session?.kernel?.status == 'idle'"
        )

    def command(self, name, **args):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, args]
        )

    def sources(self):
        return self.page.evaluate(
            f"[...{self.PANEL}.content.model.cells].map(c => [c.type, c.sharedModel.source])"
        )

    def find(self, text):
        return next(
            n
            for n, (kind, source) in enumerate(self.sources())
            if kind == "code" and text in source
        )

    def cell(self, index):
        self.page.evaluate(
            f"async n => {{ const book = {self.PANEL}.content; book.activeCellIndex = n;"
            " book.deselectAll(); await book.scrollToItem(n); }",
            index,
        )
        return self.page.locator(".jp-NotebookPanel:visible .jp-Cell.jp-mod-active")

    def write(self, index, source):
        change = f"([n, s]) => {self.PANEL}.content.model.cells.get(n).sharedModel.setSource(s)"
        self.page.evaluate(change, [index, source])

    def start(self, index):
        """Run a cell without waiting, as for one that calls input(). Gives its output area."""
        cell = self.cell(index)
        self.page.evaluate(
            "() => { window.running = jupyterapp.commands.execute('notebook:run-cell') }"
        )
        return cell.locator(".jp-OutputArea").first

    def run(self, index):
        output = self.start(index)
        self.page.evaluate("async () => { await window.running }")
        return output

    def answer(self, text):
        box = self.page.locator(".jp-Cell.jp-mod-active .jp-Stdin-input")
        box.fill(text)
        handle = box.element_handle()
        box.press("Enter")
        handle.wait_for_element_state("hidden")
