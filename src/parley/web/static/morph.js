// Makes the page match new HTML while keeping its elements, and so what was typed and the focus.
// An element with data-keep keeps its children.

// The page's own state, which the server does not know.
const OURS = ["open", "aria-busy"];

const identity = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? node.getAttribute?.("data-id") ?? ""}`;

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (OURS.includes(name) || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  if (!old.hasAttribute("data-keep")) morphChildren(old, fresh);
}

export function morphChildren(parent, fresh) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    if (!spare.has(identity(child))) spare.set(identity(child), []);
    spare.get(identity(child)).push(child);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const match = spare.get(identity(child))?.shift();
    if (match) morph(match, child);
    return match ?? child;
  });
  for (const unmatched of spare.values()) unmatched.forEach((child) => child.remove());
  // Moving an element takes its focus away, so text makes room for elements and not the reverse.
  let next = parent.firstChild;
  for (const child of wanted) {
    while (next && next !== child && child.nodeType === Node.ELEMENT_NODE && next.nodeType !== Node.ELEMENT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}
