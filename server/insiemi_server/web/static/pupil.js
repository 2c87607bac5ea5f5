// The page of a pupil or a spectator: shows what the server renders, and finds its way back.
import "./aloud.js";
import "./controls.js";
import { byId } from "./dom.js";
import "./drafts.js";
import "./bench.js"; // After the drafts, which fill its field first.
import { holdFocus } from "./focus.js";
import "./picks.js";
import { showPlace } from "./place.js";
import "./slides.js";
import { notify, sendNow, start, stop } from "./socket.js";
import { follow } from "./steps.js";
import { ofDevice, ofTab } from "./storage.js";
import "./taps.js";
import "./zones.js";

const PING_MS = 10_000;
const PATIENCE_MS = 6000;
/** @type {Record<string, string>} */
const DARK_WHEN = { dark: "screen", light: "not all" };

const ticket = `ticket.${byId("page").dataset.role}`;
const darkColours = /** @type {HTMLLinkElement} */ (byId("dark"));
const devicesOwn = darkColours.media;
/** @type {Record<string, any>} */
const facts = { title: document.title };

/** @param {import("./socket.js").Page} page */
function show(page) {
  Object.assign(facts, page.facts);
  if ("tab" in page.facts) ofTab.write(ticket, facts.tab);
  if ("device" in page.facts) ofDevice.write(ticket, facts.device);
  if (facts.halted) stop();
  document.title = facts.title;
  document.body.classList.toggle("calm", Boolean(facts.calm));
  document.body.classList.toggle("large-type", Boolean(facts.large_type));
  document.body.classList.toggle("aloud", Boolean(facts.aloud));
  const dark = DARK_WHEN[facts.theme] ?? devicesOwn;
  if (darkColours.media !== dark) darkColours.media = dark;

  const restoreFocus = holdFocus();
  showPlace(page);
  restoreFocus();
  follow(page.path, Boolean(facts.inside) && !facts.halted);
}

async function greet() {
  const refused = await sendNow("hello", {
    tab: ofTab.read(ticket),
    device: ofDevice.read(ticket),
  });
  if (refused) notify(refused, true);
}

/** No answer in time has the socket replaced. */
function ping() {
  if (!document.hidden) sendNow("ping", {});
}

start({ show, greet, patience: PATIENCE_MS });
setInterval(ping, PING_MS);
addEventListener("online", ping);
document.addEventListener("visibilitychange", ping);
