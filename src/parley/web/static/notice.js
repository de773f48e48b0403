// The message at the foot of the screen. Everything goes in as text.

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export function reportNodes({ summary, lines = [] }) {
  const list = element("dl", "", "lines");
  for (const { label, text } of lines) {
    list.append(element("dt", label), element("dd", text, label === "Warning" ? "warning" : ""));
  }
  return [element("p", summary, "summary"), ...(lines.length ? [list] : [])];
}

export function errorNodes({ message, fix }) {
  return [element("p", fix ? `${message} ${fix}.` : message, "summary")];
}

const notice = document.getElementById("notice");
let timer;

export function dismiss() {
  clearTimeout(timer);
  notice.replaceChildren();
}

// `choices` maps a button's label to what it does. Good news that is brief leaves by itself.
export function show(nodes, kind, choices = {}) {
  dismiss();
  const buttons = element("div", "", "row");
  for (const [label, act] of Object.entries({ ...choices, Close: dismiss })) {
    buttons.append(Object.assign(element("button", label, "small"), { onclick: act }));
  }
  const words = element("div", "", "stack tight");
  words.append(...nodes);
  notice.className = `notice ${kind}`;
  notice.append(words, ...(kind === "unseen" ? [] : [buttons]));
  if (kind === "done" && !words.querySelector(".warning")) timer = setTimeout(dismiss, 3000 + 30 * words.textContent.length);
}
