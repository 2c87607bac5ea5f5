// Cards travel from where they were to where they are. The page is right without any of it.
import { all, first } from "./dom.js";

const FLIGHT_MS = 480;
const BETWEEN_CARDS_MS = 35;
/** Another player's move is told in beats: the rows, what was taken, what was left, the refill. */
const BEAT_MS = 450;
const CARDS = "#felt .grid [data-card], #hand [data-card]";

/** @typedef {{copy: HTMLElement, box: DOMRect, onTable: boolean}} Seen */

function isCalm() {
  return document.body.classList.contains("calm") ||
    matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;
}

/** @returns {Map<string, Seen>} */
function cardsInSight() {
  return new Map(
    all(CARDS).map((card) => [card.dataset.card ?? "", {
      copy: /** @type {HTMLElement} */ (card.cloneNode(true)),
      box: card.getBoundingClientRect(),
      onTable: Boolean(card.closest("#felt")),
    }]),
  );
}

/** Call before the board changes, and the function that it returns afterwards. */
export function watchCards() {
  for (const one of document.getAnimations()) if (one.id === "travel") one.finish();
  if (isCalm()) return () => {};
  const before = cardsInSight();
  return () => moveCards(before);
}

/** @param {Map<string, Seen>} before */
function moveCards(before) {
  const seat = first(`#seat-${first(".felt")?.dataset.mover}`)?.getBoundingClientRect();
  const stock = first("#stock")?.getBoundingClientRect();
  const now = cardsInSight();
  const differs = [...before, ...now].some(([code]) =>
    before.get(code)?.onTable !== now.get(code)?.onTable
  );
  const rows = differs && before.size ? all("[data-declared]") : [];
  const beat = rows.length ? BEAT_MS : 0;
  const lit = { background: "#1f8a6a", boxShadow: "inset 0 0 0 3px #ffd257" };
  for (const row of rows) {
    row.animate([lit, { ...lit, offset: 0.8 }], { id: "travel", duration: 4 * beat });
  }

  let count = 0;
  const soon = () => BETWEEN_CARDS_MS * Math.min(count++, 10);
  for (const [code, was] of before) {
    if (was.onTable && !now.has(code) && seat) fly(was.copy, was.box, within(seat), beat + soon());
  }
  for (const card of all(CARDS)) {
    const code = card.dataset.card ?? "";
    const [was, is] = [before.get(code), /** @type {Seen} */ (now.get(code))];
    const source = card.matches(".left") ? seat : stock;
    if (was && was.onTable !== is.onTable) land(card, is, was.box, beat + soon());
    else if (was && !is.onTable) slide(card, was.box, is.box);
    else if (!was && is.onTable && source) {
      land(card, is, within(source), (source === seat ? 2 : 2.6) * beat + soon());
    }
  }
}

/** A small card in the middle of the box. @param {DOMRect} box */
function within(box) {
  return new DOMRect(box.x + box.width / 2 - 10, box.y + box.height / 2 - 14, 20, 28);
}

/** The card stays unseen until its copy has arrived.
 * @param {HTMLElement} card @param {Seen} seen @param {DOMRect} from @param {number} delay */
function land(card, seen, from, delay) {
  card.animate({ opacity: [0, 0] }, { id: "travel", duration: delay + FLIGHT_MS });
  fly(seen.copy, from, seen.box, delay);
}

/** @param {HTMLElement} copy @param {DOMRect} from @param {DOMRect} to @param {number} delay */
function fly(copy, from, to, delay) {
  const width = Math.max(from.width, to.width);
  const at = (/** @type {DOMRect} */ box) => ({
    transform: `translate(${box.x}px, ${box.y}px) scale(${box.width / width})`,
    opacity: box.width > 20 ? 1 : 0,
  });
  copy.setAttribute("class", "card flying");
  copy.setAttribute("aria-hidden", "true");
  Object.assign(copy.style, { top: 0, left: 0, width: `${width}px` });
  document.body.append(copy);
  const inSight = [{ opacity: 1, offset: 0.15 }, { opacity: 1, offset: 0.85 }];
  copy.animate([at(from), ...inSight, at(to)], {
    id: "travel",
    delay,
    duration: FLIGHT_MS,
    easing: "ease-in-out",
    fill: "both",
  }).onfinish = () => copy.remove();
}

/** @param {HTMLElement} card @param {DOMRect} from @param {DOMRect} to */
function slide(card, from, to) {
  if (Math.hypot(from.x - to.x, from.y - to.y) < 2) return;
  const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
  card.animate({ transform }, { id: "travel", duration: FLIGHT_MS / 2, easing: "ease-out" });
}

// Stylesheets cannot count, and the policy allows no style in the HTML.
document.addEventListener("rendered", () => {
  for (const row of all(".fan, .confetti")) {
    all(":scope > *", row).forEach((one, at) => one.style.setProperty("--nth", String(at + 1)));
  }
});
