"""The syntax of Quarto, MyST, Jekyll and MkDocs. It gets its plain meaning or a fault.

In a notebook, what has no meaning here stays as typed, which is how its author saw it in Jupyter.
"""

import re
from dataclasses import replace

from builder.faults import FileFaults
from builder.maths.mathml import is_command
from builder.read.files import is_notebook
from builder.read.source import Directive, Fence, Line, number_lines

CALLOUTS = {
    **dict.fromkeys(["note", "tip", "hint", "important", "seealso", "admonition"], "note"),
    **dict.fromkeys(["warning", "caution", "attention", "danger", "error"], "warning"),
}
_CELLS = ("python", "code-cell", "pyodide", "pyodide-python")
_SAMPLES = ("code", "code-block", "sourcecode")
_OPTION = re.compile(r":[\w-]+:( .*)?")

_FOREIGN = re.compile(
    r"""(?P<role>\{[a-z][\w:-]*\})(?=`)
      | (?P<tag>\{%|\{\{[<%]|\{\{\s*(?:site|page)\.)
      | (?P<attributes>\{:[ .\#a-z](?![^{}]*(?:width|height)=)|^\s*\{\#[\w:-]+\})
      | (?P<formula>\\?\\(?P<command>[a-zA-Z]{2,})(?![\w\\]|\.\w)|\$+[^\s$]*(?:\^|_\{))""",
    re.VERBOSE,
)
_FOREIGN_LINE = re.compile(
    r"(?P<target>\([\w:-]+\)=$)|(?P<admonition>(?:!!!|\?\?\?\+?) [a-z]+)", re.MULTILINE
)
_FIXES = {
    "role": "Write a link as [text](02-lesson.md#heading), and a formula as $x$.",
    "tag": "Write a link as [text](02-lesson.md), an image as ![text](a.png), or \\{ for a plain brace.",
    "attributes": 'Remove it. Name a heading as "## Title {#name}", and an equation with \\label{name}.',
    "target": 'Name the heading itself, as in "## Title {#name}".',
    "admonition": 'Write "::: callout note", then its text, then ":::".',
}
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+):(?!//)", re.IGNORECASE)
_KNOWN_SCHEMES = {
    "mailto",
    "tel",
    "sms",
    "geo",
    "data",
    "file",
    "javascript",
    "about",
    "magnet",
    "news",
    "xmpp",
}


def refuse_foreign_syntax(source: str, start: int, end: int, line: int, fault: FileFaults) -> None:
    """Looks at `source[start:end]`, which starts at `line` and holds no code or formula."""
    if is_notebook(fault.file):
        return
    text = source[start : end + 1]  # one more character shows the backtick after a role
    for found in _FOREIGN.finditer(text) if "{" in text or "\\" in text or "$" in text else ():
        at = line + found.string.count("\n", 0, found.start())
        command, follows = found["command"], found.string[found.end() :][:1]
        if found.start() == end - start or (command and follows != "{" and not is_command(command)):
            continue
        if found["formula"]:
            problem = f'"{found[0]}" looks like LaTeX, but is in no formula.'
            fault(at, problem, "Put a $ on each side of the formula, or backticks to show it as code.")
        else:
            fault(at, f'"{found[0].strip()}" is another tool\'s syntax.', _FIXES[found.lastgroup or ""])
        return


def refuse_foreign_line(line: Line, fault: FileFaults) -> None:
    if (found := _FOREIGN_LINE.match(line.text)) and not is_notebook(fault.file):
        fault(line.line, f'"{found[0]}" is another tool\'s syntax.', _FIXES[found.lastgroup or ""])


def refuse_foreign_address(written: str, line: int, fault: FileFaults) -> None:
    if written.startswith("attachment:") and is_notebook(fault.file):
        return
    if (scheme := _SCHEME.match(written)) and scheme[1].lower() not in _KNOWN_SCHEMES:
        problem = f'A browser cannot follow the link "{written}".'
        fault(line, problem, 'Link to a heading as "#name", or in another lesson as "02-lesson.md#name".')


def braced_fence(fence: Fence, fault: FileFaults) -> Fence | Directive:
    """What a fence such as ```{python} or ```{note} means here. A callout's lines are still to be scanned."""
    inside, _, argument = f"{fence.language} {fence.info}".removeprefix("{").partition("}")
    name, argument = re.split("[ ,]", inside)[0], argument.strip()
    lines = number_lines(fence.code, fence.line + 1)
    if name.startswith(".") or name in _SAMPLES:
        return replace(fence, language=name[1:] if name.startswith(".") else argument, info="")
    # In a notebook only a code cell runs.
    if is_notebook(fault.file) and (name not in (*CALLOUTS, "math") or _OPTION.fullmatch(lines[0].text)):
        return replace(fence, language="python" if name in _CELLS else "", info="")
    if name not in (*CALLOUTS, *_CELLS, "math"):
        fix = 'Write "```python" to show code, "::: cell" to run it, or "::: callout note" for a box.'
        fault(fence.line, f'"```{{{name}}}" is another tool\'s syntax.', fix)
    elif option := _OPTION.fullmatch(lines[0].text):
        fault(lines[0].line, f'The option "{option[0]}" is another tool\'s syntax.', "Remove it.")
    elif name in CALLOUTS:
        return Directive("callout", f"{CALLOUTS[name]} {argument}", fence.line, children=[*lines])
    elif name in _CELLS:
        return Directive("cell", "", fence.line, children=[replace(fence, language="python", info="")])
    return replace(fence, language="math" if name == "math" else "")
