import shutil

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import expect

from tests.support import cells, drivers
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
def shipped(tmp_path_factory, worker_id):
    """Gives what a command makes of How Models Learn. It is made once for all the test processes."""
    base = tmp_path_factory.getbasetemp()

    def made_by(command, name):
        output = (base if worker_id == "master" else base.parent) / name
        with FileLock(output.with_suffix(".lock")):
            if not output.exists():
                result = foghill(command, ROOT / "content", "-o", output)
                assert result.returncode == 0, result.stderr
        return output

    return made_by


@pytest.fixture(scope="session")
def shipped_site(shipped):
    return shipped("build", "shipped")


@pytest.fixture(scope="session")
def shipped_package(shipped):
    """In SCORM 1.2."""
    return shipped("scorm", "package.zip")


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
    program = shutil.which("chromium-headless-shell") or chromium_on_path()
    # As in a reader's browser: a frame from another site has its own process, and text its true width.
    return {
        **browser_type_launch_args,
        "executable_path": program,
        "args": ["--site-per-process", "--font-render-hinting=none"],
    }


@pytest.fixture
def page(browser):
    with watched_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def cells_url(tmp_path_factory):
    with hosted(TinyCourse(tmp_path_factory.mktemp("cells"), cells.FILES).build()) as url:
        yield url


@pytest.fixture(scope="module")
def cells_page(browser, cells_url):
    """One page, and so one start of Python, for all of a module's tests."""
    with watched_page(browser) as page:
        page.goto(cells_url + "a.html")
        yield page


@pytest.fixture(params=drivers.ENGINES)
def reader(request):
    """The same hands and eyes in each engine."""
    if request.param == "chromium":
        yield drivers.PlaywrightDriver(request.getfixturevalue("page"))
    else:
        with getattr(drivers, request.param)() as driver:
            yield driver
