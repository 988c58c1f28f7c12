// The mod's outbox: copying a message, and ticking it off once all of its parts have been copied.
import { $, copy, listen, on, store } from "../page.js";

const copied = new Set();
let format = store.get("paste-format");

/** A redraw knows neither the chosen format nor which parts have been copied. */
function restore() {
  for (const radio of document.querySelectorAll("[name=paste-format]")) {
    if (radio.value === format) radio.checked = true;
  }
  for (const button of document.querySelectorAll("[data-copy-part]")) {
    button.classList.toggle("copied", copied.has(button.dataset.copyPart));
  }
}

const partsOf = (letter, selector = "") =>
  [...letter.querySelectorAll(`[data-copy-part]${selector}`)].map((each) => each.dataset.copyPart);

function choose(radio) {
  format = radio.value;
  store.set("paste-format", format);
}

on("change", "[name=paste-format]", choose);

on("click", "[data-copy-part]", async (button) => {
  const letter = button.closest(".letter");
  const part = button.dataset.copyPart;
  if (!(await copy(document.getElementById(part).textContent))) {
    $("details", letter).open = true;
    return;
  }
  copied.add(part);
  const parts = partsOf(letter, `[data-format=${button.dataset.format}]`);
  if (parts.every((each) => copied.has(each))) {
    for (const each of partsOf(letter)) copied.delete(each);
    if (!letter.classList.contains("sent")) $("form", letter).requestSubmit();
  }
  restore();
});

// It may have been chosen before this script came.
const ticked = $("[name=paste-format]:checked");
if (ticked && !ticked.defaultChecked) choose(ticked);
listen("game-changed", restore);
restore();
document.documentElement.classList.add("can-copy");
