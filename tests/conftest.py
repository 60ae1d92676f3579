import shutil

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import expect

from tests.support.chromium import chromium_on_path
from tests.support.courses import ROOT, TinyCourse, foghill
from tests.support.distribution import never_the_official_one, packed
from tests.support.hosting import hosted
from tests.support.reader import watched_page

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)
never_the_official_one()


@pytest.fixture
def course(tmp_path):
    """A course with a title and no lessons yet."""
    return TinyCourse(tmp_path)


@pytest.fixture(scope="session")
def shipped_site(tmp_path_factory, worker_id):
    """The folder of How Models Learn, built once for all the test processes."""
    base = tmp_path_factory.getbasetemp()
    site = (base if worker_id == "master" else base.parent) / "shipped"
    with FileLock(site.with_suffix(".lock")):
        if not (site / "index.html").exists():
            result = foghill("build", ROOT / "content", "-o", site)
            assert result.returncode == 0, result.stderr
    return site


@pytest.fixture(scope="session")
def distribution(tmp_path_factory):
    """For a test whose lessons import Matplotlib or pandas. They are packed once, and kept in the cache."""
    packed(tmp_path_factory.mktemp("distribution"), "matplotlib", "pandas")


@pytest.fixture(scope="session")
def shipped_url(shipped_site):
    with hosted(shipped_site) as url:
        yield url


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    # The whole browser draws its own interface for each new context, which costs more than most tests do.
    return {
        **browser_type_launch_args,
        "executable_path": shutil.which("chromium-headless-shell") or chromium_on_path(),
    }


@pytest.fixture
def page(browser):
    with watched_page(browser) as page:
        yield page
