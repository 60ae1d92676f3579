"""What notebooks import from `IPython.display`. IPython itself is large, and expects a kernel."""

import html
from pathlib import Path
from typing import Any

from page_python.practice.display import display
from page_python.practice.limits import NETWORK, NotInPageError
from page_python.practice.output import current_screen

__all__ = ["HTML", "SVG", "IFrame", "Image", "Latex", "Markdown", "Math", "YouTubeVideo"]
__all__ += ["clear_output", "display"]


def clear_output(wait: bool = False) -> None:
    current_screen().clear()


def set_matplotlib_formats(*formats: str, **options: Any) -> None:
    """Figures are sharp already."""


class _Shown:
    """`data` is the content, or the name of a file that holds it."""

    def __init__(
        self, data: Any = None, url: str | None = None, filename: str | Path | None = None, **options: Any
    ) -> None:
        text = str(url or filename or data) if not isinstance(data, bytes) else ""
        is_named = bool(url or filename) or (isinstance(self, Image | SVG) and "<" not in text and bool(text))
        if is_named and text.startswith(("http://", "https://")):
            raise NotInPageError(*NETWORK)
        self.data = Path(text).read_bytes() if is_named else data
        self.alt, self.shown_width = options.get("alt"), options.get("width")

    def _text(self) -> str:
        return self.data.decode() if isinstance(self.data, bytes) else str(self.data)


class HTML(_Shown):
    _repr_html_ = _Shown._text


class Markdown(_Shown):
    _repr_markdown_ = _Shown._text


class Latex(_Shown):
    _repr_latex_ = _Shown._text


class Math(_Shown):
    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self._text().strip('$')}$"


class SVG(_Shown):
    _repr_svg_ = _Shown._text


class Image(_Shown):
    def _repr_mimebundle_(self, **options: Any) -> dict[str, bytes]:
        kind = {b"\xff\xd8": "jpeg", b"GI": "gif"}.get(self.data[:2], "png")
        return {f"image/{kind}": self.data}


class IFrame:
    """Shown as a link, since a page asks no other host for anything."""

    def __init__(self, src: str, *size: Any, **options: Any) -> None:
        self.src = src

    def _repr_html_(self) -> str:
        return '<a href="{0}">{0}</a>'.format(html.escape(self.src))


class YouTubeVideo(IFrame):
    def __init__(self, id: str, *size: Any, **options: Any) -> None:
        super().__init__(f"https://www.youtube.com/watch?v={id}")
