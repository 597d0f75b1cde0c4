// Bringing the page into line with a fresh drawing of it. What stays is left alone, so typing, an input method's
// composition, a half-entered date and a finger on its way down are never disturbed.

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

/**
 * @param {Element} parent
 * @param {Node[]} fresh
 */
export function patch(parent, fresh) {
  let next = parent.firstChild;
  for (const node of fresh) {
    let old = next;
    while (old && kind(old) !== kind(node) && !old.contains(document.activeElement)) old = old.nextSibling;
    if (old && kind(old) === kind(node)) {
      removeBetween(next, old);
      next = old.nextSibling;
      update(old, node);
    } else parent.insertBefore(node, next);
  }
  removeBetween(next, null);
}

/**
 * Two nodes of one kind are taken for the same thing.
 * @param {Node} node
 */
function kind(node) {
  return node instanceof Element ? `${node.tagName}.${node.classList[0]}#${node.getAttribute("data-key")}` : node.nodeName;
}

/**
 * @param {ChildNode | null} first
 * @param {ChildNode | null} kept
 */
function removeBetween(first, kept) {
  for (let node = first; node && node !== kept; ) {
    const gone = node;
    node = node.nextSibling;
    gone.remove();
  }
}

/**
 * @param {any} old
 * @param {any} fresh
 */
function update(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const [control, value] = [/** @type {any} */ (old), fresh.value];
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const handler of HANDLERS) control[handler] = fresh[handler];
  patch(old, [...fresh.childNodes]);
  if (old.matches("input, textarea, select") && control.value !== value) control.value = value;
}
