// Sets up what terminal.js reads when the page has loaded, and keeps the seat across reloads.
"use strict";

const terminal = document.getElementById("terminal");
const address = new URL(`socket/${terminal.dataset.role}`, location.href);
address.protocol = address.protocol.replace("http", "ws");
terminal.dataset.sessionWebsocketUrl = address.href;

// The largest type that leaves the game a little more than its 80 columns and 24 rows.
const fitting = Math.min(innerWidth / (84 * 0.6), innerHeight / (25 * 1.34));
terminal.dataset.fontSize = Math.max(6, Math.min(22, Math.floor(fitting)));

// terminal.js would obey "?ping=" by fetching any address, and "?delay=" by never connecting.
history.replaceState(null, "", location.pathname);

// sessionStorage belongs to this tab, so two pupils on one computer keep their own seats.
const stored = `insiemi-${terminal.dataset.role}`;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("open", () => {
      this.send(JSON.stringify(["hello", sessionStorage.getItem(stored) ?? ""]));
      terminal.querySelector("textarea").focus();
    });
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string") return;
      const [kind, code] = JSON.parse(data);
      if (kind === "code") sessionStorage.setItem(stored, code);
    });
    this.addEventListener("close", () => document.querySelector("#closed a").focus());
  }
};
