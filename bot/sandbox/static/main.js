// Start-up, and keeping where you are in step with the workspace and the address bar.

import { drawModal } from "./modal.js";
import { closeThread, drawPanes } from "./panes.js";
import { drawSidebar } from "./sidebar.js";
import { act, change, channel, channelsOf, connect, dmOf, HOME, messagesIn, state } from "./store.js";

let homeOpenedBy = null;

function readAddress() {
  const [place, thread = null] = location.hash.slice(1).split("/");
  change({ place, thread });
}

function settleLocation() {
  if (!state.roles.some(({ id }) => id === state.me)) state.me = state.roles[0].id;
  if (channel(state.place)?.kind === "im") state.place = dmOf(state.me);
  const mine = channelsOf(state.me);
  if (state.place !== HOME && !mine.some(({ id }) => id === state.place)) state.place = mine[0].id;
  const here = messagesIn(state.place);
  const { thread, known } = state.watch ?? {};
  if (thread && here.some(({ ts, user, thread_ts }) => thread_ts === thread && user === state.bot && !known.has(ts))) {
    Object.assign(state, { thread, watch: null });
  }
  const linked = here.find(({ ts }) => ts === state.thread);
  state.thread = linked ? (linked.thread_ts ?? linked.ts) : null;
  const address = `#${state.place}${state.thread ? `/${state.thread}` : ""}`;
  if (location.hash !== address) history.replaceState(null, "", address);
}

function announceHome() {
  const viewer = state.place === HOME && state.live && state.connected ? state.me : null;
  if (viewer && viewer !== homeOpenedBy) act("home");
  homeOpenedBy = viewer;
}

addEventListener("popstate", readAddress);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented || document.querySelector("dialog[open], .menu")) return;
  if (document.body.classList.contains("navigating")) document.body.classList.remove("navigating");
  else if (state.thread) closeThread();
});
addEventListener("click", ({ target }) => target === document.body && document.body.classList.remove("navigating"));

readAddress();
connect(() => {
  settleLocation();
  announceHome();
  drawSidebar();
  drawPanes();
  drawModal();
});
