// What is being typed as an answer: the keypad, and keeping it through a miss, a pause or a reload.
import { aimedAt, all, first } from "./dom.js";
import { ofTab } from "./storage.js";

const FIELDS = "[data-draft] input";
const NUMBER_FIELDS = "[data-digits]";

/** @param {string} selector */
function inputs(selector) {
  return /** @type {HTMLInputElement[]} */ (all(selector));
}

/** The tab has the texts of one question. @returns {Record<string, string>} */
function kept() {
  const [question, texts] = JSON.parse(ofTab.read("draft") || "[]");
  return question && question === first("[data-draft]")?.id ? texts : {};
}

/** @param {HTMLInputElement} field */
function keep(field) {
  const texts = { ...kept(), [field.id]: field.value };
  ofTab.write("draft", JSON.stringify([first("[data-draft]")?.id, texts]));
}

/** Where the keypad writes. */
function current() {
  const fields = inputs(NUMBER_FIELDS);
  return fields.find((one) => one.dataset.current) ?? fields[0];
}

document.addEventListener("rendered", () => {
  if (!first("[data-draft], #pause, #halted")) ofTab.write("draft", "");
  const texts = kept();
  for (const field of inputs(FIELDS)) field.value ||= texts[field.id] ?? "";
});

addEventListener("input", ({ target: field }) => {
  if (!(field instanceof HTMLInputElement && field.matches(FIELDS))) return;
  if (field.matches(NUMBER_FIELDS) && /\D/.test(field.value)) {
    field.value = field.value.replace(/\D/g, "");
  }
  keep(field);
});

// A form that has been sent is emptied, but a wrong answer is there to be mended.
addEventListener("reset", (event) => aimedAt(event, "[data-draft]") && event.preventDefault());

addEventListener("focusin", ({ target: field }) => {
  if (!(field instanceof HTMLInputElement && field.matches(NUMBER_FIELDS))) return;
  for (const other of inputs(NUMBER_FIELDS)) delete other.dataset.current;
  field.dataset.current = "true";
});

// The field keeps the focus, and its caret, while a finger or the mouse works the keypad.
addEventListener("mousedown", (event) => aimedAt(event, "[data-types]") && event.preventDefault());

addEventListener("click", (event) => {
  const [digit, field] = [aimedAt(event, "[data-types]")?.dataset.types, current()];
  if (digit === undefined || !field) return;
  const whole = field.selectionStart === 0 && field.selectionEnd === field.value.length;
  const before = whole ? "" : field.value;
  field.value = digit ? (before + digit).slice(0, field.maxLength) : before.slice(0, -1);
  keep(field);
  if (event.detail) field.focus({ preventScroll: true });
});

// A count that is tapped is about to be replaced.
addEventListener("click", ({ target: field }) => {
  if (field instanceof HTMLInputElement && field.matches(NUMBER_FIELDS)) field.select();
});

addEventListener("keydown", (event) => {
  const fields = inputs(NUMBER_FIELDS);
  if (!fields.length || first("dialog[open]") || event.ctrlKey || event.metaKey) return;
  const at = fields.findIndex((one) => one === event.target);
  if (at < 0) {
    if (/^\d$/.test(event.key)) current().focus();
    return;
  }
  const others = [...fields.slice(at + 1), ...fields.slice(0, at)];
  const next = {
    Enter: others.find((one) => !one.value),
    ArrowDown: others[0],
    ArrowUp: others.at(-1),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
});
