// A button with data-copy="ID" copies the text of the element with that id.

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  // A page served over plain HTTP to another device has no clipboard object.
  const holder = document.createElement("textarea");
  Object.assign(holder, { value: text, readOnly: true, className: "clipboard" });
  document.body.append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  return copied;
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  const copied = await copy(source.value ?? (source.innerText || source.textContent));
  button.focus();
  button.dataset.said = copied ? "Copied" : "Not copied: select the text instead";
  setTimeout(() => delete button.dataset.said, 2500);
});
