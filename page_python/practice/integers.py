"""Gives a lesson's code a laptop's 64-bit whole numbers, where NumPy's default in WebAssembly is 32 bits.

NumPy is left alone, since every library is compiled against it. Instead the lesson's code is rewritten,
so that whole numbers are converted where they cross between it and a library:

- what NumPy hands back is widened, and worked out again from wide arguments in case it overflowed;
- what other libraries hand back is widened when it is multiplied;
- a call that refuses 64-bit counts or positions is repeated with 32-bit ones.
"""

import ast
import builtins
import contextlib
import functools
import re
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

DEFAULT_IS_NARROW = np.dtype(int) == np.int32

_NARROW = np.dtype(np.int32)
_NUMPY_VALUES = frozenset({np.ndarray, np.intc, np.int32})
_CONTAINERS = frozenset({list, dict, set, str})
_PURE_FUNCTIONS = (np.ufunc, type(np.sum))
_PLAIN_FUNCTIONS = frozenset({FunctionType, *_PURE_FUNCTIONS})
_HAS_PURE_METHODS = (np.ufunc, np.ndarray, np.generic)
_GIVE_POSITIONS = frozenset({"argmax", "argmin", "argsort", "searchsorted", "flatnonzero", "count_nonzero"})
_LEFT_ALONE = sys.stdlib_module_names | {"__main__", "page_python"}
_REFUSAL = re.compile(r"cast .*int64.* to .*int32|dtype mismatch.*got 'long long'|32-bit integer indices")
_CALL = compile("__call__()", "<call>", "eval")


def with_wide_integers(tree: ast.AST) -> ast.AST:
    return ast.fix_missing_locations(_Rewriter(tree).visit(tree)) if DEFAULT_IS_NARROW else tree


