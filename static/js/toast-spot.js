// Finding a place for the toasts where they hide nothing that matters.

const KEPT_CLEAR = `a, button, input, select, textarea, summary, label, legend, h1, h2, h3, table, dl,
  .clock, .odds-strip, .self, .chart, .coach, .face, .role-card`;
const ACROSS = 8; // pixels between the points that are looked at
const DOWN = 2;

/** By what is drawn there, so that what a pane has scrolled out of sight doesn't count. */
function isRowClear(toasts, y, { left, right }) {
  for (let x = left; x < right + ACROSS; x += ACROSS) {
    const under = document.elementsFromPoint(Math.min(x, right), y);
    if (under.find((each) => !toasts.contains(each))?.closest(KEPT_CLEAR)) return false;
  }
  return true;
}

/** The top of the first clear band between two heights. */
function clearTop(toasts, from, to) {
  const box = toasts.getBoundingClientRect();
  for (let top = from; top + box.height <= to; ) {
    // From the bottom up, as one thing in the way rules out every band that has its row.
    let y = top + box.height;
    while (y >= top && isRowClear(toasts, y, box)) y = y > top ? Math.max(y - DOWN, top) : -1;
    if (y < top) return top;
    top = Math.floor(y) + 1;
  }
  return null;
}

/** They stay put while they can. Short of room, the oldest give way, and the last joins the page. */
export function placeToasts(toasts) {
  const shown = [...toasts.querySelectorAll(":scope > :not(.unseen)")];
  if (shown.length === 0) return toasts.removeAttribute("style");
  if (toasts.style.position === "sticky") return;
  const { top, bottom } = toasts.getBoundingClientRect();
  const spot =
    clearTop(toasts, top, Math.min(bottom + 1, innerHeight)) ?? clearTop(toasts, 4, innerHeight);
  if (spot !== null) {
    toasts.style.top = `${spot}px`;
  } else if (shown.length > 1) {
    shown[0].className = "unseen";
    placeToasts(toasts);
  } else {
    Object.assign(toasts.style, { position: "sticky", top: "auto", bottom: 0 });
  }
}
