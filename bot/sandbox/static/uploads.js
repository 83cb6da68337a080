// Files on their way to a message or a form. Each streams to the server as soon as it is chosen.

import { el, icon, iconButton } from "./dom.js";
import { toast } from "./popups.js";

const MAX_BYTES = 1e9;

export function fileSize(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(bytes || 1) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["bytes", "kB", "MB", "GB"][power]}`;
}

export class Tray {
  node = el(".tray");
  #uploads = new Set();

  constructor(onchange = () => {}) {
    this.onchange = onchange;
  }

  get size() {
    return this.#uploads.size;
  }

  add(files) {
    for (const file of files) {
      if (file.size > MAX_BYTES) toast(`${file.name} is over Slack's 1 GB. Compress it, or send its end.`);
      else this.#start(file);
    }
    this.onchange();
  }

  choose(accept = "") {
    const picker = el("input", { type: "file", multiple: true, accept, onchange: () => this.add(picker.files) });
    picker.click();
  }

  // Resolves to [{name, id}], or to null if one of them failed or was removed meanwhile.
  async finished() {
    const files = await Promise.all([...this.#uploads].map((upload) => upload.done));
    return files.includes(null) ? null : files;
  }

  clear() {
    for (const upload of this.#uploads) upload.remove();
  }

  #start(file) {
    const request = new XMLHttpRequest(); // fetch reports no progress
    const progress = el("progress", { max: file.size || 1, value: 0, "aria-label": `Uploading ${file.name}` });
    const upload = {
      remove: () => {
        this.#uploads.delete(upload);
        request.abort();
        chip.remove();
        this.onchange();
      },
    };
    const label = [icon("file"), el("span", {}, file.name), el("small", {}, fileSize(file.size))];
    const chip = el(".upload", {}, label, progress, iconButton("close", `Remove ${file.name}`, upload.remove));
    upload.done = new Promise((resolve) => {
      request.onloadend = () => {
        const { id, error } = request.response ?? {};
        progress.remove();
        if (!id && this.#uploads.has(upload)) {
          toast(error ?? `${file.name} could not be uploaded. For a folder, send an archive of it.`);
          upload.remove();
        }
        resolve(id ? { name: file.name, id } : null);
      };
    });
    request.upload.onprogress = ({ loaded }) => (progress.value = loaded);
    request.responseType = "json";
    request.open("POST", "/sandbox/page/upload");
    request.send(file);
    this.#uploads.add(upload);
    this.node.append(chip);
  }
}

export function acceptDrops(zone, tray, isOpen = () => true) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  zone.addEventListener("dragover", (event) => hasFiles(event) && isOpen() && zone.classList.add("dropping"));
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    if (isOpen()) tray.add(event.dataTransfer.files);
  });
}

// A file dropped beside a zone must not replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
