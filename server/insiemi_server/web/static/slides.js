// Shows one [data-slide] at a time. When the value of [data-slides] changes, it starts over.
import { aimedAt, all, first } from "./dom.js";

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
/** @type {string | undefined} */
let deckShown;
let at = 0;

/** @param {number} step */
function turn(step) {
  const deck = first("[data-slides]");
  const slides = deck ? all("[data-slide]", deck) : [];
  if (!deck || !slides.length) return;
  if (deck.dataset.slides !== deckShown) at = 0;
  deckShown = deck.dataset.slides;
  at = (at + step + slides.length) % slides.length;
  slides.forEach((slide, number) => slide.classList.toggle("current", number === at));
  first("[data-slide-number]", deck)?.replaceChildren(`${at + 1} / ${slides.length}`);
  first(".pager", deck)?.classList.toggle("idle", slides.length === 1);
}

document.addEventListener("rendered", () => turn(0));
addEventListener("click", (event) => {
  const button = aimedAt(event, "[data-turn]");
  if (button) turn(Number(button.dataset.turn));
});
addEventListener("keydown", (event) => {
  if (event.key in KEYS && !event.altKey && !event.metaKey) turn(KEYS[event.key]);
});
turn(0);
