/** Splits text in any script into terms that ignore case and accents. */

// These scripts do not mark where words end (or, in Korean, join particles on), so each overlapping pair
// of characters is a term.
const UNSPACED =
  "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";
const WORD = new RegExp(
  `${UNSPACED}(?=(${UNSPACED})?)|\\d+(?:\\.\\d+)+|(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])+`,
  "gu",
);

// Accents, and the vowel points of Hebrew and Arabic. Other marks, such as Hindi's vowels, spell the word.
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640/g;

/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

/** @param {string} word */
function fold(word) {
  if (/^\w*$/.test(word)) return word.toLowerCase();
  const bare = word.normalize("NFKD").toLowerCase().replace(OPTIONAL_MARKS, "");
  return bare.replace(NOT_PLAIN, (letter) => PLAIN[letter]).normalize("NFC");
}

/**
 * @param {string} text
 * @returns {{term: string, start: number, end: number}[]}
 */
export function termsIn(text) {
  return Array.from(text.matchAll(WORD), ({ 0: head, 1: tail = "", index }) => ({
    term: fold(head + tail),
    start: index,
    end: index + head.length + tail.length,
  }));
}

/**
 * The terms, and also each hyphenated pair as one word, so that "minibatch" finds "mini-batch".
 * @param {string} text
 */
export function termsAndCompoundsIn(text) {
  return termsIn(text).flatMap((word, index, words) => {
    const next = words[index + 1];
    const isHyphenated = next?.start === word.end + 1 && /[-‐‑]/.test(text[word.end]);
    return isHyphenated ? [{ term: word.term + next.term, start: word.start, end: next.end }, word] : word;
  });
}
