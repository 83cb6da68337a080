// One message, with its files, reactions, thread summary and menu.

import { blocks, surface } from "./blocks.js";
import { count, el, icon, iconButton } from "./dom.js";
import { confirmed, openMenu } from "./popups.js";
import { act, change, dmOf, go, person, state } from "./store.js";
import { fileSize } from "./uploads.js";

const SHORTCUTS = { troubleshoot_message: "Troubleshoot this", teach_message: "Teach Seenit this fix" };
const IMAGES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

export function avatar(user) {
  if (user === state.bot) return el("img.avatar", { src: "/sandbox/static/icon.svg", alt: "" });
  const tint = state.roles.findIndex(({ id }) => id === user);
  return el(`span.avatar.tint-${tint}`, { "aria-hidden": "true" }, person(user).name[0]);
}

function file({ id, name, size, mimetype }) {
  const link = { href: `/sandbox/page/files/${id}`, target: "_blank" };
  if (IMAGES.includes(mimetype)) return el("a.picture", link, el("img", { src: link.href, alt: name }));
  return el("a.file", link, icon("file"), el("div", {}, el("strong", {}, name), el("small", {}, fileSize(size ?? 0))));
}

const files = (list) => list?.length > 0 && el(".files", {}, list.map(file));

function attachment(given, on) {
  const author = given.author_name && el("strong", {}, given.author_name);
  return el(".attachment", {}, author, blocks(given.blocks, on), files(given.files));
}

// Undo what Slack did to the text when it was sent.
function asTyped(text) {
  const token = (_, target, label) => {
    if (target.startsWith("@")) return `@${person(target.slice(1)).handle}`;
    if (target.startsWith("!")) return `@${target.slice(1)}`;
    return target.startsWith("#") ? `#${label}` : (label ?? target);
  };
  const plain = text.replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, token);
  return plain.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

function editor({ channel, ts, text }) {
  const stop = () => change({ editing: null });
  const save = async () => {
    if (await act("edit", { channel, ts, text: field.value })) stop();
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") stop();
    else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) save();
    else return;
    event.preventDefault();
  };
  const field = el("textarea.field", { value: asTyped(text), rows: 4, "aria-label": "Edit message", onkeydown });
  setTimeout(() => field.focus());
  const buttons = [el("button.button", { onclick: stop }, "Cancel"), el("button.button.primary", { onclick: save }, "Save")];
  return el(".editor", {}, field, el(".block-actions", {}, buttons));
}

function menu({ channel, ts, user }, pane) {
  const forward = async () => (await act("forward", { channel, ts })) && go(dmOf(state.me));
  const remove = async () => {
    const question = { title: "Delete message", body: "This cannot be undone.", yes: "Delete", no: "Cancel" };
    if (await confirmed({ ...question, danger: true })) act("delete", { channel, ts });
  };
  const own = [
    null,
    { label: "Edit message", run: () => change({ editing: `${pane}/${ts}` }) },
    { label: "Delete message", run: remove, danger: true },
  ];
  return [
    ...Object.entries(SHORTCUTS).map(([id, label]) => ({ label, run: () => act("shortcut", { channel, ts, id }) })),
    { label: "Forward to Seenit", run: forward },
    ...(user === state.me ? own : []),
  ];
}

function openThread({ channel, ts }) {
  go(channel, ts);
  document.querySelector("#thread .composer textarea").focus();
}

function tools(message, pane) {
  const more = iconButton("more", "More actions", () => openMenu(more, menu(message, pane)));
  more.ariaHasPopup = "menu";
  return el(".tools", {}, pane === "main" && iconButton("im", "Reply in thread", () => openThread(message)), more);
}

function byline({ user, username, ts, edited }) {
  const { name, bot, guest, external } = person(user);
  const tag = bot || !user ? "App" : guest ? "Guest" : external && "External";
  const time = new Date(ts * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const when = el("time", {}, time, edited && " (edited)");
  return el(".byline", {}, el("strong", {}, username ?? name), tag && el("span.tag", {}, tag), when);
}

function build(message, pane, repliers, editing) {
  const { channel: place, ts, user, reactions, is_ephemeral: isPrivate, reply_count: replies } = message;
  const on = surface({ channel: place, ts });
  const properties = { tabIndex: -1, "data-ts": ts };
  const thread = [repliers.map(avatar), count(replies, "reply", "replies")];
  const summary = pane === "main" && replies && el("button.replies", { onclick: () => openThread(message) }, thread);
  if (message.subtype === "tombstone") {
    const content = el(".content", {}, el("p.gone", {}, message.text), summary);
    return el("article.message", properties, el("span.avatar.gone", {}, icon("trash")), content);
  }
  const reaction = ({ name, character, count }) => el("span.reaction", { title: `:${name}:` }, `${character} ${count}`);
  return el(
    `article.message.${isPrivate ? "private" : ""}.${state.thread === ts && pane === "main" ? "open" : ""}`,
    properties,
    isPrivate && el(".only-you", {}, icon("eye"), "Only visible to you"),
    avatar(user),
    el(
      ".content",
      {},
      byline(message),
      editing ? editor(message) : blocks(message.blocks, on),
      message.attachments.map((one) => attachment(one, on)),
      files(message.files),
      reactions.length > 0 && el(".reactions", {}, reactions.map(reaction)),
      summary,
    ),
    !isPrivate && !editing && tools(message, pane),
  );
}

// An item for `sync`. `pane` is "main" or "thread".
export function messageItem(message, pane, replies = []) {
  const repliers = [...new Set(replies.filter((reply) => !reply.is_ephemeral).map(({ user }) => user))];
  const editing = state.editing === `${pane}/${message.ts}`;
  const facts = editing || [message, state.me, repliers, state.thread === message.ts];
  return [message.ts, facts, () => build(message, pane, repliers, editing)];
}
