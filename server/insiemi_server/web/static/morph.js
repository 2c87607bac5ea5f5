// Makes the page match new HTML, leaving alone what is the same: focus, typing and scrolling stay.

/** Set in the browser, where the server knows nothing of them. */
const BROWSERS_OWN = new Set(["open", "aria-busy", "tabindex", "style", "data-current"]);

/** @param {Element} target @param {string} html */
export function morph(target, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(target, template.content);
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.id : "";
}

/** @param {Node} parent @param {Node} wanted */
function morphChildren(parent, wanted) {
  const nodes = [...wanted.childNodes];
  const ids = new Set(nodes.map(idOf).filter(Boolean));
  let here = parent.firstChild;
  for (const node of nodes) {
    const match = findMatch(here, node);
    // Moving an element would take its focus away, so what stands before it goes instead.
    while (match && here && here !== match && !ids.has(idOf(here))) here = remove(here);
    if (match && here === match) here = match.nextSibling;
    else parent.insertBefore(match ?? node, here);
    if (match) morphNode(match, node);
  }
  while (here) here = remove(here);
}

/** An element with an id is looked for among all that are left; any other node must be next.
 * @param {ChildNode | null} next @param {Node} node */
function findMatch(next, node) {
  for (let old = next; old; old = old.nextSibling) {
    if (old.nodeName === node.nodeName && idOf(old) === idOf(node)) return old;
    if (!idOf(node)) break;
  }
  return null;
}

/** @param {ChildNode} node */
function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

/** @param {Node} old @param {Node} node */
function morphNode(old, node) {
  if (!(old instanceof Element && node instanceof Element)) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!node.hasAttribute(name) && !BROWSERS_OWN.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value && !BROWSERS_OWN.has(name)) old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-keep")) morphChildren(old, node);
}
