// A party's lesson. The slide follows from the server's clock, so a late or reloaded page joins in.
import { serverNow } from "./clocks.js";
import { $, listen, speak } from "./page.js";

const SECONDS = 60; // as in games/actions/play/lesson.py
let spoken = null;

function showSlide() {
  const lesson = $("[data-slides]");
  if (!lesson) return;
  const { ends, paused } = lesson.dataset;
  const left = (Date.parse(ends) - (Date.parse(paused) || serverNow())) / 1000;
  const played = Math.max(1 - left / SECONDS, 0);
  const slides = [...lesson.querySelectorAll("li")];
  const due = slides[Math.floor(played * slides.length)] ?? slides.at(-1);
  for (const slide of slides) slide.classList.toggle("is-due", slide === due);
  $("progress", lesson).value = played;
  if (due !== spoken) speak($("p", due).textContent);
  spoken = due;
}

export function startSlides() {
  showSlide();
  listen("game-changed", showSlide);
  setInterval(showSlide, 250);
}
