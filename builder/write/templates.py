"""The Jinja templates: a course's own templates/ folder first, then Foghill's."""

import contextlib
import functools
import os
import traceback
from pathlib import Path

import jinja2

from builder.faults import Fault
from builder.locations import TEMPLATE
from builder.read.course import Course, direction_of
from builder.read.files import read_text
from builder.read.words import say
from builder.runtime.cache import cache_folder
from builder.tree import Content, Node
from builder.write.highlight import highlight
from builder.write.sanitise import sanitised
from builder.write.variants import differences

OVERRIDES = "templates"


class Templates:
    def __init__(self, course: Course) -> None:
        self._course = course
        folder = course.folder
        names = (path.relative_to(folder).as_posix() for path in (folder / OVERRIDES).rglob("[!.]*.html"))
        self.overrides = {name: read_text(folder, name, course.faults) or "" for name in names}

    def render(self, name: str, faults: list[Fault], /, **context: object) -> str:
        """An error in one of the course's own templates is added to `faults`."""
        try:
            return self._environment.get_template(name).render(context)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if frame.filename in self.overrides]
            if not own:
                raise
            problem = f"This template failed: {str(error).rstrip('.')}."
            faults.append(Fault(own[-1].filename, own[-1].lineno or 1, problem, "Correct it, or delete it."))
            return ""

    def __getstate__(self) -> dict[str, object]:
        """A child that is not forked is sent this, and Jinja's environment cannot be pickled."""
        return {name: value for name, value in vars(self).items() if name != "_environment"}

    def load_blocks(self) -> None:
        """So that no child of this process has to. An error shows when its template is rendered."""
        for path in (TEMPLATE / "templates" / "blocks").glob("*.html"):
            with contextlib.suppress(jinja2.TemplateError):
                self._environment.get_template(f"blocks/{path.name}")

    @functools.cached_property
    def _environment(self) -> jinja2.Environment:
        built_in = jinja2.FileSystemLoader(TEMPLATE / "templates")
        environment = jinja2.Environment(
            # An override extends the template that it replaces as "foghill/NAME".
            loader=jinja2.ChoiceLoader(
                [jinja2.FunctionLoader(self._override), built_in, jinja2.PrefixLoader({"foghill": built_in})]
            ),
            autoescape=True,
            finalize=_write_nodes,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_compiled_templates(),
        )
        environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
        environment.globals.update(
            course=self._course.settings, say=functools.partial(say, self._course.words)
        )
        environment.globals["direction_of"] = direction_of
        environment.filters.update(highlight=highlight, sanitised=sanitised, differences=differences)
        return environment

    def _override(self, name: str) -> tuple[str, str, None] | None:
        file = (Path(OVERRIDES) / name).as_posix()
        return (self.overrides[file], file, None) if file in self.overrides else None


@jinja2.pass_context
def _write_nodes(context: jinja2.runtime.Context, value: object) -> object:
    """Lets a block's template write `{{ caption }}` for a stretch of the tree."""
    if isinstance(value, Content | Node):
        return context["write"](value if isinstance(value, Content) else [value])
    return value


def _compiled_templates() -> jinja2.BytecodeCache | None:
    folder = cache_folder()
    return jinja2.FileSystemBytecodeCache(str(folder), "jinja-%s") if os.access(folder, os.W_OK) else None
