"""Runs in Pyodide under Node: finds the interpreter's large tables that a figure seldom reads.

They would be a fifth of the download. Each travels with the part without which nothing leads to it.
"""

import ctypes
import importlib
import itertools
import json
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

REGIONS = ("cn", "hk", "jp", "kr", "tw")
# No symbol leads to these, so each is given by its start, its end and its CRC-32. After an upgrade, read
# the addresses from the constants in `iconv`, and in unicodedata's `capi_getucname` and `capi_getcode`.
ICONV = (2_827_936, 2_962_398, 0x03FC67B5)
CHARACTER_NAMES = (1_574_000, 2_020_320, 0x058CE3B1)
# Only code in the extension holds an address in these, and no data does.
OF_THE_EXTENSION = (
    (2_714_756, 2_740_400, 0xFBCFBED3),  # xz's checksums and SQLite's tables
    (2_740_928, 2_752_200, 0x99F0D833),  # SQLite's parser
    (2_761_120, 2_782_900, 0x5975A941),  # Zstandard's tables
    (2_803_392, 2_816_000, 0x17DC1A1E),  # `crypt`
    (3_000_928, 3_016_600, 0xEF914292),  # C++'s `from_chars`
    (3_017_216, 3_132_000, 0x19364F01),  # C++'s `to_chars`
)
END_OF_SIGNATURE = b")\n--\n\n"
# The linker lets a string that is the ending of another share its bytes, so a docstring's ending stays.
SHORTEST_DOCSTRING, SHARED_ENDING = 100, 40


class Row(ctypes.Structure):
    _fields_ = (("codes", ctypes.c_uint32), ("first", ctypes.c_uint8), ("last", ctypes.c_uint8))


class Charset(ctypes.Structure):
    """CPython's `dbcs_map`."""

    _fields_ = (("name", ctypes.c_char_p), ("encode", ctypes.POINTER(Row)), ("decode", ctypes.POINTER(Row)))


class Frozen(ctypes.Structure):
    """CPython's `_frozen`."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("code", ctypes.c_uint32),
        ("size", ctypes.c_int),
        ("is_package", ctypes.c_int),
    )


def _frozen_code(imported: list[str]) -> Iterator[tuple[int, int]]:
    """The bytecode of the modules that are built in. Only a reload would read that of these again."""
    for symbol in ("_PyImport_FrozenBootstrap", "_PyImport_FrozenStdlib"):
        table = ctypes.POINTER(Frozen).in_dll(ctypes.pythonapi, symbol)
        for module in itertools.takewhile(lambda each: each.name, table):
            if module.name.decode() in imported:
                yield module.code, module.code + module.size


def _checked(start: int, end: int, crc: int) -> tuple[int, int]:
    if zlib.crc32(ctypes.string_at(start, end - start)) != crc:
        raise RuntimeError(f"The table that was at {start} has moved or changed")
    return start, end


def _codec_rows() -> Iterator[tuple[int, int]]:
    """Those of the Chinese, Japanese and Korean encodings, which only the modules in `encodings` lead to."""
    open_capsule = ctypes.pythonapi.PyCapsule_GetPointer
    open_capsule.argtypes, open_capsule.restype = (ctypes.py_object, ctypes.c_char_p), ctypes.POINTER(Charset)
    for region in REGIONS:
        for name, capsule in vars(importlib.import_module(f"_codecs_{region}")).items():
            if name.startswith("__map_") and not name.endswith("_pair"):  # pairs have another layout
                charset = open_capsule(capsule, b"multibytecodec.map").contents
                for row in (
                    row for table in (charset.encode, charset.decode) if table for row in table[:256]
                ):
                    if row.codes:
                        yield row.codes, row.codes + 2 * (row.last - row.first + 1)


def _docstrings_in_c() -> Iterator[str]:
    """Those of the built-in modules and of NumPy's core, and of all that they and their classes hold."""
    names = (*sys.builtin_module_names, "numpy._core._multiarray_umath")
    modules = [importlib.import_module(name) for name in names]
    members = [member for module in modules for member in vars(module).values()]
    methods = [method for member in members if isinstance(member, type) for method in vars(member).values()]
    return (text for each in (*modules, *members, *methods) if isinstance(text := each.__doc__, str))


def _docstring_ranges(memory: bytes, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A signature before the text stays, for `inspect`."""
    endings = {text.encode()[-SHORTEST_DOCSTRING:] for text in _docstrings_in_c()}
    for string in re.compile(rb"(?<=\0)[^\0]{%d,}" % SHORTEST_DOCSTRING).finditer(memory, start, end):
        text = string[0].rpartition(END_OF_SIGNATURE)[2]
        if text[-SHORTEST_DOCSTRING:] in endings and len(text) >= SHORTEST_DOCSTRING:
            yield string.end() - len(text), string.end() - SHARED_ENDING


def _merged(ranges: Iterable[tuple[int, int]]) -> list[list[int]]:
    merged: list[list[int]] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(end, merged[-1][1])
        else:
            merged.append([start, end])
    return merged


def ranges_by_part(imaged: str, image: Any, static_ranges: Iterable[tuple[int, int]]) -> str:
    """Only a package calls the C library's `iconv`, and a package brings every part."""
    memory = image.to_bytes()
    docstrings = [found for start, end in static_ranges for found in _docstring_ranges(memory, start, end)]
    stdlib = [*_codec_rows(), *_frozen_code(imaged.split()), _checked(*ICONV)]
    return json.dumps(
        {
            "stdlib": _merged(stdlib),
            "unicodedata.lookup": [_checked(*CHARACTER_NAMES)],
            "interpreter.extension": [_checked(*table) for table in OF_THE_EXTENSION],
            "help": docstrings,
        }
    )
