// Writing a post: saying what it will do, and sending it.
import { serverNow } from "../clocks.js";
import { catchUp, reach } from "../live.js";
import { $, ask, button, debounced, element, listen, main, naming } from "../page.js";
import { gettext, isComposing } from "../words.js";
import { dropDraft } from "./drafts.js";
import { collectHandedOver } from "./kept.js";
import { intentOf, isOnTheWay, send, stopRetrying } from "./sending.js";
import { showBusy, silenceOver } from "./status.js";

export const NAME = "composer";
const OVERRIDES = {
  talk_only: gettext("Send it without a vote"),
  not_a_quote: gettext("It's no quote: send it"),
};
const NOT_IN_A_PREVIEW = ["over_limit", "disk_full"];
const form = $("#composer");
const box = $("#draft");
let overrides = [];
let asked = 0;
let refusal = null; // of the text in the box

function setDraft(text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function addToDraft(text) {
  if (box.value.includes(text.trim())) return;
  setDraft(box.value ? `${box.value.trimEnd()}\n${text}` : text);
}

export function edited() {
  // Writing on below a post that is on its way leaves it standing. Changing it takes it back.
  if (intentOf(NAME) && !box.value.startsWith(intentOf(NAME).values.text[0])) stopRetrying(NAME);
  if (!box.value && !isOnTheWay(NAME)) dropDraft(NAME);
  overrides = [];
  refusal = null;
  asked++;
  checkSoon();
}

function useFix(fix) {
  setDraft(fix.text);
  box.focus();
}

function offerFix(fix) {
  const offer = button("", () => useFix(fix));
  offer.append(naming("span", fix.label));
  return offer;
}

function postAnyway(override) {
  overrides.push(override);
  post();
}

function show({ effect, problem, fixes = [], override }) {
  const note = naming("div", problem ?? effect ?? "", `notice ${problem ? "warning" : "good"}`);
  const choices = fixes.map(offerFix);
  if (override) choices.push(button(OVERRIDES[override], () => postAnyway(override)));
  if (choices.length) note.append(element("br", ""), ...choices);
  // Left alone if it says the same, so that a push doesn't take a button from under a finger.
  const said = JSON.stringify([effect, problem, fixes]);
  if ($("#effect").dataset.said === said) return;
  $("#effect").dataset.said = said;
  $("#effect").replaceChildren(...(note.textContent ? [note] : []));
}

/** Why a post was refused can stop being true, so this gives the verdict on it as the game stands. */
function showRefused({ problem, effect = "", ...waysOut }) {
  if (problem) show({ ...waysOut, problem: gettext("Not sent. %(problem)s", { problem }) });
  else show({ effect: gettext("Still a draft, and you can post it now. %(effect)s", { effect }) });
}

async function check() {
  if (NOT_IN_A_PREVIEW.includes(refusal?.code) || isOnTheWay(NAME)) return;
  if (intentOf(NAME) && !intentOf(NAME).isWithdrawn) return showWaiting();
  const mine = ++asked;
  const body = new FormData(form);
  body.delete("once"); // the answer changes with the game, so it must never be an earlier one
  const isEmpty = !box.value.trim() && !refusal;
  const answer = isEmpty ? { html: "" } : await ask(form.dataset.preview, body);
  if (mine !== asked || !("html" in answer)) return;
  $("#preview").innerHTML = answer.html;
  if (refusal) showRefused(answer);
  else show(answer);
}
export const checkSoon = debounced(check, 300);

function post() {
  if (isOnTheWay(NAME)) return;
  asked++;
  refusal = null;
  send(form, { extra: { override: overrides } });
}

export function showWaiting() {
  showBusy(form, isOnTheWay(NAME));
  if (silenceOver(NAME)) show({ problem: silenceOver(NAME) });
}

export function takeAnswer(_name, intent, answer) {
  const [sent] = intent.values.text;
  showBusy(form, false);
  refusal = answer.problem ? answer : null;
  if (refusal) {
    showRefused(refusal);
    catchUp();
  } else {
    show({});
    setDraft(box.value.startsWith(sent) ? box.value.slice(sent.length) : box.value);
    reach(answer.cursors);
  }
}

/** Nothing happens in the game as the cap lifts, so nothing is pushed. */
async function watchTheCap() {
  const liftsAt = $("[data-lifts-at]")?.dataset.liftsAt;
  if (liftsAt && serverNow() >= Date.parse(liftsAt) && !main.hasAttribute("data-offline")) {
    await catchUp();
  }
  setTimeout(watchTheCap, 1000);
}

export function startComposer() {
  const collectQuotes = () => document.hidden || collectHandedOver().forEach(addToDraft);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !isComposing(event)) post();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    post();
  });
  $("#show-preview").onclick = ({ target }) => {
    $("#preview").hidden = !$("#preview").hidden;
    target.ariaPressed = String(!$("#preview").hidden);
  };
  listen("quoted", addToDraft);
  // Another player's vote can make this one the hammer.
  listen("game-changed", (change) => {
    if (!change?.isPushed || $("#effect").hasChildNodes()) checkSoon();
  });

  watchTheCap();
  collectQuotes();
  addEventListener("focus", collectQuotes);
  document.addEventListener("visibilitychange", collectQuotes);
  if (location.hash === "#composer") box.focus();
}
