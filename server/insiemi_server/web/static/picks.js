// The numbers of an answer are picked here, so that each shows at once, and sent all together.
import { aimedAt, all, first } from "./dom.js";
import { ofTab } from "./storage.js";

/** A key of the picker, or a card in one of the rows that the question is about. */
export const PICKABLE =
  ".picker [data-number], .picking .lit [data-number], .picking.everywhere [data-number]";

/** The tab keeps them under their question, so that they outlast a reload, a pause or a wrong try.
 * @param {HTMLElement} picker @returns {number[]} */
function picked(picker) {
  const [question, numbers] = JSON.parse(ofTab.read("picks") || "[]");
  return question === picker.dataset.picker ? numbers : [];
}

function show() {
  for (const card of all(".picked")) card.classList.remove("picked");
  const picker = first("[data-picker]");
  if (!picker && !first("#pause, #halted")) ofTab.write("picks", "");
  if (!picker) return;
  const numbers = picked(picker);
  for (const one of all(PICKABLE)) {
    const chosen = numbers.includes(Number(one.dataset.number));
    if (one.matches("button")) one.setAttribute("aria-pressed", String(chosen));
    else one.classList.toggle("picked", chosen);
  }
  picker.classList.toggle("any", numbers.length > 0);
  first("output", picker)?.replaceChildren(`{${numbers.join(", ") || " "}}`);
  first("[data-do]", picker)?.setAttribute(
    "data-with",
    JSON.stringify({ value: numbers.join(" ") }),
  );
}

/** @param {HTMLElement} picker @param {number} number */
function toggle(picker, number) {
  const before = picked(picker);
  const others = before.filter((one) => one !== number);
  const numbers = others.length < before.length
    ? others
    : [...before, number].sort((a, b) => a - b);
  ofTab.write("picks", JSON.stringify([picker.dataset.picker, numbers]));
  show();
}

/** For each number, the key or the card on which it was last tapped. @type {Map<number, Element>} */
const tappedOn = new Map();

addEventListener("click", (event) => {
  const [picker, tapped] = [first("[data-picker]"), aimedAt(event, PICKABLE)];
  if (!picker || !tapped) return;
  const number = Number(tapped.dataset.number);
  // Whoever taps every card of a union taps some numbers twice, and does not mean to drop them.
  const twin = !tapped.matches("button") && tappedOn.get(number) !== tapped;
  tappedOn.set(number, tapped);
  if (!(twin && picked(picker).includes(number))) toggle(picker, number);
});

addEventListener("keydown", (event) => {
  const picker = aimedAt(event, "[data-picker]");
  if (!picker || !/^\d$/.test(event.key) || event.ctrlKey || event.metaKey || event.repeat) return;
  const number = Number(event.key) || 10;
  if (!first(`[data-number="${number}"]`, picker)) return;
  toggle(picker, number);
  first("[data-do]", picker)?.focus();
});

document.addEventListener("rendered", show);
