"""Pygments' lexer for Python, which tries some sixty rules before those for the commonest tokens."""

import builtins
import keyword
from typing import Any, ClassVar

from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Operator, Text

_COLOURED = "|".join(word for word in (*dir(builtins), *keyword.kwlist) if word[0].islower())
# Before a quote, a name may be a string's prefix.
_PLAIN_NAME = rf"(?!(?:{_COLOURED}|case|cls|lazy|match|self)\b)[a-z]\w*+(?=[ -!#-&(-~\n])"


class QuickPythonLexer(PythonLexer):
    """It gives the same colours, but takes a whole stretch that has none at once."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (rf"(?:(?<=.)[ ()\[\]{{}},]|:(?!=)|(?:\n+ *)?{_PLAIN_NAME})+", Text),
            (r"==|<<|>>|[-+*/=<>]|\.(?!\d)", Operator),
            inherit,
        ]
    }
