"""Reading and moving a figure as a reader does."""

from playwright.sync_api import expect

from tests.support.reader import PATIENCE_MS


def figure_on(page, name):
    figure = page.locator(f"figure[data-figure={name}]")
    figure.locator(".figure-stage").scroll_into_view_if_needed()
    return figure


def picture(figure):
    return figure.locator(".figure-stage > svg:visible")


def reading(figure, name):
    text = figure.locator(f"output[name={name}]").inner_text()
    return float(text.replace("−", "-").replace(",", ""))


def expect_readouts(figure, **texts):
    for name, text in texts.items():
        expect(figure.locator(f"output[name={name}]")).to_have_text(text)


def expect_status(figure, words):
    expect(figure.locator(".figure-status")).to_contain_text(words)


def press(root, label, times=1):
    for _ in range(times):
        root.get_by_role("button", name=label, exact=True).click()


def nudge(figure, handle, key, times=1):
    for _ in range(times):
        figure.get_by_role("slider", name=handle).press(key)


def centre(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def settle(figure):
    """Waits until the figure has drawn its answer to all that was done, and has stopped moving."""
    expect(figure).to_have_attribute("data-settled", "true")


def play_to_the_end(figure, label):
    """The last step is shown a tick before Play stops. A control moved in between would carry the run on."""
    press(figure, label)
    expect(figure).to_have_attribute("data-settled", "true", timeout=PATIENCE_MS)


def drag(element, dx, dy):
    x, y = centre(element)
    mouse = element.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + dx, y + dy, steps=4)
    mouse.up()


def swipe(page, x, y, dx, dy):
    """A real touch, which the browser may turn into a scroll. Chromium only."""
    session = page.context.new_cdp_session(page)
    for step in range(7):
        point = {"x": x + dx * step / 6, "y": y + dy * step / 6}
        session.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()
