"""What the browser keeps of Python between visits, and the series page's head start."""

import random
import re
import zlib

import pytest
from playwright.sync_api import expect

from tests.support import drivers
from tests.support.courses import TinyCourse, lesson
from tests.support.figures import expect_readouts, figure_on
from tests.support.hosting import SubPathHandler, hosted
from tests.support.parcels import running_first
from tests.support.reader import wait_for_python

# It cannot be compressed, so its parcel has nearly every character in it.
NOISE = random.Random(0).randbytes(1_000_001)
FIGURE = """
import zlib
from pathlib import Path
from pycore.drawing import Axis, Plot, Scene, Slider, figure

@figure(n=Slider("n", 0, 9, start=0, step=1))
def checksum(n):
    sum = zlib.crc32(Path("data/noise.bin").read_bytes()) + n
    return Scene(Plot(Axis("x", 0, 1), Axis("y", 0, 1)), readouts={"sum": f"#{sum}"})
"""
KEPT = """async () => (await (await caches.open("foghill-assets")).keys())
  .map((key) => [key.url.split("/").pop(), Number(key.headers.get("x-bytes"))])"""


class Activities(SubPathHandler):
    """Gives the site any number of addresses, and calls its scripts UTF-8, as Moodle does."""

    def translate_path(self, path):
        return super().translate_path(re.sub(r"activity-\d/", "", path))

    def guess_type(self, path):
        return "application/x-javascript; charset=utf-8" if path.endswith(".js") else super().guess_type(path)

    def end_headers(self):
        self.send_header("X-Content-Type-Options", "nosniff")
        super().end_headers()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "01-figure.md": lesson("Жук.\n\n::: figure checksum\n:::\n"),
        "02-cell.md": lesson("::: cell\n```python\n6 * 7\n```\n:::\n"),
        "figures/checksum.py": FIGURE,
        "data/noise.bin": NOISE,
    }
    return TinyCourse(tmp_path_factory.mktemp("store"), files).build()


@pytest.fixture(scope="module")
def url(site):
    with hosted(site, Activities) as url:
        yield url


def hashes_fetched(page):
    """A list that fills with the hash of each file that could have been kept, as the page asks for it."""
    hashes = []
    page.on("request", lambda request: hashes.extend(re.findall(r"\.([0-9a-f]{32})\.\w+", request.url)))
    return hashes


def kept(page):
    return dict(page.evaluate(KEPT))


def wait_until(page, condition):
    for _ in range(1200):
        if condition():
            return
        page.wait_for_timeout(50)
    raise TimeoutError


def use_figure(page):
    figure_on(page, "checksum").get_by_role("slider").press("ArrowRight")
    expect_readouts(figure_on(page, "checksum"), sum=f"#{zlib.crc32(NOISE) + 1}")


def first_visit(page, url):
    fetched = hashes_fetched(page)
    page.goto(f"{url}figure.html")
    use_figure(page)
    wait_until(page, lambda: kept(page).keys() >= {*fetched})
    return [*{*fetched}]  # the top fonts are linked to, and then fetched from the HTTP cache to be kept


def test_another_address_fetches_only_what_was_lost_or_damaged(page, url, site):
    first = first_visit(page, url)
    starting = page.evaluate("['worker', 'code', 'start'].flatMap((part) => foghill.site.runtime[part])")
    assert len(first) == len(starting) + 2, "Python and the fonts"
    assert sorted(kept(page)) == sorted(first), "no file of the course is kept"

    page.evaluate("localStorage.work = 1")  # with none, the first paint would not wait for the store
    fetched = hashes_fetched(page)
    page.goto(f"{url}activity-2/figure.html")
    use_figure(page)
    page.wait_for_function(
        "[...document.fonts].some((face) => face.status === 'loaded' && /U\\+400/.test(face.unicodeRange))"
    )
    assert fetched == []

    [fonts] = (path.name.split(".")[-2] for path in site.glob("assets/fonts.*.css"))
    worker, start = page.evaluate(
        "[foghill.site.runtime.worker[0], foghill.site.runtime.start[0]].map((url) => url.split('.').at(-2))"
    )
    page.evaluate(
        """async (hashes) => {
          const cache = await caches.open("foghill-assets");
          for (const key of hashes.map((hash) => `/foghill-assets/${hash}`)) {
            const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
            bytes[bytes.length >> 1] ^= 1;
            await cache.put(key, new Response(bytes));
          }
        }""",
        [fonts, worker, start],
    )
    page.goto(f"{url}activity-3/figure.html")
    use_figure(page)
    wait_until(page, lambda: all(kept(page).values()))  # they have been written again
    assert sorted(fetched) == sorted([fonts, worker, start])


