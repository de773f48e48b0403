// A line of text as a list. A comma divides it only where another item begins.

const SIGNED = /^\s*[+\-−–]\d|[\s:=][+\-−–]\d+\s*$/;
const BARE = /^\s*\d+([\s:=]|$)|[\s:=]\d+\s*$/;
const THOUSANDS = /(\d),(?=\d{3}(?!\d))/g;

const count = (text, mark) => text.split(mark).length - 1;

// A modifier is written as in "+4 attractive" or "attractive +4", and its words may have commas.
export function beginsModifier(piece, previous) {
  const isThousands = /\d$/.test(previous) && /^\d{3}(?!\d)/.test(piece);
  const followsOne = SIGNED.test(previous) || BARE.test(previous);
  return !isThousands && SIGNED.test(piece) && (followsOne || /^\s*[+\-−–]/.test(piece));
}

// What follows a comma with an unsigned number, as in "+2 bribe, 50 gp", may be meant either way.
export function doubtfulModifier(modifiers, saved) {
  const typed = modifiers.filter((modifier) => !saved.includes(modifier));
  const plain = typed.map((modifier) => modifier.replace(THOUSANDS, "$1").replace(/\(.*?\)/g, ""));
  const afterCommas = plain.flatMap((modifier) => modifier.split(",").slice(1));
  return afterCommas.find((piece) => BARE.test(piece))?.trim();
}

// The `saved` items stay as they are, whatever commas they have. So does anything in brackets.
export function itemsOf(text, saved, begins = () => true) {
  const pieces = text.split(",");
  const longestFirst = [...saved].sort((a, b) => b.length - a.length);
  const spanOf = (item) => count(item, ",") + 1;
  const comesNext = (item) => pieces.slice(0, spanOf(item)).join(",").trim() === item.trim();
  const items = [];
  while (pieces.length) {
    const whole = longestFirst.find(comesNext);
    const piece = pieces.splice(0, whole ? spanOf(whole) : 1).join(",");
    if (!piece.trim()) continue;
    const last = items[items.length - 1];
    const isNew = !last || whole || (count(last, "(") <= count(last, ")") && begins(piece, last));
    items.push(isNew ? piece : `${items.pop()},${piece}`);
  }
  return items.map((item) => item.trim());
}
