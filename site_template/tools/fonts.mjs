// node tools/fonts.mjs OUT: writes the site's fonts as first.css and later.css, and their licence.
// A sandboxed frame is refused font files unless its host sends CORS headers,
// so the characters that most pages need are inlined, and only further alphabets are files.
// "Source" is a reserved font name, which a subset may not bear.
import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import subsetFont from "subset-font";

const { resolve } = createRequire(import.meta.url);

const SERIF = "@fontsource-variable/source-serif-4";
const SANS = "@fontsource-variable/source-sans-3";
const MONO = "@fontsource-variable/source-code-pro";
const STIX = "@fontsource/stix-two-math";
const STIX_FILE = resolve(`${STIX}/files/stix-two-math-latin-400-normal.woff2`);

const PUNCTUATION = "20-7E,A0,2013-2014,2018-2019,201C-201D,2026";
const LATIN = `${PUNCTUATION},A1-FF,131,152-153,2009,201A,201E,2022,2032,2039-203A,20AC,2212`;
/** The fonts have ¹²³ but no other raised digits. Without those three, all of 10²⁵ is set in one font. */
const SANS_LATIN = LATIN.replace("A1-FF", "A1-B1,B4-B8,BA-FF");
/** Letters that a page in any language may use as symbols, by the file that has them: ŵ, ŷ and Greek. */
const SYMBOL_LETTERS = { "latin-ext": "175,177", greek: "394,3A3,3B1-3C9" };
const FURTHER_ALPHABETS = ["latin-ext", "vietnamese", "greek", "cyrillic"];

const COMMON_MATHS = [
  "20-7E,A0,AC,AF-B1,B7,D7,F7,2C6-2C7,2D9,2DC,302-304,307-308,332,391-3A9,3B1-3C9,2016,2026,2032-2033,203E",
  "2061-2064,20D7,210E,2113,2115,211D,2124,2190-2194,21A6,21A9,21D2,21D4,2200,2202-2203,2207-2209,220F",
  "2211-2213,2217-221A,221D-221E,2223,2225,2227-222B,223C,2248,2260-2261,2264-2265,226A-226B,2282,2286",
  "2299,22A4,22C5,22EE-22EF,22F1,2308-230B,23DE-23DF,2713,27E8-27E9,27F6,27F9",
  "1D400-1D467,1D6FC-1D71B", // bold and italic letters; italic Greek
].join(",");
const ALL_MATHS = "U+2070-2BFF,U+1D400-1D7FF";

/** @typedef {{family: string, source: string, style: string, axes: {wght: number, opsz?: number}}} Face */

/** @type {Face[]} */
const TEXT = [
  { family: "Foghill Text", source: SERIF, style: "normal", axes: { wght: 400 } },
  { family: "Foghill Text", source: SERIF, style: "normal", axes: { wght: 600 } },
  { family: "Foghill Text", source: SERIF, style: "italic", axes: { wght: 400 } },
  { family: "Foghill Sans", source: SANS, style: "normal", axes: { wght: 400 } },
  { family: "Foghill Sans", source: SANS, style: "normal", axes: { wght: 600 } },
];
/** @type {Face} */
const TITLE = { family: "Foghill Title", source: SERIF, style: "normal", axes: { wght: 600, opsz: 32 } };
/** @type {Face} */
const CODE = { family: "Foghill Code", source: MONO, style: "normal", axes: { wght: 400 } };

/** The top of a page is set in these, so the first paint waits for them. */
async function firstFonts() {
  const rules = [
    ...TEXT.map((face) => inlined(face, "latin", face.source === SANS ? SANS_LATIN : LATIN)),
    inlined(TITLE, "latin", PUNCTUATION),
  ];
  return (await Promise.all(rules)).join("");
}

async function laterFonts() {
  const rules = [];
  for (const face of [...TEXT, CODE]) {
    const ranges = JSON.parse(await readFile(resolve(`${face.source}/unicode.json`), "utf8"));
    // Where ranges overlap, the later rule is tried first.
    rules.push(...FURTHER_ALPHABETS.map((name) => rule(face, file(pathOf(face, name)), ranges[name])));
    for (const [name, letters] of Object.entries(SYMBOL_LETTERS))
      rules.push(await inlined(face, name, letters));
  }
  return [
    ...rules,
    await inlined(CODE, "latin", LATIN),
    `@font-face{font-family:"Foghill Maths";src:${await subset(STIX_FILE, COMMON_MATHS, {})}}`,
    `@font-face{font-family:"STIX Two Math";src:${file(STIX_FILE)};unicode-range:${ALL_MATHS};font-display:swap}`,
  ].join("");
}

async function fontLicence() {
  const notices = [
    "Source Serif 4: © 2014–2021 Adobe Systems Incorporated, with Reserved Font Name ‘Source’.",
    "Source Sans 3 and Source Code Pro: © 2023 Adobe, with Reserved Font Name ‘Source’.",
  ];
  return `${notices.join("\n")}\nSTIX Two Math: ${await readFile(resolve(`${STIX}/LICENSE`), "utf8")}`;
}

/**
 * @param {Face} face
 * @param {string} alphabet
 */
function pathOf({ source, axes, style }, alphabet) {
  const name = source.split("/")[1];
  return resolve(`${source}/files/${name}-${alphabet}-${axes.opsz ? "opsz" : "wght"}-${style}.woff2`);
}

/**
 * @param {Face} face
 * @param {string} src
 * @param {string} range
 */
function rule({ family, axes, style }, src, range) {
  const name = `font-family:"${family}";font-weight:${axes.wght};font-style:${style}`;
  // scripts/head/fonts.js waits for the faces that do not swap.
  const display = src.startsWith("url(data:") ? "" : "font-display:swap;";
  return `@font-face{${name};${display}src:${src};unicode-range:${range}}`;
}

/**
 * @param {Face} face
 * @param {string} alphabet
 * @param {string} ranges
 */
async function inlined(face, alphabet, ranges) {
  const options = { variationAxes: face.axes, keepFeatures: ["kern", "liga", "tnum"] };
  return rule(face, await subset(pathOf(face, alphabet), ranges, options), ranges.replace(/^|,/g, "$&U+"));
}

/** @param {string} path */
function file(path) {
  return `url(${JSON.stringify(path.replaceAll("\\", "/").replace(/.*\/node_modules\//, ""))})`;
}

/**
 * @param {string} path
 * @param {string} ranges Code points in hexadecimal, as in "20-7E,2212".
 * @param {object} options
 */
async function subset(path, ranges, options) {
  const characters = ranges.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map((hex) => Number.parseInt(hex, 16));
    return Array.from({ length: last - first + 1 }, (_, offset) => String.fromCodePoint(first + offset));
  });
  const font = await subsetFont(await readFile(path), characters.join(""), {
    targetFormat: "woff2",
    noHinting: true,
    ...options,
  });
  return `url(data:font/woff2;base64,${font.toString("base64")})`;
}

const out = process.argv[2];
await writeFile(`${out}/first.css`, await firstFonts());
await writeFile(`${out}/later.css`, await laterFonts());
await writeFile(`${out}/licence.txt`, await fontLicence());
