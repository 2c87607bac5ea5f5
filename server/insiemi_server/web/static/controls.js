// Works the buttons, forms and dialogs of templates/controls.html.
import { aimedAt, byId, first } from "./dom.js";
import { clearRefusal, notify, send } from "./socket.js";

/** `work` resolves to a refusal or null. Until then, a second press of the control does nothing.
 * @param {HTMLElement} control @param {() => Promise<string | null>} work */
export async function once(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  const refused = await work().finally(() => control.removeAttribute("aria-busy"));
  // A notice would lie beneath an open dialog, so a dialog has its own place for a refusal.
  const place = control.isConnected && first(".refusal", control.closest("dialog") ?? control);
  clearRefusal();
  if (place) place.textContent = refused ?? "";
  else if (refused) notify(refused, true);
  if (!refused) dialogOf(control)?.close();
  // What was typed stays to be corrected, but a field that saves itself shows what is saved.
  const settled = !refused || "onChange" in control.dataset;
  if (control instanceof HTMLFormElement && settled) control.reset();
}

/** One that the server opened is the server's to close. @param {HTMLElement} control */
function dialogOf(control) {
  return /** @type {HTMLDialogElement | null} */ (control.closest("dialog:not([data-modal])"));
}

/** @param {HTMLFormElement} form */
export function submit(form, fields = Object.fromEntries(new FormData(form))) {
  return send(form.dataset.do ?? "", fields);
}

/** What was typed in a form, and not sent, counts as meant. */
async function sendTyped(id = "") {
  const form = document.getElementById(id);
  if (!(form instanceof HTMLFormElement && form.matches(":valid"))) return null;
  const refused = await submit(form);
  if (!refused) form.reset();
  return refused;
}

addEventListener("click", (event) => {
  const control = aimedAt(event, "button, a, [role=button]");
  if (!control) return;
  const { do: action, with: fields = "{}", after, opens, closes } = control.dataset;
  if (action) {
    once(control, async () => (await sendTyped(after)) ?? send(action, JSON.parse(fields)));
  }
  if (closes !== undefined) dialogOf(control)?.close();
  if (opens) {
    const dialog = /** @type {HTMLDialogElement} */ (byId(opens));
    first(".refusal", dialog)?.replaceChildren();
    dialog.showModal();
  }
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.hasAttribute("method") || event.defaultPrevented) return;
  event.preventDefault();
  once(form, () => submit(form));
});

addEventListener("change", (event) => {
  const form = aimedAt(event, "[data-on-change]");
  if (form instanceof HTMLFormElement) form.requestSubmit();
});
