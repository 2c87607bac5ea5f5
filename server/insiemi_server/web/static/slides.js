// Shows one [data-slide] at a time. When the value of [data-slides] changes, it starts over.

const KEYS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
let deckShown;
let at = 0;

function turn(step) {
  const deck = document.querySelector("[data-slides]");
  const slides = deck ? [...deck.querySelectorAll("[data-slide]")] : [];
  if (!slides.length) return;
  if (deck.dataset.slides !== deckShown) at = 0;
  deckShown = deck.dataset.slides;
  at = (at + step + slides.length) % slides.length;
  slides.forEach((slide, number) => slide.classList.toggle("current", number === at));
  deck.querySelector("[data-slide-number]").textContent = `${at + 1} / ${slides.length}`;
  deck.querySelector(".pager").classList.toggle("idle", slides.length === 1);
}

document.getElementById("live").addEventListener("rendered", () => turn(0));
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-turn]");
  if (button) turn(Number(button.dataset.turn));
});
addEventListener("keydown", (event) => {
  if (event.key in KEYS && !event.altKey && !event.metaKey) turn(KEYS[event.key]);
});
turn(0);
