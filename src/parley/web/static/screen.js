// Keeping the screen in step with the address, the campaign and the forms.

import { bodyOf } from "./forms.js";
import { morph, morphChildren, parse } from "./morph.js";
import { errorNodes, reportNodes, show } from "./notice.js";
import { call } from "./requests.js";

export const screen = document.getElementById("screen");
export const search = document.getElementById("search");
const latest = new WeakMap();
let destination = location.search;

// Answers can overtake each other; only the one last asked for counts.
async function newest(slot, request) {
  latest.set(slot, request);
  const result = await request;
  return latest.get(slot) === request ? result : null;
}

const searched = (address) => `${address}&q=${encodeURIComponent(search.value)}`;

// Actions and moves under way. Until they end, the forms on the screen are out of date.
export const underWay = new Set();

export function busyWith(work) {
  const task = work.catch(reportError).finally(() => {
    underWay.delete(task);
    document.body.ariaBusy = String(underWay.size > 0);
  });
  underWay.add(task);
  document.body.ariaBusy = "true";
  return task;
}

let loading = Promise.resolve();

// With no address, draw the present place again.
export function load(address) {
  loading = loading.then(() => draw(address)).catch(reportError);
  return address ? busyWith(loading) : loading;
}

async function draw(address) {
  const { html, error } = await call(`/gm${searched(address ?? destination)}`);
  if (error) return show(errorNodes(error), "error");
  const page = parse(html);
  const stage = screen.querySelector("#stage > div");
  morph(screen, page.getElementById("screen"));
  document.title = page.title;
  destination = screen.dataset.address;
  history[address && destination !== location.search ? "pushState" : "replaceState"](null, "", destination);
  if (!stage.isConnected) {
    screen.querySelector("#stage").scrollIntoView({ block: "nearest" });
    screen.querySelector("#stage").scrollTop = 0;
  }
  if (address) screen.querySelector("[data-focus] input[name]")?.focus();
  previewAll();
}

export function back() {
  destination = location.search;
  return load();
}

export async function find() {
  const cast = document.getElementById("cast");
  const { html } = (await newest(cast, call(`/gm/cast${searched(destination)}`))) ?? {};
  if (html !== undefined) morphChildren(cast, parse(html).body);
  return html !== undefined;
}

export async function preview(form) {
  const slot = form.querySelector("[data-answer]");
  if (!slot || form.closest("details:not([open])")) return;
  if ("upload" in form.dataset) return previewImport(form, slot);
  const brief = slot.classList.contains("brief");
  const result = await newest(slot, call(`/gm/answer/${form.dataset.ask}?brief=${brief}`, bodyOf(form)));
  if (result?.error) slot.replaceChildren(...errorNodes(result.error));
  else if (result) morphChildren(slot, parse(result.html).body);
}

async function previewImport(form, slot) {
  const { files, folder, text } = form.elements;
  if (!files.files.length && !folder.files.length && !text.value.trim()) return slot.replaceChildren();
  form.ariaBusy = "true";
  const result = await newest(slot, call("/api/import?dry_run=true", new FormData(form)));
  if (!result) return;
  form.ariaBusy = null;
  slot.replaceChildren(...(result.error ? errorNodes(result.error) : reportNodes(result)));
}

export function previewAll() {
  screen.querySelectorAll("form[data-ask]").forEach(preview);
}
