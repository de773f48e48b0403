// The message bar at the foot of the screen, and questions that must be answered first.

import { button, element } from "./dom.js";

const notice = document.getElementById("notice");
const dialog = document.getElementById("question");
let timer;
let stillHolds = () => true;

export function reportNodes({ summary, lines = [] }) {
  const list = element("dl", "lines");
  for (const { label, text } of lines) {
    const tone = label === "Warning" ? "warning" : "";
    list.append(element("dt", "", label), element("dd", tone, text));
  }
  return [element("p", "summary", summary), ...(lines.length ? [list] : [])];
}

export function errorNodes({ message, fix }) {
  return [element("p", "summary", fix ? `${message} ${fix}.` : message)];
}

export function dismiss() {
  clearTimeout(timer);
  notice.replaceChildren();
}

// `kind` is error, done or unseen. `offers` are the controls beside the words, and the message
// is withdrawn once `holds` is false. Good news leaves by itself.
export function show(nodes, kind, { offers = [], holds = () => true } = {}) {
  dismiss();
  stillHolds = holds;
  const words = element("div", "stack tight", ...nodes);
  notice.className = kind === "unseen" ? "unseen" : `notice ${kind}`;
  notice.append(words);
  if (kind === "unseen") return;
  notice.append(element("div", "row end", ...offers, button("Close", dismiss)));
  if (kind === "done" && !words.querySelector(".warning")) {
    timer = setTimeout(dismiss, 3000 + 30 * words.textContent.length);
  }
}

// Scrolls a control out from behind the bar.
export function uncover(control) {
  const isCovered = control.getBoundingClientRect().bottom > notice.getBoundingClientRect().top;
  if (isCovered) control.scrollIntoView({ block: "center" });
}

export function withdrawIfOutdated() {
  if (!stillHolds()) dismiss();
}

export const isAsking = () => dialog.open;

// Calls `onYes` if the GM agrees. The focus starts on the answer that changes nothing.
export function ask(question, yes, onYes, no = "Cancel") {
  const agree = () => {
    dialog.close();
    onYes();
  };
  const answers = [button(no, () => dialog.close(), ""), button(yes, agree, "danger")];
  dialog.replaceChildren(element("p", "lead", question), element("div", "row", ...answers));
  if (!dialog.open) dialog.showModal();
}
