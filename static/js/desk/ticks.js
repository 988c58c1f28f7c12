// Showing the outbox's ticks as they come, so that the desk needn't be drawn again for each.
import { catchUp, state } from "../live.js";
import { $, listen, main } from "../page.js";

// A redraw skips such a form, so the page is then behind its stamp.
const LEFT_ALONE = "form[data-dirty=edited]:is([aria-busy], :not([data-shared]))";

/** With the stamp of what the page shows, a catch-up brings only ticks, unless more has changed. */
function sendStamp(stamp) {
  const url = new URL(main.dataset.catchUp, location.href);
  url.searchParams.set("drawn", stamp);
  main.dataset.catchUp = url;
}

const offerUndo = (button, isSent) => button.setAttribute("name", isSent ? "undo" : "");

/** Returns how many are left to send. */
function recount(heading, change) {
  const count = $("[data-left]", heading);
  const left = Number(count.textContent) + change;
  count.textContent = left;
  for (const words of heading.querySelectorAll("[data-while]"))
    words.hidden = words.dataset.while !== (left ? "unsent" : "sent");
  return left;
}

function showTick({ letter: key, is_sent: isSent }) {
  const letter = document.getElementById(`letter-${key}`);
  if (!letter) {
    // It is in a step that this page only counts.
    sendStamp("");
    catchUp();
    return;
  }
  if (letter.classList.contains("sent") === isSent) return;
  letter.classList.toggle("sent", isSent);
  $(".tick", letter).setAttribute("aria-pressed", isSent);
  offerUndo($(".tick", letter), isSent);
  const change = isSent ? -1 : 1;
  const step = letter.closest(".outbox-step");
  offerUndo($(".tick-all", step), recount(step, change) === 0);
  if ($("#outbox-title")) recount($("#outbox-title"), change);
}

export function startTicks() {
  sendStamp(state.drawn);
  listen("game-changed", ({ isPushed }) => {
    if (isPushed) return;
    if (state.ticks) state.ticks.forEach(showTick);
    else sendStamp($(LEFT_ALONE) ? "" : state.drawn);
  });
}
