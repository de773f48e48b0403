// Stops a form from being sent while it is unclear what one of its fields means.

import { enabledFieldsOf, valueOf } from "./forms.js";
import { doubtfulModifier } from "./lists.js";

const GONE = "What you had chosen here is no longer offered. Choose again.";

export function markDoubts(form) {
  const fields = enabledFieldsOf(form);
  for (const field of fields) field.setCustomValidity(doubtAbout(field, fields));
}

function doubtAbout(field, fields) {
  if (field.options) return field.options.length && field.selectedIndex < 0 ? GONE : "";
  if (field.type === "radio" && field.defaultChecked) {
    return fields.some((each) => each.name === field.name && each.checked) ? "" : GONE;
  }
  if (field.dataset.type !== "modifiers") return "";
  const piece = doubtfulModifier(valueOf(field), JSON.parse(field.dataset.items ?? "[]"));
  return piece ? `Is “${piece}” a modifier? If so, give it a + or −. If not, drop its comma.` : "";
}
