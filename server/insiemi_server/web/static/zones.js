// Answering on a diagram: its regions as buttons, the fields in them, and dragging an element there.
import { aimedAt, all, byId, first } from "./dom.js";

const DRAG_FROM_PX = 10;
/** @type {{chip: HTMLElement, x: number, y: number, moved: boolean} | null} */
let drag = null;

/** @param {Element} control */
function press(control) {
  control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
}

/** @param {PointerEvent} event */
function zoneUnder({ clientX, clientY }) {
  return document.elementsFromPoint(clientX, clientY).find((one) => one.matches(".zones path"));
}

function putDown() {
  drag?.chip.removeAttribute("style");
  first(".zones .aimed")?.classList.remove("aimed");
  drag = null;
}

// The page's policy allows no style in its HTML, so the places come as data.
document.addEventListener("rendered", () => {
  const fitted = first(".fitted");
  if (!fitted) return;
  fitted.style.setProperty("--ratio", fitted.dataset.ratio ?? "");
  for (const field of all("input", fitted)) {
    field.style.left = `${field.dataset.x}%`;
    field.style.top = `${field.dataset.y}%`;
  }
});

addEventListener("click", (event) => {
  const region = aimedAt(event, ".fitted [data-region]");
  if (!region) return;
  const field = /** @type {HTMLInputElement} */ (byId(`zone-${region.dataset.region}`));
  field.focus({ preventScroll: true });
  field.select();
});

addEventListener("keydown", (event) => {
  const zone = aimedAt(event, ".zones path");
  if (!zone || (event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  if (!event.repeat) press(zone);
});

addEventListener("pointerdown", (event) => {
  const chip = aimedAt(event, ".draggable button");
  putDown();
  drag = chip && { chip, x: event.clientX, y: event.clientY, moved: false };
});

addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
  drag.moved ||= Math.hypot(across, down) > DRAG_FROM_PX;
  if (!drag.moved) return;
  Object.assign(drag.chip.style, {
    translate: `${across}px ${down}px`,
    transition: "none",
    zIndex: "2",
  });
  first(".zones .aimed")?.classList.remove("aimed");
  zoneUnder(event)?.classList.add("aimed");
});

addEventListener("pointerup", (event) => {
  const dropped = drag?.moved && drag.chip;
  putDown();
  const zone = zoneUnder(event);
  if (!dropped || !zone) return;
  press(dropped);
  press(zone);
});

addEventListener("pointercancel", putDown);
