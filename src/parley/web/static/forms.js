// A form as the body of a request.
//
// A field's name is its key, and `a.b` is key b inside a. An empty field is left out.
// data-type: int, list (split at commas), one (a list of one), member (a tick in a list).
// data-fixed holds JSON that is always sent. A form with data-changes sends only what changed.

function valueOf(field, original) {
  if (field.type === "checkbox" || field.type === "radio") {
    const on = original ? field.defaultChecked : field.checked;
    if (field.dataset.type === "member") return on ? [field.value] : [];
    return field.type === "checkbox" ? on : on ? field.value : undefined;
  }
  const chosen = () => ([...field.options].find((option) => option.defaultSelected) ?? field.options[0]).value;
  const text = (!original ? field.value : field.options ? chosen() : field.defaultValue).trim();
  switch (field.dataset.type) {
    case "int": {
      const plain = text.replace("−", "-");
      return /^[+-]?\d+$/.test(plain) ? Number(plain) : text || null;
    }
    case "list":
      return text.split(",").map((item) => item.trim()).filter(Boolean);
    case "one":
      return text ? [text] : [];
    default:
      return text;
  }
}

function valuesOf(form, original) {
  const values = new Map();
  for (const field of form.querySelectorAll("[name]")) {
    const value = valueOf(field, original);
    if (value === undefined) continue;
    values.set(field.name, Array.isArray(value) ? [...(values.get(field.name) ?? []), ...value] : value);
  }
  return values;
}

export function bodyOf(form) {
  const body = JSON.parse(form.querySelector("[data-fixed]")?.value ?? "{}");
  const before = "changes" in form.dataset && valuesOf(form, true);
  for (const [name, value] of valuesOf(form, false)) {
    const same = before && JSON.stringify(before.get(name)) === JSON.stringify(value);
    if (before ? same : value === null || value.length === 0) continue;
    const [, outer, inner] = name.match(/^([^.]*)(?:\.(.*))?$/s);
    body[outer] = inner === undefined ? value : { ...body[outer], [inner]: value };
  }
  return body;
}

// A check keeps its circumstances for the next roll, but never its dice.
export function clear(form) {
  if (!("check" in form.dataset)) form.reset();
  for (const field of form.querySelectorAll("[data-once]")) field.value = "";
}

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((resolve) => reader.readEntries(resolve))).length; ) {
    for (const inner of batch) files.push(...(await filesUnder(inner)));
  }
  return files;
}

export async function filesDropped(dropped) {
  const [files, folder] = [new DataTransfer(), new DataTransfer()];
  const items = [...dropped.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  for (const [entry, file] of items) {
    if (entry?.isDirectory) (await filesUnder(entry)).forEach((inner) => folder.items.add(inner));
    else if (file) files.items.add(file);
  }
  return { files: files.files, folder: folder.files };
}
