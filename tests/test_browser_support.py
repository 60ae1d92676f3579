"""The browsers that Foghill claims, against MDN's data on each feature that its styles and scripts use."""

import json
import re
from collections import defaultdict

import pytest

from builder.runtime import prepare
from tests.support.courses import ROOT

TEMPLATE = ROOT / "site_template"
CLAIMED = dict(re.findall(r'"([a-z]+)([\d.]+)"', (TEMPLATE / "tools/browsers.mjs").read_text("utf-8")))
# A browser that lacks one of these shows a page that is only a little plainer, or takes another way.
OPTIONAL = {
    *("@page", "break-after: avoid", "orphans", "widows", "print-color-adjust: exact"),
    *("text-size-adjust", "text-size-adjust: none", "text-wrap", "text-wrap: balance", "text-wrap: pretty"),
    *(
        "animation-timeline",
        "animation-timeline: scroll",
        "scroll()",
        "scrollbar-width",
        "scrollbar-width: thin",
    ),
    *("text-decoration: dotted", "float: inline-start", "overflow-clip-margin", ".estimate"),
}
UNITS = {
    r"[dsl]v(h|w|i|b|min|max)": "viewport_percentage_units_dynamic",
    r"cq(w|h|i|b|min|max)": "container_query_length_units",
    "lh": "lh",
    "rlh": "rlh",
}


@pytest.fixture(scope="module")
def mdn():
    return json.loads((TEMPLATE / "node_modules/@mdn/browser-compat-data/data.json").read_bytes())


def number(version):
    return tuple(map(int, re.findall(r"\d+", version)))


def lacking(feature, *, prefixed=False):
    """The claimed browsers that do not have it."""

    def has(browser):
        ways = feature["__compat"]["support"].get(browser, [])
        return any(
            way["version_added"] not in (False, "preview")
            and number(way["version_added"]) <= number(CLAIMED[browser])
            and not (way.get("flags") or way.get("alternative_name") or (way.get("prefix") and not prefixed))
            for way in (ways if isinstance(ways, list) else [ways])
        )

    return [browser for browser in CLAIMED if not has(browser)]


def by_name(tree, found=None):
    found = defaultdict(list) if found is None else found
    for name, feature in tree.items():
        if name != "__compat":
            found[name] += [feature] if "__compat" in feature else []
            by_name(feature, found)
    return found


def too_new_in_css(css, mdn):
    data, functions = mdn["css"], by_name(mdn["css"]["types"])
    css = re.sub(r'"[^"]*"|url\([^)]*\)', "", css)
    used = {}
    for prelude in re.findall(r"([^{};]+)\{", css):
        used |= {f":{name}": data["selectors"].get(name) for name in re.findall(r":([a-z][a-z-]*)", prelude)}
        used |= {f"@{name}": data["at-rules"].get(name) for name in re.findall(r"@([a-z-]+)", prelude)}
    for name, value in re.findall(r"(?<=[{;])(--[\w-]+|[a-z][a-z-]*):([^{};]*)(?=[;}])", css):
        used[name] = feature = data["properties"].get(name, {})
        used |= {f"{name}: {word}": feature.get(word) for word in re.findall(r"[a-z-]+", value) if feature}
        used |= {f"{call}()": next(iter(functions[call]), None) for call in re.findall(r"([a-z-]+)\(", value)}
        used |= {
            key: data["types"]["length"][key]
            for unit, key in UNITS.items()
            if re.search(rf"\d{unit}\b", value)
        }
    checked = {
        name: lacking(each, prefixed=f"-webkit-{name.partition(':')[0]}:" in css)
        for name, each in used.items()
        if each
    }
    return {name: browsers for name, browsers in checked.items() if browsers}


def too_new_in_scripts(code, mdn):
    """A member is judged by its name alone: it passes if any interface has long had one so named."""
    owners = {**mdn["api"], **mdn["javascript"]["builtins"], "WebAssembly": mdn["webassembly"]["api"]}
    code = re.sub(r"/\*.*?\*/|(?<![:\w])//[^\n]*", "", code, flags=re.DOTALL)
    members = defaultdict(list)
    for owner in owners.values():
        for name, feature in owner.items():
            members[name] += [feature] if "__compat" in feature else []
    ours = {*re.findall(r"(?m)(?:function |const |^\s*(?:async )?)(\w+)(?:\(.*\) \{| =|:|,$)", code)}
    used = {f"new {name}": [owners[name]] for name in re.findall(r"\bnew ([A-Z]\w+)", code) if name in owners}
    for owner, name in re.findall(r"(\w*)\.(\w+)\(", code):
        if feature := owners.get(owner, {}).get(f"{name}_static") or owners.get(owner, {}).get(name):
            used[f"{owner}.{name}"] = [feature]
        elif name not in ours:
            used[f".{name}"] = members[name]
    for name in set(re.findall(r"(?<![\w.#])([a-z]\w+)\(", code)) - ours:
        used[name] = [each for each in (owners.get(name), owners["Window"].get(name)) if each]
    checked = {name: min(map(lacking, features), key=len) for name, features in used.items() if features}
    return {name: browsers for name, browsers in checked.items() if browsers}


def test_the_styles_and_scripts_use_only_what_the_claimed_browsers_have(mdn):
    runtime = prepare()
    scripts = [*TEMPLATE.glob("scripts/**/*.js"), TEMPLATE / "host/embed.js"]
    too_new = too_new_in_css(runtime.files[runtime.stylesheet].read_text("utf-8"), mdn)
    too_new |= too_new_in_scripts("\n".join(path.read_text("utf-8") for path in scripts), mdn)
    assert {name: browsers for name, browsers in too_new.items() if name not in OPTIONAL} == {}


def test_a_newer_feature_is_noticed(mdn):
    css = "a:popover-open{color:light-dark(red,blue);field-sizing:content}"
    assert too_new_in_css(css, mdn).keys() >= {":popover-open", "light-dark()", "field-sizing"}
    code = "AbortSignal.any([]); Object.groupBy(a, f); a.union(b); a.map(f); requestIdleCallback(f);"
    assert too_new_in_scripts(code, mdn).keys() == {
        "AbortSignal.any",
        "Object.groupBy",
        ".union",
        "requestIdleCallback",
    }


def test_the_docs_and_the_page_make_the_same_claim():
    claim = ", ".join(f"{browser.title()} {version}" for browser, version in CLAIMED.items())
    texts = [
        path.read_text("utf-8")
        for path in (ROOT / "README.md", TEMPLATE / "words.yml", *ROOT.glob("docs/*.md"))
    ]
    claims = re.findall(r"Chrome \d+, Firefox \d+, Safari \d+(?:\.\d+)?", " ".join(" ".join(texts).split()))
    assert len(claims) >= 3 and set(claims) == {claim}
