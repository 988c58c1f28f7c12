// When to make a sound, and the switch for it. A screen starts with it on, and a phone with it off.
import { serverNow } from "./clocks.js";
import { $, listen, main, on, store } from "./page.js";
import { playTune } from "./tunes.js";

const LAST_SECONDS = 10;
const button = $("[data-sound]");
const key = `sound on a ${button.dataset.sound}`;
let isOn = (store.get(key) || (button.dataset.sound === "screen" ? "on" : "off")) === "on";
let audio;
let period = main.dataset.period;
let lastSecond;

/** A browser keeps a page silent until someone has touched it. */
const isBlocked = () => isOn && audio?.state !== "running";

function show() {
  button.hidden = false;
  button.setAttribute("aria-pressed", isOn);
  $("[data-when-on]", button).hidden = !isOn;
  $("[data-when-off]", button).hidden = isOn;
  $("[data-when-blocked]", button).hidden = !isBlocked() || button.dataset.sound !== "screen";
}

function wake() {
  if (isOn) {
    audio ??= new AudioContext();
    audio.onstatechange = show;
    audio.resume();
  }
  show();
}

function play(name) {
  if (isOn && !isBlocked()) playTune(audio, name);
}

function toggle() {
  const wasAskingForATap = !$("[data-when-blocked]", button).hidden;
  isOn = wasAskingForATap || !isOn;
  store.set(key, isOn ? "on" : "off");
  wake();
  if (isOn) audio.resume().then(() => play("tick"));
}

function markDuskAndDawn() {
  if (main.dataset.period === period) return;
  period = main.dataset.period;
  if (period === "night") play("dusk");
  if (period === "day") play("dawn");
}

function countDown() {
  const due = $("[data-countdown]")?.dataset.countdown;
  const second = due && Math.ceil((Date.parse(due) - serverNow()) / 1000);
  if (second === lastSecond) return;
  lastSecond = second;
  if (second > 0 && second <= LAST_SECONDS) play(second <= 3 ? "lastTick" : "tick");
}

on("click", "[data-sound]", toggle);
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, (event) => button.contains(event.target) || wake());
}
listen("game-changed", markDuskAndDawn);
listen("moment", (kind) => ["hammer", "flip", "ending"].includes(kind) && play(kind));
setInterval(countDown, 200);
wake();
