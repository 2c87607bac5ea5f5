// The browser's end of web/live.py: one WebSocket, opened again whenever it is lost.
import { byId, first } from "./dom.js";

/**
 * @typedef {object} Page What has changed.
 * @property {number} scene
 * @property {string} path
 * @property {string} language
 * @property {string} [html]
 * @property {Record<string, string>} parts
 * @property {Record<string, any>} facts
 *
 * @typedef {object} Reader
 * @property {(page: Page, asked: boolean) => void} show `asked`: it follows from a control.
 * @property {() => void} [greet] Called on each new socket.
 * @property {number} [patience] Milliseconds of silence, once asked, that mean a dead socket.
 */

const RETRY_MS = 1000;
const NOTICE_MS = 7000;
/** @type {Map<number, (refused: string | null) => void>} */
const waiting = new Map();
/** @type {Reader} */
let reader;
/** @type {WebSocket | null} */
let socket = null;
/** @type {Promise<unknown>} */
let ready;
let scene = 0;
let sent = 0;
let deadline = 0;
let wanted = true;
let upToDate = false;

/** @param {Reader} given */
export function start(given) {
  reader = given;
  connect();
}

/** No new socket follows the present one. */
export function stop() {
  wanted = false;
}

/** Resolves to the reason if the server refuses, and otherwise to null.
 * @param {string} action @param {Record<string, unknown>} fields */
export async function send(action, fields = {}) {
  // A game may have moved on since its page was drawn, so there a tap does not wait.
  if (reader.patience && !upToDate) return offlineText();
  await ready;
  return sendNow(action, fields);
}

/** @param {string} action @param {Record<string, unknown>} fields
 * @returns {Promise<string | null>} */
export function sendNow(action, fields) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(offlineText());
  socket.send(JSON.stringify({ id: ++sent, scene, do: action, with: fields }));
  expectNews();
  return new Promise((answer) => waiting.set(sent, answer));
}

/** @param {string} text */
export function notify(text, refused = false) {
  if (document.body.classList.contains("disconnected")) return; // The page already says so.
  const notice = document.createElement("p");
  notice.textContent = text;
  notice.classList.toggle("refused", refused);
  byId("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

export function clearRefusal() {
  first("#notices .refused")?.remove();
}

export function offlineText() {
  return (first(".offline") ?? first("h1"))?.textContent ?? "";
}

function connect() {
  const own = socket = new WebSocket(location.href.replace(/^http/, "ws").split("#")[0]);
  own.onopen = () => reader.greet?.();
  own.onmessage = ({ data }) => receive(JSON.parse(data));
  own.onclose = giveUp;
  // A click made while the page is still connecting waits for the first news.
  ready = new Promise((settle) => {
    for (const event of ["message", "close", "lost"]) own.addEventListener(event, settle);
  });
  expectNews();
}

/** A socket can die with no event: Safari's does, and any on a network that has gone. */
function expectNews() {
  if (reader.patience && !deadline) deadline = setTimeout(giveUp, reader.patience);
}

function heard() {
  clearTimeout(deadline);
  deadline = 0;
}

function giveUp() {
  if (!socket) return;
  heard();
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.dispatchEvent(new Event("lost"));
  socket.close();
  socket = null;
  upToDate = false;
  for (const answer of waiting.values()) answer(offlineText());
  waiting.clear();
  retrySoon();
}

/** At random, so that a class does not come back in one instant. */
function retrySoon() {
  if (wanted) setTimeout(reconnect, RETRY_MS * (0.25 + Math.random()));
}

/** A socket cannot say why it was refused, so a plain request asks first. */
async function reconnect() {
  const signal = AbortSignal.timeout(5 * RETRY_MS);
  const response = await fetch(location.href, { method: "HEAD", signal }).catch(() => null);
  if (response?.redirected) location.replace(response.url);
  else if (response?.ok) connect();
  else {
    document.body.classList.add("disconnected");
    retrySoon();
  }
}

/** @param {Page & {id?: number, refused?: string, notices?: string[], leave?: true}} news */
function receive(news) {
  heard();
  if (news.leave) return location.reload();
  if (news.scene !== undefined) {
    scene = news.scene;
    upToDate = true;
    document.documentElement.lang = news.language;
    document.body.classList.remove("disconnected");
    reader.show(news, waiting.size > 0);
    document.dispatchEvent(new Event("rendered"));
  }
  for (const notice of news.notices ?? []) notify(notice);
  if (news.id === undefined) return;
  waiting.get(news.id)?.(news.refused ?? null);
  waiting.delete(news.id);
}
