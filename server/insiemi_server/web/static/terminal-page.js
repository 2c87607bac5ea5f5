// Sets up what terminal.js reads when the page has loaded, and keeps the seat across reloads.
"use strict";

const screenArea = /** @type {HTMLElement} */ (document.getElementById("terminal"));
const address = new URL(`/socket/${screenArea.dataset.role}`, location.href);
address.protocol = address.protocol.replace("http", "ws");
screenArea.dataset.sessionWebsocketUrl = address.href;

/** The largest type that leaves the game a little more than its 80 columns and 24 rows. */
function fittingSize() {
  const fitting = Math.min(innerWidth / (84 * 0.6), innerHeight / (25 * 1.34));
  return Math.max(6, Math.min(22, Math.floor(fitting)));
}
screenArea.dataset.fontSize = String(fittingSize());

// terminal.js exports nothing, so its xterm is caught as it is stored. On a resize it counts the
// columns again, after this listener has changed the type.
Object.defineProperty(Object.prototype, "terminal", {
  configurable: true,
  set(xterm) {
    Reflect.deleteProperty(Object.prototype, "terminal");
    this.terminal = xterm;
    addEventListener("resize", () => xterm.options.fontSize = fittingSize());
  },
});

// xterm would send these to the game. Kept from it, they reload and paste as on any page.
addEventListener("keydown", (event) => {
  const withControl = event.ctrlKey && !event.altKey &&
    ["r", "v"].includes(event.key.toLowerCase());
  if (event.key === "F5" || withControl) event.stopPropagation();
}, { capture: true });

// terminal.js would obey "?ping=" by fetching any address, and "?delay=" by never connecting.
history.replaceState(null, "", location.pathname);

// sessionStorage belongs to this tab, so two pupils on one computer keep their own seats.
const stored = `insiemi-${screenArea.dataset.role}`;
window.WebSocket = class extends WebSocket {
  /** @param {string | URL} url */
  constructor(url) {
    super(url);
    this.addEventListener("open", () => {
      this.send(JSON.stringify(["hello", sessionStorage.getItem(stored) ?? ""]));
      screenArea.querySelector("textarea")?.focus();
    });
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string") return;
      const [kind, code] = JSON.parse(data);
      if (kind === "code") sessionStorage.setItem(stored, code);
    });
    this.addEventListener(
      "close",
      () => document.getElementById("closed")?.querySelector("a")?.focus(),
    );
  }
};
