"""Lets `pytest exercises` find the answers in the saved worksheets."""

from guessing.checking.terminal import pytest_configure  # noqa: F401
