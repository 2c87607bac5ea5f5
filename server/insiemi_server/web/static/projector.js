import { aimedAt } from "./dom.js";
import "./live.js";
import "./slides.js";

addEventListener("click", (event) => {
  if (!aimedAt(event, "[data-full-screen]")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
