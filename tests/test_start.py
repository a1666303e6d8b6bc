"""start.py, as far as it can be tried without installing. .ci/other-installs does the rest."""

import subprocess
import sys

import pytest

import start


def test_pips_settings_reach_uv_in_pips_own_order():
    listing = "global.index-url='https://a/simple'\n:env:.index-url='https://b/simple'\n"
    listing += "install.proxy='http://p:8080'\nglobal.extra-index-url='\\nhttps://c\\nhttps://d'"
    assert start.pip_settings(listing) == {
        "index-url": "https://b/simple",
        "proxy": "http://p:8080",
        "extra-index-url": "https://c https://d",
    }


def test_this_environment_is_whole_and_a_bare_one_is_not():
    assert start.works(sys.executable, "-I", "-c", start.IS_WHOLE)
    assert not start.works(sys.executable, "-I", "-S", "-c", start.IS_WHOLE)
    assert not start.works("no-such-python", "-c", "")


def test_a_failed_install_shows_pips_own_words(monkeypatch):
    failure = subprocess.CompletedProcess([], 1, "", "ERROR: No space left on device")
    monkeypatch.setattr(start, "own_pip", list)
    monkeypatch.setattr(start, "attempt", lambda *command: failure)
    with pytest.raises(SystemExit, match="No space left on device"):
        start.install_with_pip([], afresh=False)
