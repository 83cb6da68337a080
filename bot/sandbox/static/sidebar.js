// Channels, the app, and the switch for who you are.

import { el, icon, sync } from "./dom.js";
import { avatar } from "./message.js";
import { change, channelsOf, dmOf, go, HOME, messagesIn, person, state } from "./store.js";

const lastRead = new Map(JSON.parse(sessionStorage.getItem("read")));

export const placeIcon = (place) => icon(place.shared ? "shared" : place.kind);

function unread(user, place) {
  const since = lastRead.get(`${user}/${place}`) ?? "";
  return messagesIn(place, user).filter((message) => message.ts > since && message.user !== user).length;
}

function markRead() {
  lastRead.set(`${state.me}/${state.place}`, messagesIn(state.place).at(-1)?.ts ?? "");
  sessionStorage.setItem("read", JSON.stringify([...lastRead]));
}

const badge = (number) => number > 0 && el("span.badge", { "aria-label": `${number} unread` }, String(number));

function link(id, label, picture) {
  const [current, waiting] = [state.place === id, unread(state.me, id)];
  const onclick = (event) => {
    event.preventDefault();
    document.body.classList.remove("navigating");
    go(id);
  };
  const properties = { href: `#${id}`, "aria-current": current ? "page" : null, onclick };
  const build = () => el(`a.${waiting ? "unread" : ""}`, properties, picture(), el("span", {}, label), badge(waiting));
  return [id, [current, waiting], build];
}

const heading = (text) => [text, null, () => el("h2", {}, text)];

function role({ id, about, dm }) {
  // Only what is meant for this person: their DM, and channels that they have to themselves.
  const own = channelsOf(id).filter((place) => place.id === dm || place.members.length === 2);
  const [checked, waiting] = [state.me === id, own.reduce((sum, place) => sum + unread(id, place.id), 0)];
  const onchange = () => {
    sessionStorage.setItem("me", id);
    change({ me: id, watch: null, editing: null });
  };
  const radio = () => el("input", { type: "radio", name: "role", checked, onchange });
  const text = () => el("div", {}, person(id).name, el("small", {}, about));
  return [id, [checked, waiting], () => el("label", {}, radio(), avatar(id), text(), !checked && badge(waiting))];
}

export function drawSidebar() {
  markRead();
  const status = document.querySelector("#status");
  status.className = !state.live ? "stopped" : state.connected ? "online" : "starting";
  const text = { stopped: "Stopped", online: "The bot is online", starting: "Starting…" }[status.className];
  if (status.textContent !== text) status.textContent = text;
  const channels = channelsOf(state.me).filter(({ kind }) => kind !== "im");
  sync(document.querySelector("#places"), [
    heading("Channels"),
    ...channels.map((place) => link(place.id, place.name, () => placeIcon(place))),
    heading("Seenit"),
    link(dmOf(state.me), "Direct message", () => icon("im")),
    link(HOME, "App Home", () => icon("home")),
  ]);
  sync(document.querySelector("#roles > div"), state.roles.map(role));
}
