// The page for the whole room, and the teacher's whiteboard: the lesson's slides, or a board to touch.
import "./controls.js";
import { aimedAt, all, first } from "./dom.js";
import "./drafts.js";
import "./bench.js"; // After the drafts, which fill its field first.
import "./fit.js";
import { holdFocus } from "./focus.js";
import "./picks.js";
import { showPlace } from "./place.js";
import "./slides.js";
import { start } from "./socket.js";
import "./taps.js";

/** @type {Record<string, any>} */
const facts = {};

/** @param {import("./socket.js").Page} page */
function show(page) {
  Object.assign(facts, page.facts);
  for (const sheet of /** @type {HTMLLinkElement[]} */ (all("[data-look]"))) {
    const media = (sheet.dataset.look === "board") === facts.board ? "all" : "not all";
    if (sheet.media !== media) sheet.media = media;
  }
  if (page.path !== location.pathname + location.search) history.replaceState(null, "", page.path);

  const restoreFocus = holdFocus();
  showPlace(page);
  if (facts.board) restoreFocus();
  const title = facts.board ? facts.title : first("h1")?.firstChild?.textContent?.trim();
  document.title = `${title} · Insiemi`;
}

addEventListener("click", (event) => {
  if (!aimedAt(event, "[data-full-screen]")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

start({ show });
