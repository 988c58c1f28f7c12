// At dawn, a card's bars, figures and faces move from yesterday's odds to today's.
import { $ } from "./page.js";

const WAIT = 500;
const LENGTH = 1200;
const PICTURES = { mafia: ".self image + image", dead: ".self g rect" };

function move(meter, within) {
  const bar = $("progress", meter);
  const whole = $(".bar .percent > span", meter);
  const figure = whole ?? $(".bar > span", meter);
  const picture = meter.dataset.odds in PICTURES && $(PICTURES[meter.dataset.odds], within);
  const from = Number(meter.dataset.before);
  const to = bar.value;
  const exact = figure.textContent;
  const start = performance.now() + WAIT;

  function draw() {
    const done = Math.min(Math.max((performance.now() - start) / LENGTH, 0), 1);
    const permille = Math.round(from + (to - from) * done);
    bar.value = permille;
    const percent = whole ? Math.min(Math.max(Math.round(permille / 10), 1), 99) : permille / 10;
    figure.textContent = done < 1 ? `${percent}%` : exact;
    if (picture) picture.setAttribute("opacity", permille / 1000);
    if (done < 1) requestAnimationFrame(draw);
  }
  if (from !== to) draw();
}

export function moveOdds(within) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const meter of within.querySelectorAll('[data-odds]:not([data-before=""])'))
    move(meter, within);
}