NEVER_ANSWERS = "caches.open = () => new Promise(() => {})"
# Asked at that moment, since a later sheet has Chromium make every face anew.
NOTE_FONTS_WHEN_SHOWN = """addEventListener("foghill:first-fonts", () => {
  window.hadFonts = [...document.fonts].some((face) => face.status === "loaded");
})"""


@pytest.mark.parametrize("store", ["", NEVER_ANSWERS], ids=["empty", "silent"])
@pytest.mark.parametrize("fonts_arrive", [True, False])
def test_a_page_that_waits_for_stored_fonts_is_shown_without_them(page, url, store, fonts_arrive):
    page.add_init_script(f"localStorage.work = 1; {store}; {NOTE_FONTS_WHEN_SHOWN}")
    if not fonts_arrive:
        page.route("**/fonts*.css", lambda route: route.abort())
    page.goto(f"{url}cell.html")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(page.locator("body")).to_have_css("opacity", "1")
    assert page.evaluate("hadFonts") == fonts_arrive
    page.problems.clear()


SPOIL_ARCHIVES = """{const post = MessagePort.prototype.postMessage;\
MessagePort.prototype.postMessage = function (message) {\
  const archive = message.archive?.slice().fill(7, -9);\
  post.call(this, archive ? { ...message, archive } : message) }};"""


def test_a_worker_can_neither_reach_the_store_nor_have_other_bytes_kept(page, url):
    page.route("**/python-worker.*", running_first(SPOIL_ARCHIVES))
    page.goto(f"{url}cell.html")
    page.get_by_role("textbox").first.fill(
        "import js\njs.eval('try { typeof caches.open } catch { `denied` }')"
    )
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator("[data-output]")).to_contain_text("denied")
    assert len(kept(page)) == 2, "only the fonts"


def test_the_store_drops_what_is_oldest_and_stays_within_its_share(page, url):
    page.add_init_script("navigator.storage.estimate = async () => ({ quota: 40e6, usage: 0 })")
    page.goto(f"{url}cell.html")
    page.evaluate(
        """async () => {
          const headers = { "x-bytes": 9e6 };
          await (await caches.open("foghill-assets")).put(new Request("/old", { headers }), new Response(""));
          await (await caches.open("another site's")).put("/theirs", new Response(""));
        }"""
    )
    page.goto(f"{url}figure.html")
    use_figure(page)
    wait_until(page, lambda: "old" not in kept(page) and sum(kept(page).values()) > 8e6)
    page.reload()
    use_figure(page)
    assert 8e6 < sum(kept(page).values()) <= 10e6
    assert page.evaluate("caches.match('/theirs').then(Boolean)")


FULL_DISK = """{
  const { put } = Cache.prototype;
  Cache.prototype.put = async function (...entry) {
    if ((await this.keys()).length < 5) return put.apply(this, entry);
    window.refused = true;
    throw new DOMException("", "QuotaExceededError");
  };
}"""


def test_a_full_disk_gets_all_its_room_back_and_a_second_worker_still_starts(page, url):
    page.add_init_script(FULL_DISK)
    page.goto(f"{url}figure.html")
    use_figure(page)
    wait_until(page, lambda: page.evaluate("window.refused") and not kept(page))
    page.locator("a[rel=next]").click()
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator("[data-output]")).to_have_text("42")
    assert not kept(page)


def test_the_series_page_starts_the_worker_that_the_lesson_uses(page, url):
    with page.expect_worker() as started:
        page.goto(f"{url}index.html")
    assert page.locator("html").get_attribute("data-python") is None
    page.locator(".cards a").first.click()
    use_figure(page)
    assert page.workers == [started.value]


def test_a_head_start_that_fails_is_no_fault_of_the_lesson(page, url):
    page.route("**/python-code.*", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.goto(f"{url}index.html")
    page.locator(".cards a").first.click()
    wait_for_python(page)
    page.problems.clear()


def test_a_reader_who_saves_data_gets_no_head_start(page, url):
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', { value: true })")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{url}index.html", wait_until="networkidle")
    assert [each for each in requests if "/python-" in each] == []


@pytest.mark.other_browsers
@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_other_engines_read_the_parcels_and_keep_them(engine, url):
    paths = []

    def note(handler, *_):
        paths.append(handler.path)

    with getattr(drivers, engine)() as reader, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Activities, "log_request", note)
        for activity in (1, 2):
            reader.visit(f"{url}activity-{activity}/figure.html")
            reader.sees("html[data-python=ready]")
            reader.click("a[rel=next]")
            reader.click("[data-cell] button", "Run")
            reader.sees("[data-output]", "42")
    assert [path for path in paths if "activity-1/assets/python-start" in path]
    assert not [path for path in paths if re.search("activity-2/assets/python-(worker|code|start)", path)]
