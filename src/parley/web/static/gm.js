// The GM screen: which event does what. The server draws everything.
//
// data-go       on a form: an address to go to, with the form's fields added
// data-at-once  on such a form: it goes as soon as a select or a tick changes
// data-amend    on a button: a query to lay over the present address
// data-opens    on a button: the id of the dialog that it opens; an empty one closes its own
// data-print    on a button: it prints the page

import { flip, post, press, submit } from "./actions.js";
import "./copy.js";
import { markBusy } from "./dom.js";
import { refresh, share } from "./fields.js";
import "./glimpses.js";
import "./house.js";
import "./keys.js";
import { listen } from "./live.js";
import { takePortrait } from "./portraits.js";
import { preview, previewAll, previewSoon } from "./previews.js";
import { answer } from "./remedy.js";
import { catchUpWith, find, go, openDialog, redraw, screen, search, unsavedEdits } from "./screen.js";
import { filesDropped } from "./uploads.js";

const goBy = (form) => go(`${form.dataset.go}&${new URLSearchParams(new FormData(form))}`);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("action")) return;
  event.preventDefault();
  if (form.dataset.go) goBy(form);
  else if (form.dataset.post || event.submitter?.dataset.post) submit(form, event.submitter);
});

function amend(query) {
  const address = new URLSearchParams(screen.dataset.address);
  for (const [key, value] of new URLSearchParams(query)) if (value) address.set(key, value);
  go(`?${address}`);
}

document.addEventListener("click", (event) => {
  for (const menu of screen.querySelectorAll(".menu[open]")) {
    if (!menu.firstElementChild.contains(event.target)) menu.open = false;
  }
  const button = event.target.closest("button");
  const link = event.target.closest('a[href^="?"]');
  const remedy = button?.closest("#screen [data-remedy]");
  // The second click of a double click may land after the first has been answered.
  if (button && event.detail > 1) event.preventDefault();
  else if (remedy) answer(remedy, (kind, body) => post(kind, body, remedy));
  else if (button?.matches("[type=button][data-post]")) press(button);
  else if (button?.dataset.amend) amend(button.dataset.amend);
  else if (button?.dataset.opens) openDialog(document.getElementById(button.dataset.opens));
  else if (button?.matches("[data-opens]")) button.closest("dialog").close();
  else if (button?.matches("[data-print]")) print();
  else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (link.closest("#cast")) search.value = "";
    go(link.getAttribute("href"));
  }
});

document.addEventListener("input", ({ target }) => {
  if (target === search) find();
  else if (target.dataset.sets) flip(target);
  else if (target.matches("[data-at-once] :is(select, [type=checkbox])")) goBy(target.form);
  else if (target.form && target.name) {
    share(target);
    refresh(target.form);
    previewSoon(target.form);
  }
});

// This event does not bubble.
document.addEventListener("toggle", ({ target }) => {
  const form = target.closest("form");
  if (form) refresh(form);
  previewAll(target);
}, true);

function takeDroppedFiles() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  document.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (takePortrait(event.dataTransfer.files)) return;
    const dropped = await filesDropped(event.dataTransfer);
    await go("?view=import");
    const form = document.getElementById("import");
    if (!form) return;
    for (const [name, files] of Object.entries(dropped)) form.elements[name].files = files;
    preview(form);
  });
}

function followCampaign() {
  let last;
  listen("/api/socket", (stamp) => {
    // The same one comes again only on a new connection, which may be to a new server.
    if (stamp === last) redraw();
    else catchUpWith(stamp);
    last = stamp;
  });
}

// A browser may refill fields on a reload, out of sight. The form with the focus is spared: on
// a slow connection, the GM may have begun it before this script arrived.
for (const form of screen.querySelectorAll("form")) {
  if (!form.contains(document.activeElement)) form.reset();
  refresh(form);
}
markBusy(document.getElementById("notice"), false);

takeDroppedFiles();
followCampaign();
previewAll(screen);
addEventListener("popstate", () => go(location.search, { step: "replaceState" }));
addEventListener("beforeunload", (event) => {
  if (unsavedEdits().length) event.preventDefault();
});
