// Finding elements, with their types.

/** One that the page always has. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector @param {ParentNode} within */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {string} selector @param {ParentNode} within */
export function first(selector, within = document) {
  return /** @type {HTMLElement | null} */ (within.querySelector(selector));
}

/** The nearest element that fits, from the event's own outwards.
 * @param {Event} event @param {string} selector */
export function aimedAt({ target }, selector) {
  return /** @type {HTMLElement | null} */ (target instanceof Element
    ? target.closest(selector)
    : null);
}
