// The house rules on the Table page: editing a ladder, and showing what saving would do.
//
// data-preview  on a form: its `.preview` box shows what the change would do
// data-ladder   on the box of a ladder's rows, which holds the hidden field that spells them

import { bodyOf, isEdited } from "./forms.js";
import { errorNodes, reportNodes } from "./notice.js";
import { newest } from "./previews.js";
import { call } from "./requests.js";

const PAUSE_IN_TYPING = 250;
const timers = new WeakMap();

async function preview(form) {
  const slot = form.querySelector(".preview");
  const body = bodyOf(form);
  const isChanged = Object.keys(body.rules).length > 0;
  // A row that is half typed is no fault yet, and the browser will not let it be saved.
  if ([...form.querySelectorAll(".rungs input")].some((field) => !field.value.trim())) {
    newest(slot, Promise.resolve());
    return slot.replaceChildren("Give each rung a name and a modifier, or remove it.");
  }
  const request = isChanged ? call("/api/house/preview", { body }) : Promise.resolve({});
  const result = await newest(slot, request);
  if (!result) return;
  if (!isChanged) slot.replaceChildren();
  else slot.replaceChildren(...(result.error ? errorNodes(result.error) : reportNodes(result)));
}

function previewSoon(form) {
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(preview, PAUSE_IN_TYPING, form));
}

const listOf = (editor) => editor.querySelector(".rungs");

function rowsFrom(editor, name) {
  return editor.querySelector(`template[data-rows="${name}"]`).content.cloneNode(true);
}

function spelled(row) {
  const [name, modifier] = [...row.querySelectorAll("input")].map((field) => field.value.trim());
  return `${name}: ${modifier}`;
}

const textOf = (rows) => [...rows.children].map(spelled).join(", ");
const showsSaved = (editor) => textOf(listOf(editor)) === textOf(rowsFrom(editor, "saved"));
const showSaved = (editor) => listOf(editor).replaceChildren(rowsFrom(editor, "saved"));

function spell(editor) {
  const field = editor.querySelector("input[name]");
  field.value = showsSaved(editor) ? field.defaultValue : textOf(listOf(editor));
}

// Rows with unsaved edits stay when the saved ladder changes, and others follow it. What saving
// would do depends on the rest of the campaign, so each preview is asked for again.
document.addEventListener("drawn", () => {
  for (const editor of document.querySelectorAll("[data-ladder]")) {
    if (isEdited(editor.querySelector("input[name]"))) spell(editor);
    else if (!showsSaved(editor)) showSaved(editor);
  }
  document.querySelectorAll("form[data-preview]").forEach(previewSoon);
});

document.addEventListener("input", ({ target }) => {
  const editor = target.closest("[data-ladder]");
  if (editor) spell(editor);
  if (target.form?.matches("[data-preview]")) previewSoon(target.form);
});

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-ladder] button");
  if (!button) return;
  const editor = button.closest("[data-ladder]");
  const list = listOf(editor);
  if ("addRung" in button.dataset) {
    list.append(rowsFrom(editor, "blank"));
    list.lastElementChild.querySelector("input").focus();
  } else if ("startFrom" in button.dataset) {
    list.replaceChildren(rowsFrom(editor, button.dataset.startFrom));
  } else if (detail <= 1) {
    // The second click of a double click would land on the next rung.
    button.closest("li").remove();
  }
  spell(editor);
  previewSoon(editor.closest("form"));
});

document.addEventListener("reset", ({ target: form }) => {
  const editor = form.querySelector("[data-ladder]");
  if (editor) showSaved(editor);
  if (form.matches("[data-preview]")) {
    form.querySelector(".preview").replaceChildren();
    previewSoon(form);
  }
});
