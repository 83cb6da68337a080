// Building elements. Strings become text nodes: nothing on this page is ever parsed as HTML.

export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

const ICONS = {
  channel: "M9.5 4 7.5 20M16.5 4l-2 16M4.5 9h16M3.5 15h16",
  group: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  shared: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM4 12h16M12 4c-4.5 4.5-4.5 11.5 0 16M12 4c4.5 4.5 4.5 11.5 0 16",
  home: "M4 11l8-7 8 7M6 10v10h4.5v-6h3v6H18V10",
  im: "M4 5h16v11h-9l-4.5 4v-4H4z",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M12 5.5v.6M12 11.7v.6M12 18v.6",
  send: "M5 12 3.5 4.5 21 12 3.5 19.5zM5 12h7",
  attach: "M19 11.5l-7 7a4.6 4.6 0 0 1-6.5-6.5l7.3-7.3a3.1 3.1 0 0 1 4.4 4.4l-7.2 7.2a1.5 1.5 0 0 1-2.2-2.2l6.4-6.4",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  eye: "M2.5 12C5 7.5 8.2 6 12 6s7 1.5 9.5 6c-2.5 4.5-5.7 6-9.5 6s-7-1.5-9.5-6zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  trash: "M5 7h14M9.5 7V4h5v3M7 7l1 13h8l1-13",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", `icon-${name}`);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name, label, onclick) {
  return el("button.icon-button", { type: "button", title: label, "aria-label": label, onclick }, icon(name));
}

const drawn = new WeakMap();

// Make `parent` show `items`, each [key, facts, build]. One is rebuilt only when its facts change, so focus,
// selection and half-typed text survive updates around it.
export function sync(parent, items) {
  const before = drawn.get(parent) ?? new Map();
  const after = new Map();
  let refocus;
  for (const [key, facts, build] of items) {
    const [old, signature] = [before.get(key), JSON.stringify(facts)];
    const entry = old?.signature === signature ? old : { signature, node: build() };
    if (old && entry !== old && old.node.contains(document.activeElement)) refocus = entry.node;
    after.set(key, entry);
  }
  for (const [key, entry] of before) if (after.get(key) !== entry) entry.node.remove();
  [...after.values()].forEach(({ node }, place) => {
    if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
  });
  drawn.set(parent, after);
  (refocus?.querySelector("input[type=radio]") ?? refocus)?.focus({ preventScroll: true });
}

export function count(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}
