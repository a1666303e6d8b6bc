import itertools

import pytest

from tests.browser.lab import TOKEN, Notebook, chromium, find_chromium, lab_server, write_notebook

numbers = itertools.count()


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("No Chromium found. Install it, or set CHROMIUM to its path.")
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1200, "height": 1000})
    yield context.new_page()
    context.close()


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    """The learner's copy, and the address of the one server that shows it."""
    home = tmp_path_factory.mktemp("lab")
    with lab_server(home / "my-course", home / "jupyter") as address:
        yield home / "my-course", address


@pytest.fixture
def open_notebook(lab, page):
    def open_it(place):
        return Notebook(
            page, f"{lab[1]}/lab/workspaces/w{next(numbers)}/tree/{place}?token={TOKEN}"
        )

    return open_it


@pytest.fixture
def notebook_of(lab, open_notebook):
    def make(*sources):
        place = f"notebooks/trial{next(numbers)}.ipynb"
        write_notebook(lab[0] / place, *sources)
        return open_notebook(place)

    return make
