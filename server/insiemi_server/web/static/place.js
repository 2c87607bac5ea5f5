// Puts what the server has rendered on a page that has a board.
import { byId } from "./dom.js";
import { morph } from "./morph.js";
import { watchCards } from "./motion.js";
import { clearRefusal } from "./socket.js";

/**
 * Within one place the cards travel; a new place starts at the top.
 * @param {import("./socket.js").Page} page
 */
export function showPlace(page) {
  const place = byId("live").firstElementChild;
  const moveCards = Object.keys(page.parts).some((id) => /^(places|hand)/.test(id))
    ? watchCards()
    : null;
  if (page.html !== undefined) morph(byId("live"), page.html);
  for (const [id, html] of Object.entries(page.parts)) morph(byId(id), html);
  if (place === byId("live").firstElementChild) moveCards?.();
  else {
    scrollTo(0, 0);
    clearRefusal();
  }
}
