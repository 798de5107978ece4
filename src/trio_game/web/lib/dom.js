/** Building elements, and updating them in place so that focus, typing and motion survive. */

/** @type {WeakMap<Node, Record<string, unknown>>} */
const handlers = new WeakMap();

/**
 * Nothing becomes an empty text node, so that a child which comes and goes moves no sibling.
 * @param {Trio.Child} child
 * @returns {Node[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return [new Text(child === false || child == null ? "" : String(child))];
}

/** Drops the result, since an `on…` property that returns false cancels its event. @param {unknown} act */
const handler = (act) => (/** @type {Event} */ event) => {
  /** @type {(event: Event) => unknown} */ (act)(event);
};

/**
 * Makes an element. Props are attributes, `on…` handlers or `--custom` properties. Children that
 * are strings are always text. An element with another `data-key` is replaced, not updated.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} props
 * @param {Trio.Child[]} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  /** @type {Record<string, unknown>} */
  const events = {};
  for (const [name, value] of Object.entries(props)) {
    if (value == null) continue;
    if (name.startsWith("on")) events[name] = handler(value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  handlers.set(Object.assign(element, events), events);
  element.append(...nodes(children));
  return element;
}

/**
 * Makes the children of `parent` match `children`, keeping every element that it can.
 * @param {Element} parent
 * @param {Trio.Child[]} children
 */
export function render(parent, ...children) {
  const fresh = nodes(children);
  const old = [...parent.childNodes];
  fresh.forEach((node, index) => {
    if (old[index]) update(old[index], node);
    else parent.append(node);
  });
  for (const node of old.slice(fresh.length)) node.remove();
}

/** @param {ChildNode} old @param {Node} fresh */
function update(old, fresh) {
  if (old instanceof Text && fresh instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (
    old instanceof HTMLElement &&
    fresh instanceof HTMLElement &&
    old.tagName === fresh.tagName &&
    old.dataset.key === fresh.dataset.key
  ) {
    updateElement(old, fresh);
  } else if (!old.isEqualNode(fresh)) {
    old.replaceWith(fresh);
  }
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function updateElement(old, fresh) {
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is the reader's business.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The Content-Security-Policy refuses the attribute, but not the property.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
    // What was typed stays until the value to show changes.
    if (name === "value" && old instanceof HTMLInputElement && old.value !== value)
      old.value = value;
  }
  const events = handlers.get(fresh) ?? {};
  for (const name of Object.keys(handlers.get(old) ?? {})) Reflect.set(old, name, null);
  handlers.set(Object.assign(old, events), events);
  // Whoever holds a `data-slot` fills it.
  if (!fresh.hasAttribute("data-slot")) render(old, ...fresh.childNodes);
  if (old instanceof HTMLInputElement) old.checked = fresh.hasAttribute("checked");
  if (old instanceof HTMLSelectElement) old.value = chosen;
}

/** @type {Map<string, Node>} */
const drawings = new Map();

/**
 * A decorative drawing. `markup` is the client's own, never a player's text.
 * @param {string} viewBox @param {string} markup @param {string} className
 */
export function svg(viewBox, markup, className) {
  const source = `<svg viewBox="${viewBox}" class="${className}" aria-hidden="true">${markup}</svg>`;
  let drawing = drawings.get(source);
  if (!drawing) {
    const template = document.createElement("template");
    template.innerHTML = source;
    drawing = document.importNode(template.content.childNodes[0], true);
    drawings.set(source, drawing);
  }
  return drawing.cloneNode(true);
}

/** Words for a screen reader alone. @param {string} text */
export const unseen = (text) => h("span", { class: "unseen" }, text);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {ParentNode} root @param {string} selector @returns {HTMLElement | null} */
export const find = (root, selector) => root.querySelector(selector);

/** @param {ParentNode} root @param {string} selector */
export const findAll = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @template T @param {T[]} items */
export const distinct = (items) => [...new Set(items)];

/** The control that an event came from. @param {Event} event */
export const control = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** Has the router open the current address afresh. Pages cannot import it, since it loads them. */
export const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));
