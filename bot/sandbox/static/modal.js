// The bot's modals. As in Slack, what was typed survives an update of the view if the block keeps its id.

import { blocks, surface } from "./blocks.js";
import { el, iconButton } from "./dom.js";
import { act, state } from "./store.js";

const surfaces = new Map();
const close = () => act("close");
const oncancel = (event) => {
  if (event.target !== dialog) return;
  event.preventDefault();
  close();
};
const dialog = el("dialog.modal", { oncancel });
let shown = null;
document.body.append(dialog);

async function submit(view, { values, trays }) {
  const present = (entries) => Object.entries(entries).filter(([id]) => view.blocks.some((b) => b.block_id === id));
  const files = {};
  for (const [id, tray] of present(trays)) if (!(files[id] = await tray.finished())) return;
  const answer = await act("submit", { values: Object.fromEntries(present(values)), files });
  const errors = new Map(Object.entries(answer?.errors ?? {}));
  for (const slot of dialog.querySelectorAll(".input-error")) slot.textContent = errors.get(slot.dataset.block) ?? "";
  dialog.querySelector(".input-error:not(:empty)")?.parentNode.querySelector("input, textarea, select, button").focus();
}

function form(view) {
  if (!surfaces.has(view.id)) surfaces.set(view.id, surface({ view: view.id }));
  const on = surfaces.get(view.id);
  const send = view.submit && el("button.button.primary", { type: "submit" }, view.submit.text);
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!send || send.ariaBusy) return;
    send.ariaBusy = "true";
    await submit(view, on);
    send.ariaBusy = null;
  };
  const cancel = view.close?.text ?? (send ? "Cancel" : "Close");
  const mark = el("img", { src: "/sandbox/static/icon.svg", alt: "", width: 32, height: 32 });
  return el(
    "form",
    { onsubmit },
    el("header", {}, mark, el("h2", {}, view.title.text), iconButton("close", "Close the form", close)),
    el(".dialog-body", {}, blocks(view.blocks, on)),
    el("footer", {}, el("button.button", { type: "button", onclick: close }, cancel), send),
  );
}

export function drawModal() {
  const view = state.live ? state.modals[state.me].at(-1) : undefined;
  if (view?.hash === shown) return;
  shown = view?.hash;
  if (!view) return dialog.close();
  dialog.ariaLabel = view.title.text;
  dialog.replaceChildren(form(view));
  if (!dialog.open) dialog.showModal();
  const first = dialog.querySelector(".dialog-body :is(input, textarea, select)") ?? dialog.querySelector("footer button");
  first.focus({ preventScroll: true });
  if (first.matches("input.field, textarea")) first.setSelectionRange(0, 0);
}
