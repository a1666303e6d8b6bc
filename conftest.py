import os

import pytest

pytest_plugins = ["tests.notebook_tools.strict_nbval"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
