"""Imports the course's own modules with the 64-bit whole numbers that its cells have."""

import ast
import sys
from importlib import machinery
from types import CodeType, ModuleType
from typing import Any

from page_python.practice.integers import DEFAULT_IS_NARROW, HELPERS, with_wide_integers
from page_python.worker.bridge import COURSE


class _WideLoader(machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        tree = ast.parse(self.get_data(self.path), self.path)
        module: Any = with_wide_integers(tree)
        code: CodeType = compile(module, self.path, "exec", dont_inherit=True)
        return code

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(HELPERS)
        super().exec_module(module)


def _finder_for(folder: str) -> machinery.FileFinder:
    if not folder.startswith(COURSE):
        raise ImportError(folder)
    return machinery.FileFinder(folder, (_WideLoader, machinery.SOURCE_SUFFIXES))


def widen_course_modules() -> None:
    if DEFAULT_IS_NARROW and _finder_for not in sys.path_hooks:
        sys.path_hooks.insert(0, _finder_for)
        sys.path_importer_cache.clear()
