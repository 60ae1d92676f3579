"""What Foghill knows about particular packages, beyond what their wheels and the lock file say."""

import re

#: Dependencies that no wheel lists. A laptop has the time zones already, and the browser has none.
UNLISTED_DEPENDENCIES = {"pandas": ("tzdata",)}
#: Of these, cells get a small stand-in from page_python/practice, and the distribution is not asked.
STOOD_IN_FOR = ("IPython",)
#: Modules of the standard library that need a package in the browser.
STDLIB_NEEDS = {"zoneinfo": "tzdata"}

#: A package imports another when code that uses it matches the pattern, as `df.plot()` does Matplotlib.
#: The page's scripts match these too, so they keep to what both languages' patterns share.
IMPLIED_IMPORTS = {
    "pandas": {
        "matplotlib": r"\.(plot|plotting|hist|boxplot|background_gradient)\b",
        "jinja2": r"\.style\.(?!use\b|context\b|available\b)|\.to_latex\b",
        "scipy": r"\.(kde|density)\(|[\"'](kde|density|kendall|spearman|cubic|spline|polynomial)[\"']",
    },
    "scikit-learn": {
        "matplotlib": r"\bplot_tree\b|Display\b",
        "pandas": r"\b(as_frame|set_output|transform_output)\b",
    },
}

#: Large packages that are known to work from bytecode alone. Every other one travels with its source too.
WITHOUT_SOURCE = {
    *("joblib", "matplotlib", "packaging", "pandas", "pillow"),
    *("pyparsing", "python-dateutil", "scikit-learn", "scipy"),
}
#: Seldom imported, and under half the size as source.
WITHOUT_BYTECODE = {"fonttools"}
#: What a cell that uses the package is sure to import. It is imported while other packages are arriving.
PRELOADED = {
    "matplotlib": ("matplotlib.pyplot", "matplotlib.backends.backend_agg"),
    "pandas": ("pandas",),
    "scikit-learn": ("sklearn",),
}
#: A pattern for the files that those imports do not read. They travel last, while the imports run.
SENT_LAST = {"matplotlib": "/mpl-data/(fonts|sample_data)/", "fonttools": ".", "tzdata": "."}
#: A pattern for the files that only a window on a desktop, or Sphinx, could use.
NEVER_SENT = {
    "matplotlib": "/(mpl-data/images|sphinxext|web_backend)/|/backends/(qt_|_?backend_(gtk|qt|tk|wx))"
}

#: What the large packages import from the standard library, which would otherwise be compiled in the page.
STDLIB_OF_PACKAGES = (
    *("calendar", "concurrent.futures", "decimal", "fractions", "gzip", "hashlib", "html"),
    "importlib.metadata",
    *("importlib.resources", "locale", "logging", "pkgutil", "platform", "plistlib", "pprint", "queue"),
    *("secrets", "shlex", "subprocess", "sysconfig", "tarfile", "tempfile", "uuid", "zipfile", "zoneinfo"),
    *("_strptime", "concurrent.futures.thread", "importlib.readers", "importlib.resources._adapters"),
    *("argparse", "socket", "unittest"),
)


def implied_imports(code: str) -> set[tuple[str, str]]:
    """Pairs of a package, and a module that it would import if `code` were using it."""
    pairs = ((package, *pair) for package, patterns in IMPLIED_IMPORTS.items() for pair in patterns.items())
    return {(package, module) for package, module, pattern in pairs if re.search(pattern, code)}
