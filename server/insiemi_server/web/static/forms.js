// Small aids in the console's forms: ticking many boxes at once, and typing a sign.
import { aimedAt, byId } from "./dom.js";

addEventListener("click", (event) => {
  const { ticks, inserts } = aimedAt(event, "[data-ticks], [data-inserts]")?.dataset ?? {};
  const button = aimedAt(event, "button");
  if (ticks) {
    for (const box of button?.closest("fieldset")?.querySelectorAll("input") ?? []) {
      box.checked = box.matches(ticks);
    }
  }
  if (inserts) {
    const field = /** @type {HTMLInputElement} */ (byId(inserts));
    const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
    field.setRangeText(button?.textContent ?? "", start, end, "end");
    field.focus();
  }
});

// Marks are typed down a column, as in a spreadsheet.
addEventListener("keydown", (event) => {
  const field = aimedAt(event, ".number-form input");
  if (!field || event.key !== "Enter") return;
  event.preventDefault();
  const fields = [...document.querySelectorAll(".number-form input:not([type=hidden])")];
  const next = /** @type {HTMLElement | undefined} */ (fields[fields.indexOf(field) + 1]);
  if (next) next.focus();
  else field.blur();
});
