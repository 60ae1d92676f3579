"""`::: numbers ID`: a question, then a list of fields whose answers are Python expressions."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from builder.blocks._fields import HOW, Field, NumberNode, opens_field, read_field
from builder.blocks._questions import canonical_python, is_withheld, read_variants, short_hash
from builder.evaluate.variants import Collision, VariedQuestion
from builder.read.layout import ItemList
from builder.read.reader import Kind, Reader
from builder.read.source import Directive, Source
from builder.tree import Content, walk


@dataclass(eq=False, kw_only=True)
class Numbers(VariedQuestion):
    fields: list[Field]
    explanation: Content
    hints: list[Content]
    solution: Content

    kind = template = "numbers"
    unsearched = ("explanation", "hints", "solution")

    def fingerprint(self) -> str:
        # Rounded, since two machines' last digits may differ.
        answers = (f"{field.target.value:.6g} {field.target.tolerance:.3g}" for field in self.fields)
        variants = self.variants
        drawing = [canonical_python(variants.code.text)] if variants and not variants.practice else []
        return short_hash(*sorted(answers), *drawing)

    def collisions(self) -> Iterator[Collision]:
        return (collision for field in self.fields for collision in field.collisions())

    def keep_variant(self) -> None:
        super().keep_variant()
        for number in walk(self.fields, NumberNode):
            number.variants.append(number.target)

    def show_first_variant(self) -> None:
        super().show_first_variant()
        for number in walk(self.fields, NumberNode):
            number.target = number.variants[0]


def read(directive: Directive, reader: Reader) -> Numbers:
    name = reader.names.claim(directive.argument, directive.line)
    hints, solutions = directive.parts("hint"), directive.parts("solution")
    body = [
        source
        for source in directive.children
        if source not in hints + solutions + directive.parts("variants")
    ]
    asking = list(itertools.takewhile(lambda source: not opens_field(source), body))
    question = reader.prose(asking)
    if len(asking) == len(body):
        reader.fault(directive.line, "This exercise has no field to fill in.", HOW)
    fields, rest = _read_fields(body[len(asking) :], reader)
    return Numbers(
        directive.line,
        name=name,
        question=question,
        fields=fields,
        explanation=reader.prose(rest),
        hints=[reader.prose(hint.with_argument) for hint in hints],
        solution=reader.prose(
            [source for each in solutions if not is_withheld(each) for source in each.with_argument]
        ),
        variants=read_variants(directive, reader),
    )


def _read_fields(sources: list[Source], reader: Reader) -> tuple[list[Field], list[Source]]:
    """The fields, and whatever follows them."""
    written = next(reader.lay_out(sources), None)
    if not isinstance(written, ItemList):
        return [], []
    fields = [field for item in written.items if (field := read_field(item, reader))]
    seen: dict[str, int] = {}
    for field in fields:
        if seen.setdefault(field.key, field.line) != field.line:
            problem = f"This label cannot be told from the one on line {seen[field.key]}."
            reader.fault(field.line, problem, "Reword one of them.")
    rest = [source for source in sources if source.line > written.items[-1][-1].line]
    if stray := next(filter(opens_field, rest), None):
        reader.fault(stray.line, "This field is cut off from the others.", "Keep the fields in one list.")
    return fields, rest


KIND = Kind(read, parts=("hint", "solution", "variants"), only_python=("variants",))
