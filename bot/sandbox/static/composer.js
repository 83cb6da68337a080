// The box that messages are written in.

import { el, iconButton } from "./dom.js";
import { act, state } from "./store.js";
import { acceptDrops, Tray } from "./uploads.js";

const COMMAND = "/troubleshoot";
const SNIPPET_CHARACTERS = 12000;

// `target()` gives the channel, and the thread if any. `pane` also takes dropped files.
export function composer(pane, target, { commands }) {
  const drafts = new Map();
  let [draftKey, sending] = [null, false];
  const tray = new Tray(refresh);
  const field = el("textarea", { rows: 1, oninput: refresh, onkeydown, onpaste });
  const sendButton = iconButton("send", "Send", send);
  const complete = () => insert(`${COMMAND} `, true);
  const suggestion = el(
    "button.suggestion",
    { type: "button", onclick: complete },
    el("strong", {}, COMMAND),
    " [error text]",
    el("small", {}, "A private answer. Alone, it opens a form."),
  );
  const helpers = [
    iconButton("attach", "Attach a file", () => tray.choose()),
    el("button.token", { type: "button", onclick: () => insert("@seenit ") }, "@seenit"),
    commands && el("button.token", { type: "button", onclick: complete }, COMMAND),
  ];
  const node = el(".composer", {}, suggestion, field, tray.node, el(".composer-tools", {}, helpers, sendButton));
  sendButton.classList.add("send");
  acceptDrops(pane, tray, () => !node.hidden);
  pane.append(node);

  function insert(text, atStart = false) {
    if (atStart) field.value = text + field.value.replace(/^\/\S*\s?/, (word) => (text.startsWith(word) ? "" : word));
    else field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
    field.focus();
    refresh();
  }

  function refresh() {
    const { value } = field;
    suggestion.hidden = !(commands && value && value !== COMMAND && COMMAND.startsWith(value));
    sendButton.disabled = sending || !(state.live && state.connected) || !(value.trim() || tray.size);
    field.style.height = "auto";
    field.style.height = field.scrollHeight ? `${field.scrollHeight}px` : "auto";
  }

  function onkeydown(event) {
    const enter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!suggestion.hidden && (enter || event.key === "Tab")) complete();
    else if (enter) send();
    else return;
    event.preventDefault();
  }

  function onpaste(event) {
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text/plain");
    if (files.length) tray.add(files);
    else if (text.length > SNIPPET_CHARACTERS) tray.add([new File([text], "Untitled.txt")]);
    else return;
    event.preventDefault();
  }

  async function send() {
    if (sendButton.disabled) return;
    const [message, key] = [{ ...target(), user: state.me, text: field.value }, draftKey];
    sending = field.readOnly = true;
    refresh();
    const files = await tray.finished();
    if (files && (await act("send", { ...message, files }))) {
      if (key === draftKey) field.value = "";
      drafts.delete(key);
      tray.clear();
      pane.querySelector(".scroll").scrollTop = 1e9;
    }
    sending = field.readOnly = false;
    refresh();
  }

  // Without a label, the composer is hidden.
  return function draw(label, placeholder = label) {
    const key = JSON.stringify([state.me, target()]);
    if (key !== draftKey) {
      drafts.set(draftKey, field.value);
      [draftKey, field.value] = [key, drafts.get(key) ?? ""];
    }
    node.hidden = !label;
    Object.assign(field, { ariaLabel: label, placeholder });
    refresh();
  };
}
