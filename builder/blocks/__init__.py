"""The kinds of `:::` block. Each module has its node, how that is read, and how it is evaluated.

To add a kind, add its module and its line here, its template in site_template/templates/blocks and, if it
does something in the page, its widget in site_template/scripts/widgets.
"""

from builder.blocks import (
    callout,
    cell,
    cost,
    exercise,
    figure,
    numbers,
    own_data,
    playground,
    quiz,
    reveal,
    setup,
    source,
    tabs,
    trace,
)

KINDS = {
    "callout": callout.KIND,
    "cell": cell.KIND,
    "cost": cost.KIND,
    "exercise": exercise.KIND,
    "figure": figure.KIND,
    "numbers": numbers.KIND,
    "own-data": own_data.KIND,
    "playground": playground.KIND,
    "quiz": quiz.KIND,
    "reveal": reveal.KIND,
    "setup": setup.KIND,
    "source": source.KIND,
    "tabs": tabs.KIND,
    "trace": trace.KIND,
}
