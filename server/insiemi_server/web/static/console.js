// The teacher's console: its controls, and the files that are chosen or dropped on it.
import { once, submit } from "./controls.js";
import { aimedAt, first } from "./dom.js";
import "./forms.js";
import "./live.js";
import "./slides.js";
import { notify, offlineText } from "./socket.js";

/** @param {Element | null} form */
function fileField(form) {
  return /** @type {HTMLInputElement | null} */ (form && first("[type=file]", form));
}

/** @param {HTMLFormElement} form @param {HTMLInputElement} field */
async function submitFile(form, field) {
  const fields = Object.fromEntries(new FormData(form));
  const file = /** @type {File} */ (fields.file);
  if (form.dataset.upload) return upload(form.dataset.upload, file);
  if (file.size > Number(field.dataset.limit)) return field.dataset.tooLarge ?? "";
  return submit(form, { ...fields, file: await inBase64(file) });
}

/** @param {string} address @param {File} file */
async function upload(address, file) {
  const response = await fetch(address, { method: "POST", body: file }).catch(() => null);
  if (!response) return offlineText();
  const text = await response.text();
  if (!response.ok) return text;
  notify(text);
  return null;
}

/** One that cannot be read, such as a folder, goes as an empty file, and is refused as one.
 * @param {File} file @returns {Promise<string>} */
function inBase64(file) {
  return new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

// The second click of a double click would land on whatever the first one brought up.
addEventListener("click", (event) => {
  if (event.detail < 2 || !aimedAt(event, "button:not([data-turn]), a")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const field = fileField(form);
  if (!field) return;
  event.preventDefault();
  once(form, () => submitFile(form, field));
}, { capture: true });

// A file dropped anywhere goes to the page's [data-drop]: the browser would leave the page for it.
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    const field = fileField(first("[data-drop]"));
    if (name === "drop" && field) {
      field.files = event.dataTransfer.files;
      field.form?.requestSubmit();
    }
  });
}
