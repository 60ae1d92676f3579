"""A question with many variants: what it adds to a build and to its page, and how soon another is shown."""

from bench.harness import Bench

COUNT = 500
LESSON = """# Homework

::: numbers step
Start from $w = `{python} w`$, with trips of `{python} km` km and `{python} minutes` minutes.

::: variants COUNT
```python
import numpy as np
from pycore import gradient, loss
w, km = np.random.randint(1, 9), np.random.randint(1, 9, 3)
minutes = km * np.random.randint(2, 30)
```
:::

- The loss = `loss(w, km, minutes)`
  - `3 * loss(w, km, minutes)`: That is the sum.
- The gradient = `gradient(w, km, minutes)`
  - `gradient(w, km, minutes) / 2`: You left out the 2.

::: solution
It is $`{python} w` - 0.05 \\times `{python} gradient(w, km, minutes)`$.
:::
:::
"""
TRY_ANOTHER = """() => {
  const started = performance.now();
  document.querySelector("[data-another]").click();
  document.body.offsetHeight;
  return performance.now() - started;
}"""


def run(bench: Bench) -> None:
    sizes = []
    for count in (2, COUNT):
        course, site = bench.new_folder(), bench.new_folder()
        (course / "course.yml").write_text("title: Variants\n")
        (course / "01-homework.md").write_text(LESSON.replace("COUNT", str(count)))
        seconds = [bench.foghill("build", course, "-o", site) for _ in range(bench.repeats)]
        bench.report(f"Build a question with {count} variants", seconds, "s")
        sizes.append((site / "homework.html").stat().st_size)
    bench.report("Page growth for each variant", [(sizes[1] - sizes[0]) / (COUNT - 2)], "bytes")
    with bench.browser() as page:
        page.goto((site / "homework.html").as_uri())
        bench.report("Try another", [page.evaluate(TRY_ANOTHER) for _ in range(20)], "ms", at_most=16)
