// Small things that appear above the page: notices, menus and confirmations.

import { el } from "./dom.js";

export function toast(text) {
  document.querySelector(".toast")?.remove();
  const notice = el("p.toast", { role: "alert", popover: "manual" }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  notice.showPopover();
  setTimeout(() => notice.remove(), 6000);
  return null;
}

// `items` are {label, run, danger}; a null between them draws a line.
export function openMenu(anchor, items) {
  const menu = el(".menu", { role: "menu", popover: "auto" });
  const entry = ({ label, run, danger }) => {
    const onclick = () => {
      menu.hidePopover();
      run();
    };
    return el(`button.${danger ? "danger" : ""}`, { type: "button", role: "menuitem", onclick }, label);
  };
  menu.append(...items.map((item) => (item ? entry(item) : el("hr"))));
  const buttons = [...menu.querySelectorAll("button")];
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Tab") menu.hidePopover();
    if (!step) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length).focus();
  };
  menu.addEventListener("beforetoggle", (event) => event.newState === "closed" && anchor.focus());
  menu.addEventListener("toggle", (event) => event.newState === "closed" && menu.remove());
  (anchor.closest("dialog") ?? document.body).append(menu);
  menu.showPopover();
  const box = anchor.getBoundingClientRect();
  menu.style.left = `${Math.max(8, box.right - menu.offsetWidth)}px`;
  menu.style.top = `${Math.max(8, Math.min(box.bottom + 4, innerHeight - menu.offsetHeight - 8))}px`;
  buttons[0].focus();
}

export function confirmed({ title, body, yes, no, danger }) {
  return new Promise((resolve) => {
    const button = (style, label, value) => el(`button.button.${style}`, { onclick: () => dialog.close(value) }, label);
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const dialog = el(
      "dialog.confirm",
      { "aria-label": title, onclose },
      el("header", {}, el("h2", {}, title)),
      el(".dialog-body", {}, body),
      el("footer", {}, button("", no, "no"), button(danger ? "danger" : "primary", yes, "yes")),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}
