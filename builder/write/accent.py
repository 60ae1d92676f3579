"""A course's accent colour, darkened or lightened until text in it can be read."""

from builder.faults import Fault, suggest
from builder.read.course import Course

DEFAULT_ACCENT = "#1b5f68"

# Relative luminances that keep a contrast of 4.5 on every background in tokens.css.
_MOST_ON_LIGHT = 0.125
_LEAST_ON_DARK = 0.4

Light = tuple[float, ...]
"""Red, green and blue in linear light, where luminance is a weighted sum."""


class Accent:
    def __init__(self, course: Course, faults: list[Fault]) -> None:
        light = _light_of(_as_hex(course, faults))
        luminance = 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]
        shade = _MOST_ON_LIGHT / max(luminance, _MOST_ON_LIGHT)
        self.on_light = _hex_of(tuple(channel * shade for channel in light))
        self.on_dark = _hex_of(_lightened(light, luminance))

    @property
    def css(self) -> bytes:
        dark = f"@media screen and (prefers-color-scheme:dark){{:root{{--accent:{self.on_dark}}}}}"
        return f":root{{--accent:{self.on_light}}}{dark}".encode()


def _lightened(light: Light, luminance: float) -> Light:
    if luminance >= _LEAST_ON_DARK:
        return light
    # More of the same light keeps the hue. White makes up the rest, and keeps it from glaring.
    gain = max(1, min(0.7 / max(light), 0.75 * _LEAST_ON_DARK / luminance)) if luminance else 1
    white = (_LEAST_ON_DARK - gain * luminance) / (1 - gain * luminance)
    return tuple(gain * channel * (1 - white) + white for channel in light)


def _as_hex(course: Course, faults: list[Fault]) -> str:
    written = course.settings.accent or DEFAULT_ACCENT
    if written.startswith("#"):
        return written if len(written) == 7 else "#" + "".join(digit * 2 for digit in written[1:])
    import webcolors

    try:
        return str(webcolors.name_to_hex(written))
    except ValueError:
        fix = suggest(written, webcolors.names(), 'Use a CSS colour name, or a code such as "#0b6e4f".')
        faults.append(course.setting_fault("accent", f'There is no colour called "{written}".', fix))
        return DEFAULT_ACCENT


def _light_of(colour: str) -> Light:
    values = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    return tuple(value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in values)


def _hex_of(light: Light) -> str:
    values = (12.92 * part if part <= 0.0031308 else 1.055 * part ** (1 / 2.4) - 0.055 for part in light)
    return "#" + bytes(round(255 * value) for value in values).hex()
