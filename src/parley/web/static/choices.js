// Keeps selects, radio buttons and ticks as they were chosen while a page is drawn again.
//
// A browser moves a choice when the options or their default change. Someone who has begun a form
// has accepted its defaults, so those stay too, except where they stand for what is saved.

import { current, fixedOf, isEdited } from "./forms.js";

const CHOICES = "select, [type=radio], [type=checkbox]";
const FOLLOWERS = "[data-state], [data-changes] *";
const begun = new WeakSet();

function noteBeginning({ target }) {
  if (target.form && target.matches("input, select, textarea")) begun.add(target.form);
}

document.addEventListener("focusin", noteBeginning);
document.addEventListener("input", noteBeginning);
document.addEventListener("reset", ({ target }) => begun.delete(target));

// Runs `redraw`, and returns the fields whose choice it has kept.
export function keepingChoices(scope, redraw) {
  const subjectOf = ({ form }) => `${scope.dataset.address} ${form && fixedOf(form)}`;
  const before = [...scope.querySelectorAll(CHOICES)].filter(holdsAChoice).map((field) => ({
    field,
    value: current(field),
    edited: isEdited(field),
    accepted: begun.has(field.form) && !field.matches(FOLLOWERS),
  }));
  const chosen = before.filter(({ edited, accepted }) => edited || accepted);
  const subjects = chosen.map(({ field }) => subjectOf(field));
  redraw();
  const kept = chosen.filter(({ field, value, edited }, n) => {
    if (!field.isConnected) return false;
    return subjectOf(field) === subjects[n] || (edited && isOffered(field, value));
  });
  // A select whose option has gone is left blank, so that it never stands for another.
  for (const { field, value } of kept) field[field.options ? "value" : "checked"] = value;
  return kept.map(({ field }) => field);
}

function holdsAChoice(field) {
  return field.options ? field.options.length > 0 : field.type === "checkbox" || field.checked;
}

function isOffered(field, value) {
  return !field.options || [...field.options].some((option) => option.value === value);
}
