// Making elements. Everything goes in as text.

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(label, onclick, className = "small") {
  return Object.assign(element("button", className, label), { type: "button", onclick });
}

export function markBusy(node, busy) {
  if (busy) node.setAttribute("aria-busy", "true");
  else node.removeAttribute("aria-busy");
}
