// Nobody scrolls a shared screen, so what is too large for its box is made smaller.

const SMALLEST = 0.3;
const TRIES = 6;

/** By the layout, as `scrollHeight` would count a thing that slides in where it starts. */
function overflows(box) {
  const parts = [...box.children].filter((part) => part.offsetHeight);
  const top = Math.min(...parts.map((part) => part.offsetTop));
  const bottom = Math.max(...parts.map((part) => part.offsetTop + part.offsetHeight));
  const { overflowX, paddingTop, paddingBottom } = getComputedStyle(box);
  if (overflowX === "hidden" && box.scrollWidth > box.clientWidth) return true;
  return bottom - top > box.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom) + 2;
}

/** Gives the boxes the largest `--fit`, up to 1, at which all hold their content. */
export function fit(...boxes) {
  function fitsAt(scale) {
    for (const box of boxes) box.style.setProperty("--fit", scale);
    return !boxes.some(overflows);
  }
  if (fitsAt(1)) return;
  let small = SMALLEST;
  let large = 1;
  for (let tried = 0; tried < TRIES; tried++) {
    const between = (small + large) / 2;
    if (fitsAt(between)) small = between;
    else large = between;
  }
  fitsAt(small);
}
