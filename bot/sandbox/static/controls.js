// Block Kit's interactive elements. Each is given what has been `entered` so far, a `label`, and `use(value)`.

import { el, icon, iconButton } from "./dom.js";
import { openMenu } from "./popups.js";
import { destination, textObject } from "./richtext.js";
import { channelsOf, state } from "./store.js";
import { acceptDrops } from "./uploads.js";

const KINDS = { channel: "public", group: "private", im: "im" };

let groups = 0;

function visit(url) {
  const link = url && destination(url);
  if (link) el("a", link).click();
}

function button(element, { use }) {
  const onclick = async () => {
    if (node.ariaBusy) return;
    node.ariaBusy = "true";
    visit(element.url);
    await use();
    node.ariaBusy = null;
  };
  const properties = { type: "button", onclick, "aria-label": element.accessibility_label };
  const node = el(`button.button.${element.style ?? ""}`, properties, element.text.text);
  return node;
}

function overflow({ options }, { use }) {
  const item = ({ text, value, url }) => ({ label: text.text, run: () => [visit(url), use(value)] });
  const node = iconButton("more", "More options", () => openMenu(node, options.map(item)));
  node.classList.add("button");
  return node;
}

function textInput(element, { entered, label, use }) {
  return el(element.multiline ? "textarea.field" : "input.field", {
    value: entered ?? element.initial_value ?? "",
    placeholder: element.placeholder?.text,
    rows: element.multiline ? 4 : null,
    "aria-label": label,
    oninput: ({ target }) => use(target.value),
  });
}

function select(element, { entered, label, use }) {
  const chosen = entered ?? element.initial_option?.value ?? element.initial_user ?? element.initial_conversation ?? "";
  const option = ({ text, value }) => el("option", { value, selected: value === chosen }, text.text);
  const prompt = element.placeholder?.text ?? "Select an item";
  return el(
    "select.field",
    { "aria-label": label ?? prompt, onchange: ({ target }) => use(target.value) },
    el("option", { value: "" }, prompt),
    element.options?.map(option),
    element.option_groups?.map((group) => el("optgroup", { label: group.label.text }, group.options.map(option))),
  );
}

function choices(element, { entered, label, use }) {
  const single = element.type === "radio_buttons";
  const initial = [element.initial_option ?? [], element.initial_options ?? []].flat().map(({ value }) => value);
  const chosen = [entered ?? element.initial_users ?? initial].flat();
  const name = `group-${groups++}`;
  const choice = ({ text, value, description }) =>
    el(
      "label.choice",
      {},
      el("input", { type: single ? "radio" : "checkbox", name, value, checked: chosen.includes(value) }),
      el("div", {}, textObject(text), description && el("small", {}, textObject(description))),
    );
  const onchange = () => use([...node.querySelectorAll(":checked")].map(({ value }) => value));
  const options = element.options ?? element.option_groups.flatMap((group) => group.options);
  const properties = { role: single ? "radiogroup" : "group", "aria-label": label, onchange };
  const node = el(`.choices.${element.type}`, properties, options.map(choice));
  return node;
}

function withPeople(draw) {
  const option = ({ id, name }) => ({ value: id, text: { text: name } });
  return (element, context) => draw({ ...element, options: Object.values(state.people).map(option) }, context);
}

function conversationSelect(element, context) {
  const { include = Object.values(KINDS), exclude_external_shared_channels: unshared } = element.filter ?? {};
  const offered = channelsOf(state.me).filter(({ kind, shared }) => include.includes(KINDS[kind]) && !(shared && unshared));
  const option = ({ id, kind, name }) => ({ value: id, text: { text: kind === "im" ? "Seenit" : `#${name}` } });
  return select({ ...element, options: offered.map(option) }, context);
}

function fileInput({ filetypes = [] }, { tray }) {
  const onclick = () => tray.choose(filetypes.map((type) => `.${type}`).join());
  const choose = el("button.button", { type: "button", onclick }, icon("attach"), "Upload file");
  const node = el(".file-input", {}, choose, el("small", {}, "or drop it here"), tray.node);
  acceptDrops(node, tray);
  return node;
}

const CONTROLS = {
  button,
  overflow,
  plain_text_input: textInput,
  static_select: select,
  users_select: withPeople(select),
  conversations_select: conversationSelect,
  radio_buttons: choices,
  checkboxes: choices,
  multi_static_select: choices,
  multi_users_select: withPeople(choices),
  file_input: fileInput,
};

export const control = (element, context) => CONTROLS[element.type]?.(element, context);
