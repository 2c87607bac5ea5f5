// Works the controls of templates/controls.html: buttons, forms, dialogs and files.
import { notify, offlineText, send } from "./live.js";
import "./slides.js";

/** `work` resolves to a refusal or null. Until then, a second press of the control does nothing. */
async function once(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  const refused = await work().finally(() => control.removeAttribute("aria-busy"));
  const place = control.isConnected && control.querySelector(".refusal");
  if (place) place.textContent = refused ?? "";
  else if (refused) notify(refused, true);
  if (!refused) control.closest("dialog")?.close();
  // What was typed stays to be corrected, but a field that saves itself shows what is saved.
  if (control.matches("form") && (!refused || "onChange" in control.dataset)) control.reset();
}

async function submit(form) {
  const fields = Object.fromEntries(new FormData(form));
  if (form.dataset.upload) return upload(form.dataset.upload, fields.file);
  if (fields.file) {
    const { limit, tooLarge } = form.elements.file.dataset;
    if (fields.file.size > Number(limit)) return tooLarge;
    fields.file = await inBase64(fields.file);
  }
  return send(form.dataset.do, fields);
}

/** What was typed in a form, and not sent, counts as meant. */
async function sendTyped(id) {
  const form = document.getElementById(id);
  if (!form?.matches(":valid")) return null;
  const refused = await submit(form);
  if (!refused) form.reset();
  return refused;
}

async function upload(address, file) {
  const response = await fetch(address, { method: "POST", body: file }).catch(() => null);
  if (!response) return offlineText();
  const text = await response.text();
  if (!response.ok) return text;
  notify(text);
  return null;
}

/** One that cannot be read, such as a folder, goes as an empty file, and is refused as one. */
function inBase64(file) {
  return new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  // The second click of a double click would land on whatever the first one brought up.
  if (event.detail > 1 && control && !("turn" in control.dataset)) {
    event.preventDefault();
    return;
  }
  const { do: action, with: fields, after, opens, closes } = control?.dataset ?? {};
  if (action) once(control, async () => (await sendTyped(after)) ?? send(action, JSON.parse(fields)));
  if (closes !== undefined) control.closest("dialog").close();
  if (opens) {
    const dialog = document.getElementById(opens);
    dialog.querySelector(".refusal")?.replaceChildren();
    dialog.showModal();
  }
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("method")) return;
  event.preventDefault();
  once(form, () => submit(form));
});

addEventListener("change", ({ target }) => {
  if (target.form && "onChange" in target.form.dataset) target.form.requestSubmit();
});

// A file dropped anywhere goes to the page's [data-drop]: the browser would leave the page for it.
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    const form = document.querySelector("[data-drop]");
    if (name === "drop" && form) {
      form.elements.file.files = event.dataTransfer.files;
      form.requestSubmit();
    }
  });
}
