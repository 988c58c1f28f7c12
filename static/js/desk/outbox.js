// The mod's outbox: fetching a message, copying it, and ticking it off once all of its parts have been copied.
import { state } from "../live.js";
import { $, ask, copy, element, listen, main, on, store, toast } from "../page.js";
import { gettext } from "../words.js";
import { startTicks } from "./ticks.js";

const fetched = new Map(); // by a letter's key: its `parts` in the chosen format, and which are `copied`
let format = store.get("paste-format") || $("[name=paste-format]").value;

const letterOf = (key) => document.getElementById(`letter-${key}`);

/** Its text, and a button for each part. */
function show(key) {
  const letter = letterOf(key);
  if (!letter) return;
  const { parts, copied } = fetched.get(key) ?? { parts: [""], copied: new Set() };
  const asSent = (part) => Object.assign(element("pre", part), { translate: false });
  $(".letter-text", letter).replaceChildren(...parts.map(asSent));
  const buttons = [...letter.querySelectorAll("[data-copy-part]")];
  for (const spare of buttons.slice(parts.length)) spare.remove();
  for (const place of parts.keys()) {
    const button = buttons[place] ?? buttons[0].cloneNode(true);
    if (!button.isConnected) $("form", letter).before(button);
    button.dataset.copyPart = place;
    button.classList.toggle("copied", copied.has(place));
    $(".part", button).textContent = parts.length > 1 ? `${place + 1}/${parts.length}` : "";
  }
}

/** Returns nothing if it failed. */
async function load(key) {
  const asked = format;
  const { parts, problem } = await ask(`${main.dataset.game}run/outbox/texts/${key}/${asked}`);
  if (problem) return toast(problem);
  if (asked !== format) return load(key);
  // What was copied counts only while the words are the same.
  if (JSON.stringify(parts) !== JSON.stringify(fetched.get(key)?.parts))
    fetched.set(key, { parts, copied: new Set() });
  show(key);
  return fetched.get(key);
}

/** A redraw knows neither the chosen format nor the texts, and may have changed them. */
function restore() {
  for (const radio of document.querySelectorAll("[name=paste-format]"))
    radio.checked = radio.value === format;
  for (const letter of document.querySelectorAll(".letter")) {
    const { key } = letter.dataset;
    if ($("details", letter).open || fetched.get(key)?.copied.size) {
      show(key);
      load(key);
    } else fetched.delete(key);
  }
}

function choose(radio) {
  format = radio.value;
  store.set("paste-format", format);
  const keys = [...fetched.keys()];
  fetched.clear();
  keys.forEach(show);
  restore();
}

/** Safari lets a page copy only during the tap, but takes a promise of the text. */
async function copyOnArrival(arriving, place) {
  try {
    const text = arriving.then(({ parts }) => new Blob([parts[place]], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  } catch {
    const message = await arriving;
    return Boolean(message) && copy(message.parts[place]);
  }
  const { length } = (await arriving).parts;
  const ofSeveral = gettext("Copied part %(part)s of %(parts)s.", {
    part: place + 1,
    parts: length,
  });
  toast(length > 1 ? ofSeveral : gettext("Copied."));
  return true;
}

on("click", "[data-copy-part]", async (button) => {
  const { key } = button.closest(".letter").dataset;
  const place = Number(button.dataset.copyPart);
  const arriving = Promise.resolve(fetched.get(key) ?? load(key));
  const isCopied = await copyOnArrival(arriving, place);
  const message = await arriving;
  const letter = letterOf(key);
  if (!message || !letter) return;
  if (isCopied) message.copied.add(place);
  else $("details", letter).open = true;
  if (message.copied.size === message.parts.length) {
    message.copied.clear();
    if (!letter.classList.contains("sent")) $("form", letter).requestSubmit();
  }
  show(key);
});

on("change", "[name=paste-format]", choose);
// This event doesn't bubble.
document.addEventListener(
  "toggle",
  ({ target }) => {
    const key = target.closest(".letter")?.dataset.key;
    if (key && target.open && !fetched.has(key)) load(key);
  },
  true,
);
listen("game-changed", ({ isPushed }) => isPushed || state.ticks || restore());

// It may have been chosen before this script came.
const ticked = $("[name=paste-format]:checked");
if (ticked.defaultChecked) restore();
else choose(ticked);
startTicks();
document.documentElement.classList.add("can-copy");
