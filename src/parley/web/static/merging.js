// The choice, for each row of an import, between its namesake and a new character.

import { element } from "./dom.js";

const MOST_CHOICES = 200;

function choice(name, checked) {
  const box = Object.assign(element("input", ""), { type: "checkbox", name: "merge_only" });
  Object.assign(box, { value: name, checked });
  return element("label", "tick", box, `Merge ${name} into the one who is already here`);
}

export function mergeChoices({ mergeable, merged }) {
  const names = [...mergeable, ...merged].sort().slice(0, MOST_CHOICES);
  const choices = names.map((name) => choice(name, merged.includes(name)));
  return choices.length ? [element("div", "stack tight", ...choices)] : [];
}
