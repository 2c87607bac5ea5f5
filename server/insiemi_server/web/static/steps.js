// Back, and Esc, go one step back in the game. The tab's history has two entries for that: the
// page's first place, and one that stands for every place within it.
import { notify, send } from "./socket.js";

let wantInside = false;
let path = location.pathname;
let hasInnerEntry = false;
/** A move through the history that this script began, and has yet to hear of. */
let moving = false;
let asking = false;

/** @param {string} address @param {boolean} inside Whether there is somewhere to go back to. */
export function follow(address, inside) {
  path = address;
  wantInside = inside;
  settle();
}

function settle() {
  if (moving || asking) return;
  const inside = history.state === "inside";
  hasInnerEntry ||= inside;
  if (wantInside && !hasInnerEntry) {
    history.pushState("inside", "", path);
    hasInnerEntry = true;
  } else if (wantInside !== inside) {
    // Not a new entry each time: browsers skip those that a page adds with no tap in between.
    moving = true;
    history.go(wantInside ? 1 : -1);
  } else if (location.pathname !== path) history.replaceState(history.state, "", path);
}

async function stepBack() {
  if (asking) return;
  asking = true;
  const refused = await send("back");
  asking = false;
  if (refused) notify(refused, true);
  settle();
}

addEventListener("popstate", () => {
  const byThePerson = !moving;
  moving = false;
  if (byThePerson && wantInside && history.state !== "inside") stepBack();
  else settle();
});

// What lay ahead may have been replaced while another page was shown.
addEventListener("pageshow", ({ persisted }) => hasInnerEntry &&= !persisted);

addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  if (wantInside && !event.repeat) stepBack();
});

// Android's Back reaches an open dialog as this, and not the history.
addEventListener("cancel", (event) => {
  event.preventDefault();
  stepBack();
}, { capture: true });
