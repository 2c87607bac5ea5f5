// The laboratory's line: its keypad, and taking over what the server has worked out or refused.
import { aimedAt, first } from "./dom.js";

const KEYS = "[data-inserts], [data-writes], [data-edits]";
const LAST_SIGN = /(℘\(|\S)?\s*$/u;
let lastTry = "";

function lineField() {
  return /** @type {HTMLInputElement | null} */ (first("#line"));
}

/** The caret goes between the two. @param {HTMLInputElement} field @param {string} before */
function write(field, before, after = "") {
  field.value = (before + after).slice(0, field.maxLength);
  field.setSelectionRange(before.length, before.length);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** As on a calculator, a selected line goes on with a sign that joins, and otherwise makes way.
 * @param {HTMLInputElement} field @param {DOMStringMap} key */
function press(field, { inserts, writes, edits }) {
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  const [before, after] = [field.value.slice(0, end), field.value.slice(end)];
  if (inserts?.startsWith(" ")) write(field, (before.trimEnd() + inserts).trimStart(), after);
  else if (inserts) write(field, before.slice(0, start) + inserts, after);
  else if (writes) write(field, writes.slice(0, -1), writes.slice(-1));
  else if (edits === "rub-out") write(field, before.replace(LAST_SIGN, ""), after);
  else if (edits === "clear") write(field, "");
  else {
    // A device raises or lowers its keyboard only when the field takes the focus.
    field.inputMode = field.inputMode === "none" ? "text" : "none";
    field.blur();
  }
}

// The field keeps the focus, and its caret, while a finger or the mouse works the keypad.
addEventListener("mousedown", (event) => aimedAt(event, KEYS) && event.preventDefault());

addEventListener("click", (event) => {
  const [key, field] = [aimedAt(event, KEYS), lineField()];
  if (!key || !field) return;
  press(field, key.dataset);
  if (event.detail || !key.dataset.inserts) field.focus({ preventScroll: true });
});

document.addEventListener("rendered", () => {
  const [field, tried, before] = [lineField(), first("[data-line]"), lastTry];
  lastTry = tried?.id ?? "";
  // After a reload the field has what was being written.
  if (!field || !tried || lastTry === before || (!before && field.value)) return;
  const line = tried.dataset.line ?? "";
  if (tried.matches(".fault")) {
    if (field.value !== line) write(field, line);
    return;
  }
  write(field, line);
  field.setSelectionRange(0, line.length);
  first("#working")?.scrollIntoView({ block: "nearest" });
});
