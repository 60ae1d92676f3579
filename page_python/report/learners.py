"""Decides which hand-ins are one learner's, and what to call each learner."""

import os
import posixpath
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from page_python.report.hand_in import HandIn, one_line
from page_python.report.uploads import LeftOut

_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


@dataclass(eq=False)
class Learner:
    name: str
    hand_in: HandIn
    """Their newest."""
    shares_id_with: list[str] = field(default_factory=list)


def find_learners(hand_ins: list[HandIn]) -> tuple[list[Learner], list[LeftOut]]:
    """The learners by name, and the files that a newer one replaces."""
    from_paths = _names_from_paths(hand_ins)
    some_lack_ids = not all(each.learner_id for each in hand_ins)
    learners: list[Learner] = []
    replaced: list[LeftOut] = []
    known: dict[object, list[tuple[HandIn, Learner]]] = defaultdict(list)
    for hand_in in sorted(hand_ins, key=lambda each: -each.time):
        account = hand_in.account
        name = hand_in.name or one_line(account.name if account else from_paths[hand_in])
        clues: list[object] = [clue for clue in (account, hand_in.learner_id) if clue]
        # Format 1 has no id, but two exports from one browser share work saved in the same millisecond.
        if some_lack_ids:
            clues += [
                (name.casefold(), key, each["at"]) for key, each in hand_in.work.items() if "at" in each
            ]
        earlier = (pair for clue in clues for pair in known[clue])
        learner = next((whose for other, whose in earlier if _same_learner(hand_in, other)), None)
        if learner:
            replaced.append(LeftOut(hand_in.path, "older", learner.hand_in.path))
        else:
            learners.append(learner := Learner(name or _stem(hand_in.path), hand_in))
        for clue in clues:
            known[clue].append((hand_in, learner))
    _tell_apart(learners)
    return sorted(learners, key=lambda learner: learner.name.casefold()), replaced


def _same_learner(one: HandIn, other: HandIn) -> bool:
    """For two that share an account, an id, or both a name and a piece of work."""
    same_id = bool(one.learner_id) and one.learner_id == other.learner_id
    if one.account and other.account:
        if one.account != other.account:
            # Moodle numbers a learner afresh in each assignment.
            return same_id and one.account.name == other.account.name
        # A group hands in under one account.
        return same_id or not (one.name and other.name) or one.name.casefold() == other.name.casefold()
    return same_id or not (one.learner_id and other.learner_id)


def _names_from_paths(hand_ins: list[HandIn]) -> dict[HandIn, str]:
    """What is particular to each path: not the folders that all share, nor the name that Export gives."""
    folders = {each: each.path.split("/")[:-1] for each in hand_ins}
    shared = len(os.path.commonprefix(list(folders.values())))  # noqa: RUF071 (of whole parts)
    stems = {each: _own_part_of_stem(each) for each in hand_ins}
    places = Counter(stem for stem, _ in {(stems[each], tuple(folders[each])) for each in hand_ins})
    names = {}
    for each in hand_ins:
        own = [folder.removesuffix(".zip") for folder in folders[each][shared:]]
        if stems[each] and not (own and places[stems[each]] > 1):
            own.append(stems[each])
        names[each] = " / ".join(own or (folders[each][-1:] if len(hand_ins) == 1 else []))
    return names


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _own_part_of_stem(hand_in: HandIn) -> str:
    stem = _COPY_NUMBER.sub("", _stem(hand_in.path).removesuffix(".json"))
    return stem.replace(f"{hand_in.course}-work", "").strip(" -_")


def _tell_apart(learners: list[Learner]) -> None:
    by_name: dict[str, list[Learner]] = defaultdict(list)
    by_id: dict[str, list[Learner]] = defaultdict(list)
    for learner in sorted(learners, key=lambda learner: learner.hand_in.path):
        by_name[learner.name.casefold()].append(learner)
        by_id[learner.hand_in.learner_id].append(learner)
    for namesakes in (group for group in by_name.values() if len(group) > 1):
        for number, learner in enumerate(namesakes, 1):
            learner.name += f" ({number})"
    for sharing in (group for learner_id, group in by_id.items() if learner_id):
        for learner in sharing:
            learner.shares_id_with = [other.name for other in sharing[:6] if other is not learner]
