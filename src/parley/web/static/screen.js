// Keeping the screen in step with the address and the campaign.
//
// data-focus  on a form: its first field takes the focus when the GM arrives
//
// The document gets a `drawn` event after each drawing.

import { markBusy } from "./dom.js";
import { keepingEdits, unsavedFields } from "./fields.js";
import { labelOf } from "./forms.js";
import { identity, morph, morphChildren, parse } from "./morph.js";
import { ask, dismiss, errorNodes, show, withdrawIfOutdated } from "./notice.js";
import { newest, previewAll } from "./previews.js";
import { call, token } from "./requests.js";
import { busyWith, noteSetback } from "./work.js";

export const screen = document.getElementById("screen");
export const search = document.getElementById("search");
let drawing = Promise.resolve();
let waitingRedraw = null;

const searched = (address) => `${address}&q=${encodeURIComponent(search.value)}`;
const stageOf = (page) => page.querySelector("#stage > div");

function inTurn(job) {
  drawing = drawing.then(job, job);
  return drawing;
}

// Draws the present place again. Requests that come while one waits its turn share it.
export function redraw() {
  waitingRedraw ??= inTurn(async () => {
    waitingRedraw = null;
    const page = await fetchPage(screen.dataset.address);
    if (page) draw(page, "replaceState");
  });
  return waitingRedraw;
}

// The GM's own action is heard of while it is being drawn, and need not be drawn twice.
export async function catchUpWith(stamp) {
  await inTurn(() => {});
  if (stamp !== screen.dataset.stamp) redraw();
}

// The sides grow with the campaign, so an outcome does not wait for them.
export function redrawMiddleFirst() {
  const middle = inTurn(async () => {
    const page = await fetchPage(`${screen.dataset.address}&middle=true`);
    if (page) draw(page, "replaceState");
  });
  const side = screen.querySelector("aside.side");
  markBusy(side, true);
  redraw().finally(() => markBusy(side, false));
  return middle;
}

export function openDialog(dialog) {
  dialog.showModal();
  return busyWith(redraw());
}

// Goes to a `?view=...` address, after asking about any edits that would be lost.
export function go(address, { discard = false, step = "pushState" } = {}) {
  const query = new URLSearchParams(address);
  query.set("token", token);
  const move = async () => {
    const page = await fetchPage(`?${query}`);
    if (!page) return;
    const lost = discard ? [] : editsLostBy(page);
    if (lost.length) return askToDiscard(lost, address);
    dismiss();
    draw(page, step);
    screen.querySelector("[data-focus] input[name]")?.focus();
  };
  return busyWith(inTurn(move));
}

async function fetchPage(address) {
  // Only the latest of what is untold comes with the page, until the dialog wants the rest.
  const telling = document.querySelector("#tell-all[open]") ? "&telling=true" : "";
  const { html, error } = await call(`/gm${searched(address)}${telling}`);
  if (error) {
    noteSetback();
    delete screen.dataset.stamp;
    // The next drawing that succeeds takes the message away.
    show(errorNodes(error), "error", { holds: () => false });
    return null;
  }
  const page = parse(html);
  document.title = page.title;
  return page.getElementById("screen");
}

function draw(page, step) {
  const [stage, address] = [stageOf(screen), screen.dataset.address];
  keepingEdits(screen, () => morph(screen, page));
  const isThere = screen.dataset.address === location.search + location.hash;
  if (!isThere) history[step](null, "", screen.dataset.address);
  if (!stage.isConnected || pageOfList(address) !== pageOfList(screen.dataset.address)) {
    document.getElementById("stage").scrollTop = 0;
    scrollTo(0, 0);
  }
  withdrawIfOutdated();
  previewAll(screen);
  document.dispatchEvent(new Event("drawn"));
}

function pageOfList(address) {
  const query = new URLSearchParams(address);
  return ["before", "after", "page"].map((key) => query.get(key)).join();
}

export const unsavedEdits = () => [...screen.querySelectorAll("form")].flatMap(unsavedFields);

function editsLostBy(page) {
  const sameStage = stageOf(page).id === stageOf(screen).id;
  const staying = [...page.querySelectorAll(sameStage ? "form" : "aside form")].map(identity);
  return unsavedEdits().filter((field) => !staying.includes(identity(field.form)));
}

function askToDiscard(fields, address) {
  noteSetback();
  // Back has already changed the address.
  if (location.search !== screen.dataset.address) {
    history.pushState(null, "", screen.dataset.address);
  }
  const names = fields.slice(0, 3).map((field) => `“${labelOf(field)}”`).join(", ");
  const question = `You have not saved ${names}${fields.length > 3 ? " and more" : ""}.`;
  ask(question, "Leave without saving", () => go(address, { discard: true }), "Stay");
}

// Fills the cast list for the search box. False if a later search overtook it, or it failed.
export async function find() {
  const cast = document.getElementById("cast");
  const result = await newest(cast, call(`/gm/cast${searched(screen.dataset.address)}`));
  if (result?.error) show(errorNodes(result.error), "error");
  else if (result) morphChildren(cast, parse(result.html).body);
  return result?.html !== undefined;
}
