// Showing the moments of game/moments.html on the whole screen, one after another.
//
// The curtain is no modal <dialog>, which would take the keyboard from somebody who is writing.
import { fit } from "./fit.js";
import { kept } from "./forms/kept.js";
import { MOMENT_MARK, saveSoon } from "./marks.js";
import { moveOdds } from "./moving-odds.js";
import { $, button, element, emit, listen, main, speak } from "./page.js";
import { withRowsFromThePost } from "./scoreboard.js";
import { gettext } from "./words.js";

const UNATTENDED_SECONDS = { hammer: 4, lot: 5, flip: 6, dusk: 5, dawn: 12, ending: 10 };
const WHEN_OTHERS_WAIT = 4; // seconds, at most, for one that passes by itself

let seen = 0;
let waiting = [];
let showing = null;
let curtain = null;
let reminder = null;
let focusBefore = null;
let fuse = null;

const mode = () => $("[data-moments]").dataset.moments;
const isUnattended = () => mode() === "unattended";
const isTextBox = (node) => node?.matches("textarea, input[type=text], input:not([type])");
const isWriting = () => isTextBox(document.activeElement) && document.activeElement.value !== "";

/** Those not yet seen. Copying one fetches its pictures. */
function offered() {
  const templates = [...document.querySelectorAll("[data-moments] template")];
  return templates
    .filter((template) => Number(template.dataset.place) > seen)
    .map((template) => ({
      place: Number(template.dataset.place),
      kind: template.dataset.kind,
      seconds: Number(template.dataset.seconds),
      content: withRowsFromThePost(document.importNode(template.content.firstElementChild, true)),
    }));
}

function markSeen(place) {
  seen = Math.max(seen, place);
  if (isUnattended()) return;
  kept.update(MOMENT_MARK, { moment: seen });
  saveSoon();
}

function pass(moment) {
  markSeen(moment.place);
  waiting = waiting.filter((each) => each.place > seen);
  update();
}

function putOutFuse() {
  fuse?.cancel();
  fuse = null;
  $(".fuse")?.remove();
}

function lightFuse(moment) {
  let seconds = isUnattended() ? UNATTENDED_SECONDS[moment.kind] : moment.seconds;
  if (!seconds) return;
  if (isUnattended() && waiting.length > 3) seconds = Math.min(seconds, WHEN_OTHERS_WAIT);
  const line = element("div", "", "fuse");
  line.hidden = matchMedia("(prefers-reduced-motion: reduce)").matches;
  $(".moment", curtain).after(line);
  fuse = line.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, seconds * 1000);
  fuse.onfinish = () => pass(moment);
}

function onKey(event) {
  if (event.key === "Escape") return pass(showing);
  putOutFuse();
  if (event.key !== "Tab") return;
  const stops = [...curtain.querySelectorAll(".moment, a, summary, button:not([hidden])")];
  const next = stops.indexOf(document.activeElement) + (event.shiftKey ? -1 : 1);
  stops.at(next % stops.length).focus();
  event.preventDefault();
}

function raiseCurtain() {
  focusBefore = document.activeElement;
  curtain = element("div", "", `curtain dark ${mode()}`);
  curtain.setAttribute("role", "dialog");
  curtain.setAttribute("aria-modal", "true");
  if (!isUnattended()) {
    for (const type of ["pointerdown", "wheel"])
      curtain.addEventListener(type, putOutFuse, { passive: true });
  }
  main.append(curtain);
}

function dropCurtain() {
  putOutFuse();
  const hadFocus = curtain.contains(document.activeElement);
  curtain.remove();
  curtain = null;
  showing = null;
  if (hadFocus) focusBefore?.focus({ preventScroll: true });
}

function controls(moment) {
  const footer = element("footer", "");
  const next = button(gettext("Continue"), () => pass(moment));
  next.className = "primary big";
  footer.append(
    next,
    button(gettext("Skip all"), () => pass(waiting.at(-1))),
  );
  emit("control-sprang-up", footer);
  return footer;
}

function fitToScreen() {
  const content = $(".unattended > .moment");
  if (content) fit(content);
}

function show(moment) {
  if (!curtain) raiseCurtain();
  putOutFuse();
  showing = moment;
  const content = moment.content.cloneNode(true);
  content.tabIndex = 0;
  curtain.dataset.kind = moment.kind;
  curtain.setAttribute("aria-label", $("h2", content).textContent.trim());
  curtain.replaceChildren(content);
  if (!isUnattended()) curtain.append(controls(moment));
  fitToScreen();
  content.focus({ preventScroll: true });
  speak(content.textContent);
  moveOdds(content);
  lightFuse(moment);
  emit("moment", moment.kind);
}

/** Somebody who is writing is told that a moment waits, and sees it when they are done. */
function remind(isWanted) {
  if (isWanted === Boolean(reminder)) return;
  reminder?.remove();
  reminder = null;
  if (!isWanted) return;
  reminder = main.appendChild(
    button(gettext("Something happened. Show me"), () => update({ now: true })),
  );
  reminder.className = "moment-waiting primary";
  speak(reminder.textContent);
}

function update({ now = false } = {}) {
  const [first] = waiting;
  const mustWait = !now && (isWriting() || (document.hidden && !isUnattended()));
  remind(Boolean(first) && mustWait);
  if (!first || mustWait) {
    if (curtain) dropCurtain();
    return;
  }
  const isOnScreen =
    showing?.place === first.place && $(".moment", curtain).className === first.content.className;
  if (!isOnScreen) show(first);
  const skip = $("footer > :last-child", curtain);
  if (skip) skip.hidden = waiting.length < 2;
}

function collect() {
  const fresh = offered();
  // The server keeps a flip only for a seat. For anyone else, the page does.
  const isKept = (moment) =>
    mode() !== "seated" &&
    (moment.kind === "flip" || (isUnattended() && moment.place === showing?.place)) &&
    !fresh.some((other) => other.place === moment.place);
  waiting = [...waiting.filter(isKept), ...fresh];
  if (curtain || !reminder || waiting.length === 0) update();
}

export function startMoments() {
  seen = (!isUnattended() && kept.get(MOMENT_MARK)?.moment) || 0;
  // A passer-by is shown what happens from now on.
  if (mode() !== "seated" && !seen) markSeen(offered().at(-1)?.place ?? 1);
  collect();
  listen("game-changed", collect);
  addEventListener("resize", fitToScreen);
  document.fonts.addEventListener("loadingdone", fitToScreen);
  document.addEventListener("visibilitychange", () => update());
  document.addEventListener("keydown", (event) => curtain && onKey(event));
  // An emptied box fires no event when a script clears it, so a waiting moment keeps looking.
  setInterval(() => reminder && update(), 1000);
  document.addEventListener("input", () => curtain && update());
}
