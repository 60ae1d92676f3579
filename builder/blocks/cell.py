"""`::: cell [NAME] [fails]`: Python that the learner can change and run."""

import hashlib

from builder.blocks._runnable import editor, only_fence, program, rehearsal_of
from builder.lesson.page import Page
from builder.source.scanner import Block, Fence
from page_python.practice.display import display
from page_python.practice.output import discard, printing_to

FAILS = "fails"


def render(block: Block, page: Page) -> str:
    words = block.argument.split()
    fails = bool(words) and words[-1].lower() == FAILS
    name = " ".join(words[:-1] if fails else words)
    element_id = page.claim_id(name, block.line) if name else page.new_id("cell")
    if not (fence := only_fence(block, page)):
        return ""
    if not fails:
        _rehearse(fence, page)
    page.browser.add_cell_code(fence.code, fence.code_line, may_fail=fails)

    keys = rehearsal_of(page).keys
    key = name or _likeness(fence.code)
    while key in keys:
        key += "+"
    keys.add(key)
    label = page.say("cell_label", number=len(keys))
    at = block.children.index(fence)
    return page.template(
        "cell",
        before=page.markdown(block.children[:at]),
        editor=editor(fence, page, key=key, label=label, id=element_id, fails=fails),
        after=page.markdown(block.children[at + 1 :]),
    )


def _rehearse(fence: Fence, page: Page) -> None:
    rehearsal = rehearsal_of(page)
    if not rehearsal.setup_ran:
        return
    failed_before, rehearsal.a_cell_failed = rehearsal.a_cell_failed, True
    context = f'This cell is not marked "{FAILS}", but raises'
    with page.python.running(fence.code_line, context, rehearsal.shared), printing_to(discard):
        try:
            display(program(fence, page).run(rehearsal.shared))
        except NameError:
            if not failed_before:  # otherwise the earlier cell's fault explains it
                raise
        rehearsal.a_cell_failed = failed_before


def _likeness(code: str) -> str:
    """A key that depends on the code alone. Its first 64 bits change little when the code changes little.

    So the page can find the work that a learner saved before the author edited the cell.
    """
    text = " ".join(code.split())
    hashes = [_hash(piece) for piece in {text[start : start + 4] for start in range(len(text))}]
    bits = sum(1 << bit for bit in range(64) if 2 * sum(each >> bit & 1 for each in hashes) > len(hashes))
    return f"cell-{bits:016x}{_hash(text) % 256:02x}"


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
