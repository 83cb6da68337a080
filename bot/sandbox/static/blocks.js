// Block Kit's blocks.

import { control } from "./controls.js";
import { el } from "./dom.js";
import { confirmed } from "./popups.js";
import { richText, textObject } from "./richtext.js";
import { act } from "./store.js";
import { Tray } from "./uploads.js";

// A message or view: `where` names it to the server, and the rest is what has been entered in it, by block id.
export const surface = (where) => ({ where, values: {}, trays: {} });

async function dispatch(block, element, { where, values }, chosen) {
  const { title, text, confirm, deny, style } = element.confirm ?? {};
  if (title) {
    const question = { title: title.text, body: textObject(text), yes: confirm.text, no: deny.text };
    if (!(await confirmed({ ...question, danger: style === "danger" }))) return;
  }
  await act("act", { ...where, block: block.block_id, action: element.action_id, chosen, values });
}

function action(block, element, on) {
  return control(element, { use: (chosen) => dispatch(block, element, on, chosen) });
}

function input(block, on) {
  const { block_id: id, element, label, hint, optional } = block;
  const error = el("p.input-error", { role: "alert", "data-block": id });
  const use = (value) => {
    on.values[id] = value;
    error.textContent = "";
    if (block.dispatch_action && element.type !== "plain_text_input") dispatch(block, element, on, value);
  };
  if (element.type === "file_input") on.trays[id] ??= new Tray();
  return [
    el(".label", {}, label.text, optional && el("small", {}, " (optional)")),
    control(element, { entered: on.values[id], tray: on.trays[id], label: label.text, use }),
    error,
    hint && el("small.hint", {}, hint.text),
  ];
}

const BLOCKS = {
  header: ({ text }) => el("h3", {}, text.text),
  divider: () => el("hr"),
  rich_text: ({ elements }) => richText(elements),
  context: ({ elements }) => elements.filter(({ type }) => type !== "image").map(textObject),
  actions: (block, on) => block.elements.map((element) => action(block, element, on)),
  section: (block, on) => [
    el("div", {}, block.text && textObject(block.text), block.fields && el(".fields", {}, block.fields.map(textObject))),
    block.accessory && action(block, block.accessory, on),
  ],
  input,
};

export function blocks(list, on) {
  const known = list.filter(({ type }) => type in BLOCKS);
  return el(".blocks", {}, known.map((block) => el(`.block-${block.type}`, {}, BLOCKS[block.type](block, on))));
}
