"""Runs in Pyodide under Node: finds the tables of the Chinese, Japanese and Korean encodings in memory.

They are a tenth of the download, and only the modules in `encodings` lead to them.
So they travel with the standard library's source and not with the image.
"""

import ctypes
import importlib
import json
from collections.abc import Iterator

REGIONS = ("cn", "hk", "jp", "kr", "tw")


class Row(ctypes.Structure):
    _fields_ = (("codes", ctypes.c_uint32), ("first", ctypes.c_uint8), ("last", ctypes.c_uint8))


class Charset(ctypes.Structure):
    """CPython's `dbcs_map`."""

    _fields_ = (("name", ctypes.c_char_p), ("encode", ctypes.POINTER(Row)), ("decode", ctypes.POINTER(Row)))


def _rows() -> Iterator[tuple[int, int]]:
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


def ranges() -> str:
    merged: list[list[int]] = []
    for start, end in sorted(_rows()):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(end, merged[-1][1])
        else:
            merged.append([start, end])
    return json.dumps(merged)
