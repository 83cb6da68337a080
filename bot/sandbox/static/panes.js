// The open channel or App Home, and the thread beside it.

import { blocks, surface } from "./blocks.js";
import { composer } from "./composer.js";
import { count, el, iconButton, sync } from "./dom.js";
import { avatar, messageItem } from "./message.js";
import { toast } from "./popups.js";
import { placeIcon } from "./sidebar.js";
import { act, channel, go, HOME, isReply, messagesIn, person, state } from "./store.js";

const STARTING = "Seenit is starting. The first run fetches its model and reads the guides, which can take a minute.";
const STOPPED = "The sandbox has stopped. This page comes back by itself when you start it again.";

const main = document.querySelector("#main");
const side = document.querySelector("#thread");
const drawComposer = composer(main, () => ({ channel: state.place }), { commands: true });
const drawReplyBox = composer(side, () => ({ channel: state.place, thread: state.thread }), { commands: false });

const title = (place) => (place.kind === "im" ? "Seenit" : `#${place.name}`);
const ready = () => state.live && state.connected;
const examplesFor = (place) => state.examples.filter(({ answered }) => answered || place.kind !== "im");
const only = (selector, facts, build) => sync(main.querySelector(selector), facts ? [["only", facts, build]] : []);

function bar(place) {
  const navigate = iconButton("menu", "Channels and people", () => document.body.classList.toggle("navigating"));
  const app = !place || place.kind === "im";
  const people = place?.members.filter((id) => !person(id).bot) ?? [];
  return el(
    "div",
    {},
    navigate,
    el("h1", {}, app ? avatar(state.bot) : placeIcon(place), app ? "Seenit" : place.name),
    el("p", {}, !place ? "Home" : app ? "Direct message" : place.topic),
    !app && el(".members", { title: count(people.length, "member") }, people.map(avatar)),
  );
}

function example({ id, label, caption, answered }, className) {
  const onclick = async () => {
    if (!(await act("example", { id, channel: state.place }))) return;
    if (!answered) toast(`${caption}.`);
    main.querySelector(".scroll").scrollTop = 1e9;
  };
  const properties = { type: "button", disabled: !ready(), title: caption, onclick };
  return el(`button.${className}`, properties, el("strong", {}, label), el("small", {}, caption));
}

function welcome(place) {
  return el(
    "section.welcome",
    {},
    avatar(state.bot),
    el("h2", {}, place.kind === "im" ? "Ask Seenit in private" : "Paste an error. Get the fix."),
    el(
      "p",
      {},
      "Seenit finds the line that failed first, matches it to a documented fix, and lists what support still needs. ",
      "This is the real bot, in a stand-in for Slack that runs on your machine. Drop in a log of your own, or try one:",
    ),
    el(".cards", {}, examplesFor(place).map((one) => example(one, "card"))),
  );
}

function invitation(place) {
  const invite = el("button.button.primary", { onclick: () => act("invite", { channel: place.id }) }, "Invite Seenit");
  return el(".invitation", {}, avatar(state.bot), el("p", {}, "Seenit is not in this channel, so it sees nothing here."), invite);
}

// Stay at the end while the reader is there. A new message taller than the pane is shown from its start.
function following(pane, key, update) {
  const scroll = pane.querySelector(".scroll");
  const list = scroll.querySelector(".messages");
  const moved = scroll.dataset.key !== key;
  const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 120;
  const [last, height] = [list.lastElementChild?.dataset.ts, scroll.scrollHeight];
  scroll.dataset.key = key;
  update(list);
  const newest = list.lastElementChild;
  const arrived = newest?.dataset.ts > (last ?? "");
  if (moved && !newest) scroll.scrollTop = 0;
  if (newest && (moved || arrived || (atEnd && scroll.scrollHeight !== height))) {
    scroll.scrollTop = Math.max(moved ? 0 : scroll.scrollTop, newest.offsetTop - 8);
  }
}

function drawMain(place) {
  const all = messagesIn(state.place);
  const threads = Map.groupBy(all.filter(isReply), (message) => message.thread_ts);
  const posts = all.filter((message) => !isReply(message));
  const invited = place?.members.includes(state.bot);
  const forStaff = place?.kind === "group" && place.members.length === 2;
  const home = !place && (state.homes[state.me] ?? { blocks: [] });
  only(".bar", [state.place, place?.members], () => bar(place));
  following(main, `${state.me}/${state.place}`, (list) => {
    only("#intro", place && !posts.length && [place.id, invited, ready()], () =>
      invited && !forStaff ? welcome(place) : el("p.empty", {}, `Nothing in ${title(place)} yet. ${place.topic}.`),
    );
    only("#home", home, () => (home.id ? blocks(home.blocks, surface({ view: home.id })) : el("p.empty", {}, "Loading…")));
    only("#extras", place && (!invited || (posts.length && !forStaff)) && [place.id, invited, ready()], () =>
      invited ? el(".chips", {}, "Try", examplesFor(place).map((one) => example(one, "chip"))) : invitation(place),
    );
    drawComposer(place && `Message ${title(place)}`, place && `Message ${title(place)}: paste an error, or drop a log`);
    sync(list, posts.map((message) => messageItem(message, "main", threads.get(message.ts))));
  });
}

export function closeThread() {
  const opener = state.thread;
  go(state.place);
  main.querySelector(`[data-ts="${CSS.escape(opener)}"]`)?.focus({ preventScroll: true });
}

function drawThread(place) {
  const [parent, ...replies] = messagesIn(state.place).filter((one) => [one.ts, one.thread_ts].includes(state.thread));
  const heading = () => [el("h2", {}, "Thread"), el("p", {}, title(place)), iconButton("close", "Close thread", closeThread)];
  const total = count(parent.reply_count ?? 0, "reply", "replies");
  const rule = replies.length ? [["rule", total, () => el(".rule", {}, total)]] : [];
  sync(side.querySelector(".bar"), [["only", place.id, () => el("div", {}, heading())]]);
  drawReplyBox("Reply in thread", "Reply…");
  following(side, state.thread, (list) =>
    sync(list, [messageItem(parent, "thread"), ...rule, ...replies.map((reply) => messageItem(reply, "thread"))]),
  );
}

export function drawPanes() {
  const place = state.place === HOME ? null : channel(state.place);
  const banner = document.querySelector("#banner");
  banner.hidden = ready();
  sync(banner, [["only", state.live, () => el("span", {}, state.live ? STARTING : STOPPED)]]);
  side.hidden = !state.thread;
  drawMain(place);
  if (state.thread && side.querySelector(".scroll").dataset.key !== state.thread) {
    main.querySelector(".message.open")?.scrollIntoView({ block: "nearest" }); // the channel has just got narrower
  }
  if (state.thread) drawThread(place);
  else delete side.querySelector(".scroll").dataset.key;
}
