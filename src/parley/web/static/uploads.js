// Files for an import: dropped on the page, or changed on disk since they were chosen.

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const nextBatch = () => new Promise((resolve) => reader.readEntries(resolve));
  const files = [];
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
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

// A browser will not send a file that has changed since it was chosen, and does not say why.
// Returns the error for such a file, and forgets it so that choosing it again counts.
export async function changedFileError(form) {
  for (const field of form.querySelectorAll("input[type=file]")) {
    for (const file of [...field.files]) {
      if (await file.slice(0, 1).arrayBuffer().then(() => true, () => false)) continue;
      field.value = "";
      const message = `${file.name} has changed or moved since it was chosen.`;
      return { code: "file", message, fix: "Choose it again" };
    }
  }
  return null;
}
