"""A small course of questions, and the moves of a learner who answers them."""

import json

from playwright.sync_api import expect

from tests.support.courses import lesson

DIRECTION = """
::: quiz direction
Where the slope is $+12$, which way does *descent* go?

- [x] Down
  > The loss rises to the right.
- [ ] Up
  > That follows the slope $\\nabla L$ uphill.
- [ ] <b>Nowhere</b> & `<stay>`
:::
"""

SQUARES = """
::: quiz squares
Which of these square `e`?

- [x] `e ** 2`
  > A power.
- [x] `e * e`
- [ ] `e ^ 2`
  > That works on bits.

Two ways are enough.
:::
"""

STEP = """
::: numbers step
Take one step from $w = 0$.

- The gradient = `gradient(0, km, minutes)`
  - `gradient(0, km, minutes) / 2`: You left out the **2**.
- New w = `1.5` ± 0.1 minutes per km

::: hint
The errors are −3 and −9.
:::
::: hint
Multiply each by its input.
:::
::: solution
It is −30, and then 1.5.
:::
:::
"""

CELL = """
::: cell notes
```python
print("hello")
```
:::
"""

SETUP = """
::: setup
```python
from pycore import gradient
km, minutes = [1, 3], [3, 9]
```
:::
"""

FILLER = "\n\n".join(["Some words."] * 40)

QUESTIONS = {
    "01-first.md": lesson(f"{DIRECTION}{SQUARES}", "First"),
    "02-second.md": lesson(f"{SETUP}{STEP}{CELL}\n{FILLER}\n\n## Far down\n\n{FILLER}\n", "Second"),
    "03-third.md": lesson(FILLER, "Third"),
}


def quiz(page, name):
    return page.locator(f"[data-quiz={name}]")


def answer(page, name, *labels):
    for label in labels:
        quiz(page, name).get_by_label(label).check()
    quiz(page, name).get_by_role("button", name="Check").click()
    return quiz(page, name)


def fill_in(page, *typed):
    exercise = page.locator("[data-exercise=step]")
    for index, text in enumerate(typed):
        exercise.get_by_role("textbox").nth(index).fill(text)
    exercise.get_by_role("button", name="Check").click()
    return exercise


def code_box(page):
    return page.locator("[data-cell]").get_by_role("textbox")


def expect_verdict(question, result, words=""):
    expect(question.locator("[role=status]")).to_contain_text(words)
    assert question.get_attribute("data-result") == result


def press(page, name):
    page.locator("[data-work]").get_by_role("button", name=name).click()


def told(page):
    return page.locator("[data-work]").get_by_role("status")


def give_to_import(page, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Import")
    chooser.value.set_files({"name": "mine.json", "mimeType": "application/json", "buffer": content})
    expect(told(page)).to_contain_text("mine.json")


def export(root):
    """The downloaded file's name, and its data. `root` is a page or a frame."""
    with root.locator("html").page.expect_download() as download:
        press(root, "Export")
    return download.value.suggested_filename, json.loads(download.value.path().read_bytes())


def hand_in_text(page):
    press(page, "Copy my work")
    return page.get_by_label("Your work as text").input_value()
