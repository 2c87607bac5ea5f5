// Reads the question, or the open dialog, aloud. Only the device's own voices are used: the others
// would send the text to whoever made the browser.
import { aimedAt, all, byId, first } from "./dom.js";
import { notify } from "./socket.js";

const SPOKEN = "h2, h3, p, li, dt, dd, .choices button, .chips button";
const RATE = 0.9;

/** Each sign has its words beside it, for screen readers. @param {Element} part */
function wordsOf(part) {
  const copy = /** @type {Element} */ (part.cloneNode(true));
  for (const unheard of copy.querySelectorAll("[aria-hidden=true]")) unheard.remove();
  return copy.textContent?.replace(/\s+/g, " ").trim() ?? "";
}

/** @param {string} selector */
function sentences(selector) {
  const shown = all(selector).filter((one) => one.getClientRects().length);
  return shown.filter((one) => !one.matches("[aria-hidden=true]")).map(wordsOf);
}

/** What a screen reader is told of a place includes its figure. */
function inSight() {
  if (first("dialog[open]")) return sentences(`dialog[open] :is(${SPOKEN})`);
  return [wordsOf(byId("said")), ...sentences("#answer :is(.choices, .chips) button")];
}

function ownVoice() {
  const language = document.documentElement.lang;
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  return voices.find((one) => one.localService && one.lang.toLowerCase().startsWith(language));
}

let reading = "";

addEventListener("click", (event) => {
  const button = aimedAt(event, "[data-read-aloud]");
  if (!button) return;
  const voice = ownVoice();
  if (!voice) {
    const refusal = first("dialog[open] > .refusal");
    if (refusal) refusal.textContent = button.dataset.readAloud ?? "";
    else notify(button.dataset.readAloud ?? "", true);
  } else if (speechSynthesis.speaking) {
    speechSynthesis.cancel();
  } else {
    reading = inSight().join();
    // One at a time, which gives a pause between two options.
    for (const text of inSight().filter(Boolean)) {
      const said = new SpeechSynthesisUtterance(text);
      speechSynthesis.speak(Object.assign(said, { voice, lang: voice.lang, rate: RATE }));
    }
  }
});

document.addEventListener("rendered", () => {
  if (!document.body.classList.contains("aloud")) return;
  ownVoice(); // Some browsers start to list their voices only when first asked.
  if (reading && reading !== inSight().join()) {
    reading = "";
    speechSynthesis.cancel();
  }
});
