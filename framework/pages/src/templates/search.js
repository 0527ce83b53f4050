// Finding a student by what somebody types.

/** @type {Record<string, string>} The letters that have no accent to take off, as they are typed without them. */
const SPELLINGS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", "’": "'" };

/**
 * Text without its case and accents, so that "muller" finds "Müller", and "lucja" finds "Łucja".
 * @param {string} text
 */
function plain(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{Mark}/gu, "");
  return bare.replace(/[^ -~]/g, (letter) => SPELLINGS[letter] ?? letter);
}

/**
 * A test of whether a text has all the words that were typed, in any order.
 * @param {string} typed
 * @returns {(text: string) => boolean}
 */
export function finder(typed) {
  const words = plain(typed).split(/[\s,]+/).filter(Boolean);
  return (text) => {
    const found = words.length ? plain(text) : "";
    return words.every((word) => found.includes(word));
  };
}
