"""Small pieces of HTML that the report's sections share. Each escapes the text that it is given."""

from collections.abc import Iterable, Mapping
from html import escape


def section(name: str, heading: str, *parts: str) -> str:
    """`heading` and `parts` are markup."""
    return f'<section id="report-{name}"><h2>{heading}</h2>{"".join(parts)}</section>'


def listing(kind: str, items: Iterable[str], tag: str = "ul") -> str:
    """`items` are markup. With none, there is no list."""
    inner = "".join(f"<li>{item}</li>" for item in items)
    return inner and f'<{tag} class="{kind}">{inner}</{tag}>'


def isolated(text: str) -> str:
    """A name in another script must not turn the words around it."""
    return f"<bdi>{escape(text)}</bdi>"


def bar(counts: Mapping[str, int], whole: int) -> str:
    """A stacked bar. The numbers always stand beside it, so a screen reader can skip it."""
    parts = (
        f'<i class="{kind}" style="width:{count / whole:.1%}"></i>' for kind, count in counts.items() if count
    )
    return f'<span class="report-bar" aria-hidden="true">{"".join(parts)}</span>'


def legend(labels: Mapping[str, str]) -> str:
    """`labels` are markup."""
    items = "".join(f'<span><i class="{kind}"></i>{label}</span>' for kind, label in labels.items())
    return f'<p class="report-legend" aria-hidden="true">{items}</p>'
