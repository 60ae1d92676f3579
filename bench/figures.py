"""Every figure of the course, moved in each way that it can be: from the event to the redrawn figure."""

import json
import math
import time
from collections.abc import Callable, Container, Iterator
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Locator, Page

from bench.browser import time_to_live
from bench.harness import Bench, percentile
from bench.host import hosted

MOVES_PER_REPEAT = 14
PLAY_MS_PER_REPEAT = 700
#: How long a reader spends on a lesson's opening words, at the very least.
OPENING_WORDS_MS = 5000
FRAME_SECONDS = 1 / 60
CLICKS = ("pressed", "switched", "playing", "drawn on")  # Play and a stroke begin with a click too
# A click that misses is timed again with this off, to tell the browser's share from the figure's.
HOLDING = "Chromium holds a worker's answer until the frame after a click"
HOLDING_FEATURE = "DeferRendererTasksAfterInput"

# The clock starts as the page is handed an event or an animation frame, and stops once the answer is in
# the document and laid out. Frames of Play in which nothing was due are not counted.
STOPWATCH = """(figure) => {
  const watch = { times: [], began: 0 };
  // Each move waits for its answer, so the last event before an answer is the one that caused it.
  const begin = () => { watch.began = performance.now(); };
  const inputs = ["pointerdown", "pointermove", "pointerup", "click"];
  for (const type of inputs) figure.addEventListener(type, begin, true);
  const request = (window.plainRequestAnimationFrame ??= window.requestAnimationFrame);
  window.requestAnimationFrame = (callback) => request((time) => {
    watch.began ||= performance.now();
    callback(time);
  });
  const changes = new MutationObserver(() => {});
  changes.observe(figure.querySelector(".figure-stage"), { childList: true, subtree: true });
  figure.addEventListener("figure-drawn", () => {
    figure.getBoundingClientRect();
    if (changes.takeRecords().length && watch.began) watch.times.push(performance.now() - watch.began);
    watch.began = 0;
  });
  return watch;
}"""
TAKE_TIMES = "watch => (watch.began = 0, watch.times.splice(0))"


class Row(NamedTuple):
    page: str
    figure: str
    way: str


def run(bench: Bench) -> None:
    measured = _measure_course(bench, lambda row: True)
    slow_clicks = {row for row, times in measured.items() if row.way in CLICKS and percentile(times, 95) > 16}
    slow_pages = {row.page for row in slow_clicks}
    unheld = _measure_course(bench, slow_clicks.__contains__, slow_pages, HOLDING_FEATURE)
    for row, times in measured.items():
        for name, percent in (("", 50), (": 95th percentile", 95)):
            target = 8 if percent == 50 and row.way in ("dragged", "slid") else 16
            own = percentile(unheld[row], percent) if row in unheld else math.inf
            limit = f"{HOLDING}; without that, {own:.3g} ms" if own <= target else ""
            samples = times if percent == 50 else [percentile(times, percent)]
            bench.report(f"{row.figure}, {row.way}{name}", samples, "ms", at_most=target, limit=limit)


def _measure_course(
    bench: Bench, wanted: Callable[[Row], bool], pages: Container[str] | None = None, *features_off: str
) -> dict[Row, list[float]]:
    measured: dict[Row, list[float]] = {}
    with hosted(bench.site) as host, bench.browser(None, *features_off) as page:
        for path in sorted(bench.site.glob("*.html")):
            if "data-figure=" not in path.read_text("utf-8") or not (pages is None or path.name in pages):
                continue
            time_to_live(page, host.url + path.name)
            page.wait_for_timeout(OPENING_WORDS_MS)
            for figure, name in _figures_ready(page):
                watch = figure.evaluate_handle(STOPWATCH)
                for way, move in _ways(figure, bench.repeats):
                    if wanted(row := Row(path.name, name, way)):
                        move()
                        _settle(figure)
                        measured.setdefault(row, []).extend(watch.evaluate(TAKE_TIMES))
    return {row: times for row, times in measured.items() if len(times) > 1}


def _figures_ready(page: Page) -> Iterator[tuple[Locator, str]]:
    for figure in page.locator("figure[data-figure]").all():
        is_driven = figure.get_attribute("data-driven") is not None
        if is_driven:
            _run_a_mistake(figure)
        yield figure, f"{figure.get_attribute('id')}" + (", by a learner's code" if is_driven else "")
    for valley in page.locator("figure#valley").all():
        valley.locator("[data-change]").click()
        editor = valley.get_by_role("textbox")
        editor.fill(f"{editor.input_value()}\n# changed")
        valley.locator("[data-run-source]").click()
        _settle(valley)
        yield valley, "valley, with its code changed"


def _run_a_mistake(figure: Locator) -> None:
    """Wrong code is the slower case, since the solution's marks are drawn too."""
    exercise = figure.locator("xpath=ancestor::*[@data-exercise]")
    if mistakes := json.loads(exercise.locator("[data-judging]").text_content() or "")["mistakes"]:
        exercise.locator("[data-cell]").get_by_role("textbox").fill(mistakes[0])
    exercise.locator("[data-run]").click()
    _settle(figure)


def _ways(figure: Locator, repeats: int) -> Iterator[tuple[str, Callable[[], None]]]:
    moves = MOVES_PER_REPEAT * repeats
    for play in figure.locator("[data-play]").all():
        yield "playing", partial(_play, figure, play, PLAY_MS_PER_REPEAT * repeats)
    # Wrong code can end a run far outside the range in which a drag changes anything.
    if figure.get_attribute("data-driven") is not None:
        for reset in figure.locator("[data-kind=reset]").all():
            yield "pressed", reset.click
    for grip in figure.locator(".figure-grip[role=slider]").all()[:3]:
        yield "dragged", partial(_drag, figure, grip, moves, 50, 50)
    for slider in figure.locator("input[type=range]").all():
        yield "slid", partial(_drag, figure, slider, moves, 90, 0)
    for pad in figure.locator(".is-pad").all() * (2 * repeats):
        yield "drawn on", partial(_drag, figure, pad, 6, 50, 50)
    for option in figure.locator("input:is([type=radio], [type=checkbox])").all() * repeats:
        yield "switched", option.click
    for button in figure.locator("[data-press]:not([data-play])").all() * repeats:
        yield "pressed", button.click


def _drag(figure: Locator, element: Locator, moves: int, across: float, down: float) -> None:
    element.hover(force=True)
    box, mouse = element.bounding_box(), figure.page.mouse
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.down()
    for move in range(1, moves + 1):
        swing = math.sin(move * 0.45)
        mouse.move(x + across * swing, y - down * swing)
        time.sleep(FRAME_SECONDS)  # Playwright's next call would take a processor from the figure
        _settle(figure)
    mouse.up()


def _play(figure: Locator, button: Locator, milliseconds: float) -> None:
    button.click()
    figure.page.wait_for_timeout(milliseconds)
    button.evaluate("button => button.textContent === button.dataset.pause && button.click()")


def _settle(figure: Locator) -> None:
    figure.evaluate("""figure => figure.dataset.settled === "true" || new Promise((resolve) => {
      const watch = new MutationObserver(() => {
        if (figure.dataset.settled === "true") resolve(watch.disconnect());
      });
      watch.observe(figure, { attributeFilter: ["data-settled"] });
    })""")
