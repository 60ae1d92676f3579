"""Markdown renders as it does on GitHub, however it was saved."""

import re

import pytest
from lxml import html

from tests.support.courses import TinyCourse, lesson

X = '<span class="maths"><math><mi>x</mi></math></span>'

SAMPLES = {
    "list after a paragraph": ("Take:\n- a\n- b", "<p>Take:</p><ul><li>a</li><li>b</li></ul>"),
    "nested by two": ("- a\n  - b\n- c", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
    "nested by four": ("- a\n    - b\n- c", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
    "nested by a tab": ("-\ta\n\t- b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
    "nested under a number": ("1. a\n  - b\n2. c", "<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>"),
    "loose list": ("- a\n\n- b", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
    "list from three": ("3) a\n4) b", '<ol start="3"><li>a</li><li>b</li></ol>'),
    "bullets then numbers": ("- a\n1. b", "<ul><li>a</li></ul><ol><li>b</li></ol>"),
    "wrapped item": ("- a\nb\n- c", "<ul><li>a\nb</li><li>c</li></ul>"),
    "a year is no list": ("It was in\n1984. Then", "<p>It was in\n1984. Then</p>"),
    "fence in a list": ("1. a\n   ```\n   x\n\n   y\n   ```\n2. b", "<ol><li>a[x\n\ny]</li><li>b</li></ol>"),
    "fence in a quote": ("> ```\n> - x\n> ```", "<blockquote>[- x]</blockquote>"),
    "table after a paragraph": (
        "See:\n| a |\n|---|\n| $x$ |",
        f'<p>See:</p><div class="table" tabindex="0"><table><thead><tr><th>a</th></tr></thead>'
        f"<tbody><tr><td>{X}</td></tr></tbody></table></div>",
    ),
    "a bar in a table's code": (
        "| `a\\|b` |\n|---|\n| c\\|d |",
        '<div class="table" tabindex="0"><table><thead><tr><th><code>a|b</code></th></tr></thead>'
        "<tbody><tr><td>c|d</td></tr></tbody></table></div>",
    ),
    "strikethrough": ("~~old~~ ~new", "<p><del>old</del> ~new</p>"),
    "bare address": (
        "(See https://example.org/a_b_(c).)",
        '<p>(See <a href="https://example.org/a_b_(c)">https://example.org/a_b_(c)</a>.)</p>',
    ),
    "address as a link's text": (
        "[https://example.org](https://example.org/a?b=1&c=2)",
        '<p><a href="https://example.org/a?b=1&amp;c=2">https://example.org</a></p>',
    ),
    "prices": ("From $5 to $10, or $5-$10, US$7.", "<p>From $5 to $10, or $5-$10, US$7.</p>"),
    "prices beside maths": ("$5 buys $x$ ($6, or ($x$)).", f"<p>$5 buys {X} ($6, or ({X})).</p>"),
    "escaped dollars": (r"\$x\$", "<p>$x$</p>"),
    "markers in a fence": ("````\n::: quiz\n```\n`{python} 1`\n````", "[::: quiz\n```\n`{python} 1`]"),
    "markers in indented code": ("Like:\n\n    ::: quiz\n    $x$", "<p>Like:</p>[::: quiz\n$x$]"),
    "markers in a code span": (
        "`::: quiz`, `$x$`, `` `{python} 1` ``",
        "<p><code>::: quiz</code>, <code>$x$</code>, <code>`{python} 1`</code></p>",
    ),
    "hashes": ("#1 choice\n## C#", '<p>#1 choice</p><h2 id="c">C#</h2>'),
    "repeated headings": ("## Été\n## Été", '<h2 id="été">Été</h2><h2 id="été-1">Été</h2>'),
    "line breaks": ("a  \nb\\\nc", "<p>a\nb<br>c</p>"),
    "no-break spaces": ("##\xa0a\n-\xa0b\xa0c", '<h2 id="a">a</h2><ul><li>b\xa0c</li></ul>'),
    "reference link": (
        "[a] [b][a]\n\n[a]: https://example.org",
        '<p><a href="https://example.org">a</a> <a href="https://example.org">b</a></p>',
    ),
    "entities and tags": ("a &copy; <kbd>b</kbd> & c", "<p>a &copy; <kbd>b</kbd> &amp; c</p>"),
    "rule": ("a\n\n* * *\n\nb", "<p>a</p><hr><p>b</p>"),
    "html around markdown": (
        "<details>\n<summary>a</summary>\n\n*b*\n\n</details>",
        "<details>\n<summary>a</summary><p><em>b</em></p></details>",
    ),
    "a script stays as typed": (
        "<script>a<b && c>d; e = \"<I f='g'>\"</script>",
        "<script>a<b && c>d; e = \"<I f='g'>\"</script>",
    ),
    "a query in a tag": (
        "<div><a title='\"' HREF=//example.org?b&copy=1>a](</a></div>",
        '<div><a title="&quot;" href="//example.org?b&amp;copy=1">a](</a></div>',
    ),
    "comments are private": ("a <!-- b -->c\n\n<!--\n::: odd\n-->", "<p>a c</p>"),
    "braces are text": (
        "The set\n{a, b}\n\n## Sets {1, 2}",
        '<p>The set\n{a, b}</p><h2 id="sets-1-2">Sets {1, 2}</h2>',
    ),
    "tabs in a sample": ("```\nall:\n\tcc\ta\t\n```", "[all:\n\tcc\ta\t]"),
    "tabs in a nested sample": (
        "-\t```\n\t\ta\n\t```\n\n> ```\n> \tb\n> ```",
        "<ul><li>[\ta]</li></ul><blockquote>[\tb]</blockquote>",
    ),
    "tabs in indented code": ("\ta\n\t\tb", "[a\n\tb]"),
    "a tab in a value": ('`{python} len("a\tb".split("\\t"))`', '<p><span class="value">2</span></p>'),
    "spaces in a code span": (
        "`a ` ` b` ` ` `  c  `",
        "<p><code>a </code> <code> b</code> <code> </code> <code> c </code></p>",
    ),
    "a comment in code": (
        "`<!-- a -->`\n\n> ```\n> <!-- b\n> ```",
        "<p><code>&lt;!-- a --&gt;</code></p><blockquote>[&lt;!-- b]</blockquote>",
    ),
    "e-mail addresses": (
        "a_b@example.org, <c@example.org> @d",
        '<p><a href="mailto:a_b@example.org">a_b@example.org</a>, '
        '<a href="mailto:c@example.org">c@example.org</a> @d</p>',
    ),
    "a query in a link": ("[a](//example.org?b&copy=1)", '<p><a href="//example.org?b&amp;copy=1">a</a></p>'),
    "a Pandoc fence": ("```{.text}\na\n```", "[a]"),
    "a lesson's number": (
        "[lesson {number}](2-sample2.md) {number}",
        '<p><a href="sample2.html">lesson 3</a> {number}</p>',
    ),
    "meaning colour": ("**up**{.high}", '<p><strong class="high">up</strong></p>'),
    "values": (
        "`{python} 0.1 + 0.2` `{python} -3` `{python} [1.0, -2.5]`",
        '<p><span class="value">0.3</span> <span class="value">−3</span> '
        '<span class="value">[1, −2.5]</span></p>',
    ),
    "a value stays text": (
        "`{python} '<b>*a*</b> $x$'`",
        '<p><span class="value">&lt;b&gt;*a*&lt;/b&gt; $x$</span></p>',
    ),
    "a value in a formula": (
        "$`{python} 1 + 2`$",
        '<p><span class="maths"><math><mn>3</mn></math></span></p>',
    ),
}


def between_marks(page):
    body = re.search(r"(?s)<p>BEGIN</p>(.*)<p>END</p>", page.read_text(encoding="utf-8"))[1]
    return re.sub(r'(?s)<div class="code[ "].*?<code[^>]*>(.*?)</code>.*?</div>', r"[\1]", body)


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    files = {
        f"{number}-sample{number}.md": lesson(f"BEGIN\n\n{source}\n\nEND")
        for number, (source, _) in enumerate(SAMPLES.values())
    }
    site = TinyCourse(tmp_path_factory.mktemp("prose"), files).build()
    return {name: between_marks(site / f"sample{number}.html") for number, name in enumerate(SAMPLES)}


@pytest.mark.parametrize("name", SAMPLES)
def test_markdown(samples, name):
    assert samples[name] == SAMPLES[name][1]


CLEAN = """---
title: Café – “naïve” €5
tags:
  - crème
---

::: setup
```python
def double(x):
    return 2 * x
```
:::

Twice £3 is `{python} double(3)`, à peu près.

- one
    - two

::: reveal Réponse
Ça va.
:::
"""

SAVED = {
    "windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "old mac line ends": CLEAN.replace("\n", "\r").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "tabs": CLEAN.replace("    ", "\t").replace("  - ", "\t- ").encode(),
    "trailing spaces": CLEAN.replace("\n", "   \n").encode(),
    "no space after the colons": CLEAN.replace("::: ", ":::").encode(),
    "capitals": CLEAN.replace("reveal", "REVEAL")
    .replace("setup", "Setup")
    .replace("title", "Title")
    .encode(),
    "blank lines first, none last": ("\n\n" + CLEAN.rstrip()).encode(),
}


@pytest.fixture(scope="module")
def clean_page(tmp_path_factory):
    return (TinyCourse(tmp_path_factory.mktemp("clean"), {"01-a.md": CLEAN}).build() / "a.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_gives_the_same_page(course, clean_page, content):
    assert (course.write({"01-a.md": content}).build() / "a.html").read_text("utf-8") == clean_page


TITLES = [
    "1984",
    "1.10",
    "no",
    "null",
    "∑",
    "2024-01-02",
    "é",
    "Привет",
    "损失函数",
    "الخسارة",
    "ß→∂ 🙂",
    "Æ Ø Å ±×÷¿",
]


def test_titles_are_text_in_any_script(course):
    site = course.write({f"{n}-t{n}.md": lesson("", title=title) for n, title in enumerate(TITLES)}).build()
    for number, title in enumerate(TITLES):
        assert f"<title>{title} " in (site / f"t{number}.html").read_text("utf-8")


def test_footnotes_are_numbered_across_blocks(course):
    body = "One[^a]\n\n::: reveal\nTwo[^b]\n:::\n\nThree[^c]\n\n[^c]: C\n[^b]: B\n[^a]: A"
    page = (course.write({"01-a.md": lesson(body)}).build() / "a.html").read_text("utf-8")
    assert re.findall(r'href="#fn:(\w)">(\d)', page) == [("a", "1"), ("b", "2"), ("c", "3")]


def test_a_footnote_holds_lists_and_code(course):
    body = "One[^a], again[^a]\n\n[^a]: Two:\n\n    - b\n    - c\n\n    ```\n    d\n    ```\n\nEnd"
    page = html.parse(course.write({"01-a.md": lesson(body)}).build() / "a.html")
    note = page.find(".//li[@id='fn:a']")
    assert [each.text for each in note.xpath("ul/li | .//code")] == ["b", "c", "d"]
    assert (
        note.xpath(".//a/@href")
        == [f"#{name}" for name in page.xpath("//sup/@id")]
        == ["#fnref:a", "#fnref2:a"]
    )


def test_images_take_a_size_and_a_srcset(course):
    body = '![a](a.png){width=50% height="20"}\n\n<img alt="" srcset="a.png, b.png 2x">'
    site = course.write({"01-a.md": lesson(body), "a.png": b"a", "b.png": b"b"}).build()
    sized, dense = html.parse(site / "a.html").findall(".//article//img")
    assert sized.get("style") == "width: 50%; height: 20px;"
    first, second, density = dense.get("srcset").replace(",", "").split()
    assert ((site / first).read_bytes(), (site / second).read_bytes(), density) == (b"a", b"b", "2x")


def test_a_lesson_takes_its_title_from_its_first_heading(course):
    course.write(
        {"01-a.md": "# The *first* $x^2$\n\nText.", "02-b.md": "---\ntags: b\n---\nTwo\n===\n\n## More"}
    )
    pages = [html.parse(course.build() / "a.html"), html.parse(course.site / "b.html")]
    assert [page.xpath("//h1/text() | //article/h2/text()") for page in pages] == [
        ["The first x^2"],
        ["Two", "More"],
    ]


def test_a_page_can_have_a_language_of_its_own(course):
    site = course.write({"01-a.md": lesson("", language="ar"), "02-b.md": lesson("")}).build()
    roots = [html.parse(site / name).getroot() for name in ("a.html", "b.html")]
    assert [(root.get("lang"), root.get("dir")) for root in roots] == [("ar", "rtl"), ("en", "ltr")]


def test_a_number_in_a_link_counts_only_listed_lessons(course):
    course.write({"01-a.md": lesson("[Lesson {number}](04-d.md)"), "04-d.md": lesson("")})
    course.write({"02-b.md": lesson("", draft="true"), "03-c.md": lesson("", unlisted="true")})
    assert '<a href="d.html">Lesson 2</a>' in (course.build() / "a.html").read_text("utf-8")


def test_fences_of_other_tools_have_their_plain_meaning(course):
    theirs = "```{note} Mind\nIt is *hot*.\n```\n```{python}\n1 + 1\n```\n```{math}\nx\n```"
    ours = "::: callout note Mind\nIt is *hot*.\n:::\n::: cell\n```python\n1 + 1\n```\n:::\n$$x$$"
    site = course.write({"01-a.md": lesson(theirs), "02-b.md": lesson(ours)}).build()
    first, second = (
        html.tostring(html.parse(site / name).find(".//article")) for name in ("a.html", "b.html")
    )
    assert first == second


FOREIGN = {
    "```{figure} a.png\n```": '4: "```{figure}" is another tool\'s syntax. Write "```python" to show code',
    "```{code-cell}\n:tags: [a]\n1\n```": '5: The option ":tags: [a]" is another tool\'s syntax.',
    "See {ref}`a`.": '4: "{ref}" is another tool\'s syntax. Write a link as',
    "One\n{% include a.html %}": '5: "{%" is another tool\'s syntax.',
    "(a)=\n## B": '4: "(a)=" is another tool\'s syntax. Name the heading itself',
    "!!! note\n    a": '4: "!!! note" is another tool\'s syntax. Write "::: callout note"',
    "::: {.callout-tip}\na\n:::": (
        '4: There is no block called "{.callout-tip}". Did you mean "callout note"?'
    ),
    "$$\na\n$$ {#eq-a}": '6: "{#eq-a}" is another tool\'s syntax.',
    "a\nb [x](part:end)": '5: A browser cannot follow the link "part:end". Link to a heading as "#name"',
    "![a](a.png){fig-align=left}": '4: "fig-align=left" is not an option of an image.',
    "a[^b]\n\n[^b]: c\n[^b]: d": '7: The footnote "b" is already written on line 6.',
    "[{number}](extra.md)": '4: "extra.md" is not a numbered lesson.',
    "| a |\n|---|\n| b |\n| [c](gone.md) |": '7: The link to "gone.md" leads nowhere.',
}


def test_the_rest_of_their_syntax_is_a_fault(course):
    course.write({f"{n:02}-n{n}.md": lesson(body) for n, body in enumerate(FOREIGN)})
    faults = course.write({"a.png": b"", "extra.md": lesson("", unlisted="true")}).faults()
    assert len(faults) == len(FOREIGN), faults
    for fault, message in zip(faults, FOREIGN.values(), strict=True):
        assert fault.partition(":")[2].startswith(message)


def test_an_alert_as_github_writes_it_is_a_callout(course):
    def page(body):
        return (course.write({"01-a.md": lesson(body)}).build() / "a.html").read_text()

    assert page("> [!WARNING]\n> It is *hot*.") == page("::: callout warning\nIt is *hot*.\n:::")
