// The GM screen: what clicks, keys and forms do. The server draws everything.

import { bodyOf, clear, filesDropped } from "./forms.js";
import { listen } from "./live.js";
import { dismiss, errorNodes, reportNodes, show } from "./notice.js";
import { call, newKey } from "./requests.js";
import { back, busyWith, find, load, preview, previewAll, screen, search, underWay } from "./screen.js";

let refusals = 0;
// A request that got no answer keeps its key, so that sending it again cannot roll twice.
let unanswered = {};

function post(kind, body, source) {
  if (!underWay.size) busyWith(send(kind, body, source));
}

async function send(kind, body, source) {
  source.ariaBusy = "true";
  const request = `${kind} ${JSON.stringify(body instanceof FormData ? newKey() : body)}`;
  const key = unanswered.request === request ? unanswered.key : newKey();
  try {
    const result = await call(`/api/${kind}`, body, key);
    unanswered = result.error?.code === "unreachable" ? { request, key } : {};
    if (result.error) refuse(result.error, (more) => post(kind, more ? { ...body, ...more } : body, source), source);
    else await succeed(result, source);
  } finally {
    source.ariaBusy = null;
  }
}

function refuse(error, again, source) {
  refusals += 1;
  const choices = {};
  if (error.rule === "window_closed") choices["Go to that window"] = () => again({ next: true });
  if (error.code === "rule") choices.Override = () => again({ force: true });
  if (error.code === "would_reveal") choices["Go ahead"] = () => again({ reveal: true });
  if (error.code === "unreachable") choices["Try again"] = () => again();
  show(errorNodes(error), "error", choices);
  if (error.code === "dice") source.elements?.roll?.focus();
}

async function succeed(result, source) {
  if ("reload" in source.dataset) return location.reload();
  if (result.gm_url) {
    const token = new URL(result.gm_url).searchParams.get("token");
    return location.assign(`?view=players&token=${token}`);
  }
  if (source.elements) clear(source);
  if ("upload" in source.dataset) preview(source);
  const next = new URLSearchParams(screen.dataset.address);
  if (source.dataset.then === "clock") next.set("clock", result.clock);
  if (source.dataset.then === "character") {
    search.value = "";
    ["tab", "name"].forEach((key) => next.delete(key));
    next.set("view", "character");
    next.set("id", result.id);
  }
  if (source.dataset.then) source.closest("details")?.removeAttribute("open");
  await load(source.dataset.then && `?${next}`);
  const outcome = result.check_kind && document.getElementById("outcome");
  show(reportNodes(outcome ? { summary: result.summary } : result), outcome ? "unseen" : "done");
  if (outcome) {
    // Out of the die's field, so that the next key is a shortcut.
    if (document.activeElement.matches("input")) document.activeElement.blur();
    outcome.scrollIntoView({ block: "nearest" });
  }
  if ("focus" in source.dataset && source.isConnected) source.querySelector("input[name]").focus();
}

const extra = (button) => JSON.parse(button?.dataset.body ?? "{}");

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("action")) return;
  event.preventDefault();
  if (form.dataset.go) load(`${form.dataset.go}&${new URLSearchParams(new FormData(form))}`);
  else if ("upload" in form.dataset) post(form.dataset.post, new FormData(form), form);
  else if (form.dataset.post) post(form.dataset.post, { ...bodyOf(form), ...extra(event.submitter) }, form);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const link = event.target.closest('a[href^="?"]');
  // The second click of a double click may land after the first has been answered.
  if (button && event.detail > 1) event.preventDefault();
  else if (button?.dataset.post) post(button.dataset.post, extra(button), button);
  else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (link.closest("#cast")) search.value = "";
    load(link.getAttribute("href"));
  }
});

let typing;
document.addEventListener("input", ({ target }) => {
  if (target === search) find();
  else if (target.form) {
    clearTimeout(typing);
    typing = setTimeout(preview, "upload" in target.form.dataset ? 400 : 40, target.form);
  }
});

document.addEventListener("toggle", ({ target }) => target.querySelectorAll("form[data-ask]").forEach(preview), true);

const keyed = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

// A key typed ahead waits its turn, unless it would roll again or follow a refusal.
async function press(key) {
  const before = refusals;
  if (underWay.size && key === "r") return;
  while (underWay.size && key !== "/") await Promise.all(underWay);
  const control = refusals === before && keyed(key);
  if (!control) return;
  if (control.matches("input:not([type=radio])")) control.focus();
  else control.click();
}

document.addEventListener("keydown", async (event) => {
  const typed = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (event.key === "Escape") {
    dismiss();
    event.target.blur();
  } else if (event.target === search && event.key === "Enter") {
    if (!(await find())) return;
    search.blur();
    document.querySelector("#cast a")?.click();
  } else if (!(typed || event.ctrlKey || event.metaKey || event.altKey || event.repeat)) {
    if (keyed(event.key)) event.preventDefault();
    press(event.key);
  }
});

if (search) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  document.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const dropped = await filesDropped(event.dataTransfer);
    await load(screen.querySelector('.top a[href*="view=import"]').getAttribute("href"));
    const form = document.getElementById("import");
    for (const [name, files] of Object.entries(dropped)) form.elements[name].files = files;
    preview(form);
  });
  addEventListener("popstate", back);
  listen("/api/events", "revision", (revision) => revision === screen.dataset.revision || load());
  previewAll();
}
