// A child's double tap is slow, and its second half would land on whatever the first brought up.
import { aimedAt, byId, first } from "./dom.js";
import { PICKABLE } from "./picks.js";

const DOUBLE_TAP_MS = 700;
const SAME_SPOT_PX = 24;
const LAPSE_MS = 1000;
const NUDGE_MS = 700;
/** @type {{x: number, y: number, at: number, pick: HTMLElement | null} | null} */
let last = null;

/** @param {MouseEvent} event */
function onTheSameSpot(event) {
  return last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PX;
}

addEventListener("click", (event) => {
  if (!event.detail) return; // It came from a key.
  const pick = aimedAt(event, `${PICKABLE}, [data-part], [data-types]`);
  const meantAgain = aimedAt(event, "[data-repeats], [data-turn], input, select") ||
    (pick && last?.pick && (pick !== last.pick || pick.matches("[data-types]")));
  if (last && onTheSameSpot(event) && event.timeStamp - last.at < DOUBLE_TAP_MS && !meantAgain) {
    event.preventDefault();
    event.stopPropagation();
  } else last = { x: event.clientX, y: event.clientY, at: event.timeStamp, pick };
}, { capture: true });

addEventListener("pointermove", (event) => {
  if (!onTheSameSpot(event)) last = null;
});

// A question at the table can lapse under a finger that is already on its way down.
let asked = false;
let lapsedAt = -Infinity;

document.addEventListener("rendered", () => {
  const asking = Boolean(first(".prompt.starred")) && !first("dialog[open]");
  if (asked && !first(".prompt.starred")) lapsedAt = performance.now();
  asked = asking;
});

addEventListener("click", (event) => {
  if (performance.now() - lapsedAt < LAPSE_MS && aimedAt(event, "#live")) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (aimedAt(event, "#controls [data-do], [id^=do-offer-skip]")) asked = false;
}, { capture: true });

// A tap on a card that does nothing now points at what to do instead.
addEventListener("click", (event) => {
  if (!aimedAt(event, "#felt, #hand") || aimedAt(event, `button, ${PICKABLE}`)) return;
  byId("prompt").classList.add("nudged");
  setTimeout(() => first(".nudged")?.classList.remove("nudged"), NUDGE_MS);
});

// A tap beside a dialog closes it, if it can simply be closed.
addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = event.target.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (x < left || x > right || y < top || y > bottom) first("header button", event.target)?.click();
});
