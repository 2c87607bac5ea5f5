// Makes the page match new HTML, leaving alone what is the same: focus, typing and scrolling stay.

/** Set in the browser, where the server knows nothing of them. */
const BROWSERS_OWN = new Set(["open", "aria-busy", "tabindex"]);

export function morph(target, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(target, template.content);
}

function morphChildren(parent, wanted) {
  const nodes = [...wanted.childNodes];
  const ids = new Set(nodes.map((node) => node.id).filter(Boolean));
  let here = parent.firstChild;
  for (const node of nodes) {
    const match = findMatch(here, node);
    // Moving an element would take its focus away, so what stands before it goes instead.
    while (match && here !== match && !ids.has(here.id)) here = remove(here);
    if (match && here === match) here = here.nextSibling;
    else parent.insertBefore(match ?? node, here);
    if (match) morphNode(match, node);
  }
  while (here) here = remove(here);
}

/** An element with an id is looked for among all that are left; any other node must be next. */
function findMatch(first, node) {
  for (let old = first; old; old = old.nextSibling) {
    if (old.nodeName === node.nodeName && old.id === node.id) return old;
    if (!node.id) break;
  }
  return null;
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function morphNode(old, node) {
  if (!(old instanceof Element)) {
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
