/** Loaded only when a cell has LaTeX or Markdown to show. What it makes has yet to be sanitised. */
import { Marked } from "marked";
import temml from "temml";
import { published } from "../site.js";

const FORMULA =
  /^(?:\$\$(.+?)\$\$|\$([^$]+?)\$|\\\[(.+?)\\\]|\\\((.+?)\\\)|(\\begin\{([\w*]+)\}.+?\\end\{\6\}))/s;
const FORMULA_START = /\$|\\\[|\\\(|\\begin\{/;

/**
 * @param {string} latex
 * @param {boolean} displayMode
 */
const mathml = (latex, displayMode) => temml.renderToString(latex, { displayMode, throwOnError: false });

const markdown = new Marked({
  extensions: [
    {
      name: "formula",
      level: "inline",
      start: (text) => FORMULA_START.exec(text)?.index,
      tokenizer(text) {
        const [raw, block, inline, bracketed, parenthesised, environment] = FORMULA.exec(text) ?? [];
        const small = inline ?? parenthesised;
        return raw
          ? { type: "formula", raw, latex: small ?? block ?? bracketed ?? environment, small }
          : undefined;
      },
      renderer: ({ latex, small }) => mathml(latex, !small),
    },
  ],
});

/** @param {string} text Markdown, with formulas between dollars or LaTeX's own brackets. */
published.typeset = (text) => markdown.parse(text, { async: false });
