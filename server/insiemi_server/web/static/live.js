// The browser's end of web/live.py: shows what the server renders, and sends it what is asked for.
import { morph } from "./morph.js";

const RETRY_MS = 1000;
const NOTICE_MS = 7000;
const root = document.getElementById("live");
const notices = document.getElementById("notices");
const waiting = new Map();
let socket;
let opened;
let scene = null;
let sent = 0;

/** Resolves to the reason if the server refuses, and otherwise to null. */
export async function send(action, fields) {
  await opened;
  if (socket.readyState !== WebSocket.OPEN) return offlineText();
  socket.send(JSON.stringify({ id: ++sent, scene, do: action, with: fields }));
  return new Promise((answer) => waiting.set(sent, answer));
}

export function notify(text, refused = false) {
  const notice = document.createElement("p");
  notice.textContent = text;
  notice.classList.toggle("refused", refused);
  notices.replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

export function offlineText() {
  return (root.querySelector(".offline") ?? root.querySelector("h1")).textContent;
}

function connect() {
  scene = null;
  socket = new WebSocket(location.href.replace(/^http/, "ws").split("#")[0]);
  socket.addEventListener("message", ({ data }) => receive(JSON.parse(data)));
  // A click made while the page is still connecting waits for the first news.
  opened = new Promise((settle) => {
    for (const event of ["message", "close"]) socket.addEventListener(event, settle);
  });
  socket.addEventListener("close", () => {
    for (const answer of waiting.values()) answer(offlineText());
    waiting.clear();
    setTimeout(reconnect, RETRY_MS);
  });
}

/** A socket cannot say why it was refused, so a plain request asks first. */
async function reconnect() {
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (response?.redirected) location.replace(response.url);
  else if (response?.ok) connect();
  else {
    document.body.classList.add("disconnected");
    setTimeout(reconnect, RETRY_MS);
  }
}

function receive(message) {
  if ("html" in message) show(message);
  else if ("notice" in message) notify(message.notice);
  else if ("leave" in message) location.reload();
  else {
    waiting.get(message.id)?.(message.refused);
    waiting.delete(message.id);
  }
}

function show(page) {
  const moved = scene !== null && scene !== page.scene;
  if (page.path !== location.pathname + location.search) {
    // Only a step that the visitor took is one to go back from.
    history[waiting.size ? "pushState" : "replaceState"](null, "", page.path);
  }
  scene = page.scene;
  if (moved) for (const part of [root, notices]) part.replaceChildren();
  morph(root, page.html);
  document.documentElement.lang = page.language;
  document.body.classList.remove("disconnected");
  const heading = root.querySelector("h1");
  document.title = `${heading.firstChild.textContent.trim()} · Insiemi`;
  if (moved) {
    heading.tabIndex = -1;
    heading.focus();
    scrollTo(0, 0);
  }
  root.dispatchEvent(new Event("rendered"));
}

addEventListener("popstate", () => location.reload());
connect();
