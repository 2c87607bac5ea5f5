// Keeps a page of the console as the server renders it.
import { byId, first } from "./dom.js";
import { morph } from "./morph.js";
import { start } from "./socket.js";

const root = byId("live");
/** @type {number | null} */
let scene = null;
let html = "";

/** @type {import("./socket.js").Reader["show"]} */
function show(page, asked) {
  const moved = scene !== null && scene !== page.scene;
  if (page.path !== location.pathname + location.search) {
    // Only a step that the visitor took is one to go back from.
    history[asked ? "pushState" : "replaceState"](null, "", page.path);
  }
  scene = page.scene;
  html = page.html ?? html;
  if (moved) { for (const part of [root, byId("notices")]) part.replaceChildren(); }
  morph(root, html);
  const heading = /** @type {HTMLElement} */ (first("h1", root));
  document.title = `${heading.firstChild?.textContent?.trim()} · Insiemi`;
  if (moved) {
    heading.tabIndex = -1;
    heading.focus();
    scrollTo(0, 0);
  }
}

addEventListener("popstate", () => location.reload());
start({ show, greet: () => scene = null });
