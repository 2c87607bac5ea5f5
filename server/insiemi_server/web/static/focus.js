// Keeps the keyboard's focus where it was, or else on the next thing to do; and opens dialogs.
import { aimedAt, all, byId, first } from "./dom.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const BUTTONS = "button:enabled, [role=button]";
/** The control that had the focus when a dialog took it. */
let opener = "";

/** Call before the page changes, and the function that it returns afterwards. */
export function holdFocus() {
  const held = document.activeElement;
  const due = first("#live [data-focus]")?.id;
  if (!first("dialog[open]")) opener = held?.id ?? "";
  return () => {
    const dialog = openDialogs();
    if (dialog) {
      if (!dialog.contains(document.activeElement)) focusIn(dialog);
      return;
    }
    const next = first("#live [data-focus]");
    const lost = !held?.isConnected;
    const kept = lost ? document.getElementById(opener) : /** @type {HTMLElement} */ (held);
    // Whoever is working the turn, or only waiting, is taken to its next step.
    if (next && ((next.id !== due && !kept?.matches("input")) || !kept)) {
      next.focus({ preventScroll: true });
      (next.closest("#controls") ?? next).scrollIntoView({ block: "nearest" });
    } else if (lost && kept) kept.focus({ preventScroll: true });
    else if (lost) {
      (first(".prompt") ?? first("h1"))?.focus({ preventScroll: true });
      scrollTo(0, 0); // The turn is over, and the players are what to look at.
    }
  };
}

/** Returns the one on top. */
function openDialogs() {
  const dialogs = /** @type {HTMLDialogElement[]} */ (all("dialog", byId("covers")));
  for (const dialog of dialogs.filter((one) => !one.open)) {
    dialog.showModal();
    focusIn(dialog);
  }
  return dialogs.at(-1);
}

/** @param {HTMLElement} dialog */
function focusIn(dialog) {
  (first("[data-focus]", dialog) ?? first("button", dialog))?.focus({ preventScroll: true });
}

/** The nearest in the row above or below, if the group has one.
 * @param {HTMLElement[]} buttons @param {HTMLElement} from @param {number} step */
function inNextRow(buttons, from, step) {
  const here = from.getBoundingClientRect();
  const distance = (/** @type {HTMLElement} */ to) => {
    const there = to.getBoundingClientRect();
    const down = (there.top - here.top) * step;
    return down > here.height / 2 ? 4 * down + Math.abs(there.left - here.left) : Infinity;
  };
  return buttons.filter((one) => distance(one) < Infinity).sort((a, b) =>
    distance(a) - distance(b)
  )[0];
}

addEventListener("keydown", (event) => {
  // A key that is held down would go on to press whatever comes next.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const shortcut = !first("dialog[open]") &&
    all("[data-key]").find((one) => one.dataset.key === event.key);
  const group = aimedAt(event, "[data-arrows]");
  const from = aimedAt(event, BUTTONS);
  const step = ARROWS[event.key];
  if (shortcut) shortcut.click();
  else if (group === event.target && group && step) first(BUTTONS, group)?.focus();
  else if (group && from && step) {
    const buttons = all(BUTTONS, group).filter((one) => one.getClientRects().length);
    const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
    const beside = buttons[(buttons.indexOf(from) + step + buttons.length) % buttons.length];
    ((vertical && inNextRow(buttons, from, step)) || beside).focus();
  } else return;
  event.preventDefault();
});

// A browser may close a dialog in spite of the page, which is still waiting for its answer.
addEventListener("close", openDialogs, { capture: true });