class _Rewriter(ast.NodeTransformer):
    """`f(x)` becomes `__adapted__(f)(x)`, and `a * b` becomes `__widened__(a) * __widened__(b)`."""

    def __init__(self, tree: ast.AST) -> None:
        defined = (node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
        self._plain_functions = {*defined, *vars(builtins)} - vars(np).keys() | {"sum", "max", "min", "abs"}

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name == "map" and node.args and not isinstance(node.args[0], ast.Starred):
            node.args[0] = _wrapped("__adapted__", node.args[0])
        elif name not in self._plain_functions:
            node.func = _adapted_callee(node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        multiplies = isinstance(node.op, (ast.Mult, ast.Pow, ast.MatMult, ast.LShift))
        if multiplies and not (_is_float(node.left) or _is_float(node.right)):
            node.left, node.right = _widened_operand(node.left), _widened_operand(node.right)
        return node


def _is_float(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.Div) or _is_float(node.left) or _is_float(node.right)
    return isinstance(node, ast.Constant) and isinstance(node.value, float)


def _widened_operand(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Constant):
        return node
    call = _wrapped("__widened__", node)
    return _by_type(node, "__numpy_values__", call, node) if isinstance(node, ast.Name) else call


def _adapted_callee(node: ast.expr) -> ast.expr:
    call = _wrapped("__adapted__", node)
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return _by_type(node.value, "__containers__", node, call)
    return call


def _by_type(variable: ast.Name, types: str, if_among: ast.expr, otherwise: ast.expr) -> ast.expr:
    """Testing a variable in line spares a loop over plain numbers or lists the cost of a call."""
    test = ast.Compare(_wrapped("__type__", variable), [ast.In()], [ast.Name(types, ast.Load())])
    return ast.copy_location(ast.IfExp(test, if_among, otherwise), if_among)


def _wrapped(helper: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(helper, ast.Load()), [node], []), node)


def _widened(value: Any) -> Any:
    return value.astype(np.int64) if type(value) in _NUMPY_VALUES and value.dtype == _NARROW else value


def _adapted(function: Any) -> Any:
    module = getattr(function, "__module__", None)
    if module in _LEFT_ALONE:
        return function
    return (_adapt_once if type(function) in _PLAIN_FUNCTIONS else _adapt)(function, module)


def _adapt(function: Any, module: Any) -> Any:
    owner = getattr(function, "__self__", function)
    if type(owner) in _CONTAINERS:
        return function
    library = str(module or type(owner).__module__).partition(".")[0]
    if library in _LEFT_ALONE or not callable(function):
        return function
    if library in ("pycore", "figures"):
        return lambda *arguments, **named: _call_or_narrow(function, arguments, named)
    return functools.partial(_call_numpy if library == "numpy" else _call_library, function)


_adapt_once = functools.lru_cache(maxsize=64)(_adapt)  # a loop calls the same few again and again


def _call_library(function: Any, /, *arguments: Any, **named: Any) -> Any:
    caller = sys._getframe(1)

    def call(*arguments: Any, **named: Any) -> Any:
        # Some look up names in their caller's frame, as pandas does for query("x > @limit").
        scope = {**caller.f_locals, "__call__": functools.partial(function, *arguments, **named)}
        return eval(_CALL, caller.f_globals, scope)

    if getattr(function, "__name__", "") == "astype":
        arguments = tuple(map(_wide_dtype, arguments))
    return _call_or_narrow(call, arguments, named)


def _call_numpy(function: Any, /, *arguments: Any, **named: Any) -> Any:
    if any(each is int for each in arguments) or getattr(function, "__name__", "") == "astype":
        arguments = tuple(map(_wide_dtype, arguments))
    try:
        result = _call_or_narrow(function, arguments, named)
    except OverflowError as error:
        is_narrow = re.search("int32|C long", str(error))
        if is_narrow and (wide := _repeated_wide(function, arguments, named)) is not None:
            return wide
        raise
    if not _holds_narrow(result):
        return result
    given = (getattr(function, "__self__", None), *arguments, *named.values())
    if any(map(_names_narrow_dtype, given)):
        return result
    wide = _repeated_wide(function, arguments, named)
    if wide is not None and not isinstance(wide, (tuple, list)) and not np.array_equal(wide, result):
        return wide
    # What comes from a 32-bit array stays so: it may be a view of it.
    is_derived = any(isinstance(each, np.ndarray) and _holds_narrow(each) for each in given)
    return result if is_derived else _each_in(result, _widened)


def _call_or_narrow(function: Any, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
    if "dtype" in named:
        named["dtype"] = _wide_dtype(named["dtype"])
    try:
        return function(*arguments, **named)
    except (TypeError, ValueError) as error:
        if not _REFUSAL.search(str(error)):
            raise
    return function(*_each_in(arguments, _narrowed), **_each_in(named, _narrowed))


def _repeated_wide(function: Any, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
    """The result from 64-bit arguments. None if it cannot differ, or if the call may have effects."""
    owner = getattr(function, "__self__", None)
    is_pure = isinstance(function, _PURE_FUNCTIONS) or isinstance(owner, _HAS_PURE_METHODS)
    if getattr(function, "__name__", "") in _GIVE_POSITIONS:
        return None
    if not is_pure or "out" in named or any(map(callable, (*arguments, *named.values()))):
        return None
    if isinstance(owner, (np.ndarray, np.generic)):
        function = getattr(_widened(owner), function.__name__)
    with contextlib.suppress(TypeError, ValueError):  # it wanted counts or positions, which cannot overflow
        return function(*map(_wide_argument, arguments), **{k: _wide_argument(v) for k, v in named.items()})
    return None


def _wide_argument(value: Any) -> Any:
    if type(value) is int and abs(value) < 2**63:
        return np.int64(value)
    if type(value) in (list, tuple, range) and len(value):
        # One wide number is enough to make the whole array wide.
        items = [_wide_argument(value[0]), *value[1:]]
        return tuple(items) if type(value) is tuple else items
    return _widened(value)


def _wide_dtype(value: Any) -> Any:
    return np.int64 if value is int or (isinstance(value, str) and value == "int") else value


def _names_narrow_dtype(value: Any) -> bool:
    if isinstance(value, str):
        return value in ("int32", "intp", "intc", "i", "i4", "<i4")
    return isinstance(value, (type, np.dtype)) and np.dtype(np.int32) == value


def _holds_narrow(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_holds_narrow, value))
    return type(value) in _NUMPY_VALUES and bool(value.dtype == _NARROW)


def _narrowed(value: Any) -> Any:
    if getattr(value, "dtype", None) != np.int64 or not hasattr(value, "astype"):
        return value
    narrow = value.astype(np.int32)
    return narrow if np.array_equal(narrow, value) else value


def _each_in(value: Any, convert: Callable[[Any], Any]) -> Any:
    if type(value) is dict:
        return {key: _each_in(item, convert) for key, item in value.items()}
    if isinstance(value, tuple) or type(value) is list:
        return getattr(value, "_make", type(value))(_each_in(item, convert) for item in value)
    return convert(value)


HELPERS = {
    "__adapted__": _adapted,
    "__widened__": _widened,
    "__type__": type,
    "__numpy_values__": _NUMPY_VALUES,
    "__containers__": _CONTAINERS,
}
"""The built-in names that rewritten code uses."""

if DEFAULT_IS_NARROW:
    # An array's repr names every dtype but these, and for the learner 64 bits is the default.
    sys.modules["numpy._core.arrayprint"]._typelessdata.append(np.int64)
