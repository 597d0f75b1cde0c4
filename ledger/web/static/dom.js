// Building the page. Whatever a user wrote goes in as text.

export function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const set = Object.assign;

export function button(label, onclick, classes = "") {
  return set(el(`button.${classes}`, label), { type: "button", onclick });
}

export function link(label, route, classes = "") {
  return set(el(`a.button.${classes}`, label), { href: `#/${route}` });
}

/** HTML from the server's own templates, which escape every name and note. */
export function blocks(html) {
  return set(el("div.blocks"), { innerHTML: html });
}

export function field(label, properties = {}) {
  const input = set(el("input"), { autocomplete: "off", autocapitalize: "off", spellcheck: false, ...properties });
  return { input, node: el("label.field", el("span", label), input) };
}

/** Buttons that stay pressed. `chosen` is a Set, which they change. */
export function toggles(names, chosen, changed = () => {}) {
  const buttons = names.map((name) => {
    const node = button(name, () => {
      if (!chosen.delete(name)) chosen.add(name);
      node.ariaPressed = String(chosen.has(name));
      changed();
    });
    return set(node, { ariaPressed: String(chosen.has(name)) });
  });
  return el("div.choices", buttons);
}

/** A line across the top that stays until it is tapped or replaced. */
export function notice(text, kind = "") {
  const node = document.querySelector("#notice");
  set(node, { textContent: text, hidden: !text, onclick: () => notice("") }).dataset.kind = kind;
}

export function clearNotice(kind) {
  if (document.querySelector("#notice").dataset.kind === kind) notice("");
}
