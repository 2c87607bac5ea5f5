// Gives [data-fit] the largest type with which all of it is in sight. Its stylesheet reads --fit.
import { all, first } from "./dom.js";

const SMALLEST = 0.5;
const SMALLEST_FOR_A_DIAGRAM = 0.7;
const STEP = 0.04;
/** A diagram's labels should be at least this share of the type around it. */
const LABEL_SHARE = 0.6;

/** @param {Element} element */
function typeSize(element) {
  return parseFloat(getComputedStyle(element).fontSize);
}

/** @param {HTMLElement} box */
function tooWide(box) {
  return box.scrollWidth > box.clientWidth + 1;
}

/** It has small labels, and more height would enlarge them. @param {Element} diagram */
function squeezed(diagram) {
  const label = diagram.querySelector(".token text");
  if (!(diagram instanceof SVGSVGElement && label instanceof SVGTextElement)) return false;
  const [room, drawn] = [diagram.getBoundingClientRect(), diagram.viewBox.baseVal];
  const labelSize = typeSize(label) * (label.getScreenCTM()?.a ?? 1);
  return room.height / drawn.height < room.width / drawn.width &&
    labelSize < LABEL_SHARE * typeSize(diagram);
}

function fit() {
  const page = first("[data-fit]");
  if (!page) return;
  const [boxes, diagrams] = [
    [page, ...all(".words, .picture, .revealed", page)],
    all(".venn", page),
  ];
  for (let size = 1; size >= SMALLEST; size -= STEP) {
    page.style.setProperty("--fit", size.toFixed(2));
    const inSight = page.scrollHeight <= page.clientHeight + 1 && !boxes.some(tooWide);
    if (inSight && (size < SMALLEST_FOR_A_DIAGRAM || !diagrams.some(squeezed))) break;
  }
}

document.addEventListener("rendered", fit);
document.fonts.addEventListener("loadingdone", fit);
addEventListener("resize", fit);
fit();
