// Gives [data-fit] the largest type with which all of it is in sight. Its stylesheet reads --fit.
import { all, first } from "./dom.js";

const SMALLEST = 0.5;
const STEP = 0.04;

/** @param {HTMLElement} box */
function tooWide(box) {
  return box.scrollWidth > box.clientWidth + 1;
}

function fit() {
  const page = first("[data-fit]");
  if (!page) return;
  const boxes = [page, ...all(".words, .picture, .revealed", page)];
  for (let size = 1; size >= SMALLEST; size -= STEP) {
    page.style.setProperty("--fit", size.toFixed(2));
    if (page.scrollHeight <= page.clientHeight + 1 && !boxes.some(tooWide)) break;
  }
}

document.addEventListener("rendered", fit);
document.fonts.addEventListener("loadingdone", fit);
addEventListener("resize", fit);
fit();
