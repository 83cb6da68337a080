// The workspace as the server last described it, who and where you are, and asking the server to act.

import { toast } from "./popups.js";

export const HOME = "home";
const ANSWER_MILLISECONDS = 1000;

export const state = {
  live: false,
  messages: new Map(),
  me: sessionStorage.getItem("me"),
  place: null, // a channel id, or HOME
  thread: null,
  editing: null,
  watch: null, // a thread that opens by itself when the bot says something new in it
};

let draw = () => {};

export function change(fields = {}) {
  Object.assign(state, fields);
  if (state.roles) draw();
}

export const person = (id) => state.people[id] ?? { id, name: id ?? "App", handle: id };
export const channel = (id) => state.channels.find((place) => place.id === id);
export const dmOf = (user) => state.roles.find((role) => role.id === user).dm;
export const channelsOf = (user) => state.channels.filter((place) => place.members.includes(user));
export const isReply = (message) => Boolean(message.thread_ts) && message.thread_ts !== message.ts;

export function messagesIn(place, user = state.me) {
  const visible = (message) => message.channel === place && (message.viewer ?? user) === user;
  return [...state.messages.values()].filter(visible).sort((a, b) => a.ts.localeCompare(b.ts));
}

export function go(place, thread = null) {
  history.pushState(null, "", `#${place}${thread ? `/${thread}` : ""}`);
  change({ place, thread, editing: null });
}

// While a new post has no answer, an earlier one that is left open would look like it.
function watchThread(watch) {
  const open = state.thread;
  state.watch = watch;
  if (!open || open === watch.thread) return;
  setTimeout(() => state.watch === watch && state.thread === open && change({ thread: null }), ANSWER_MILLISECONDS);
}

// Resolves to the server's answer, or to null once the reason for a failure has been shown.
export async function act(action, fields = {}) {
  const known = new Set(state.messages.keys());
  try {
    const body = JSON.stringify({ do: action, user: state.me, ...fields });
    const answer = await (await fetch("/sandbox/page/do", { method: "POST", body })).json();
    if (answer.error) return toast(answer.error);
    if (answer.watch) watchThread({ thread: answer.watch, known });
    change();
    return answer;
  } catch {
    return toast("The sandbox is not answering. Is it still running?");
  }
}

export function connect(redraw) {
  draw = redraw;
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/sandbox/page/live`);
  socket.onmessage = ({ data }) => {
    const { changed, removed, ...workspace } = JSON.parse(data);
    if (!state.live) state.messages.clear();
    for (const ts of removed) state.messages.delete(ts);
    for (const message of changed) state.messages.set(message.ts, message);
    change({ ...workspace, live: true });
  };
  socket.onclose = () => {
    change({ live: false });
    setTimeout(() => connect(redraw), 1000);
  };
}
