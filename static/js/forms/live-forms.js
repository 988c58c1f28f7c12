// Sending a form that has `data-live` without leaving the page, and acting on the answer.

import { catchUpAfterWriting, reach, state } from "../live.js";
import { on, toast } from "../page.js";
import { gettext } from "../words.js";
import { isMeant } from "./asking.js";
import { dropDraft } from "./drafts.js";
import { formNamed, nameOf, valuesOf } from "./fields.js";
import { kept } from "./kept.js";
import { versionFields } from "./saving.js";
import { intentOf, isOnTheWay, send, stopRetrying } from "./sending.js";
import { refusals, showBusy, showState } from "./status.js";

const TIME_TO_READ = 4000;
let isLeaving = false;

function show(form) {
  const name = nameOf(form);
  const isBusy = isLeaving || (isOnTheWay(name) && !intentOf(name).isSave);
  showBusy(form, isBusy);
  showState(form);
}

export const showAll = () => document.querySelectorAll("form[data-live]").forEach(show);

async function accept(name, intent, answer) {
  const form = formNamed(name);
  if (!form || JSON.stringify(valuesOf(form)) === JSON.stringify(intent.values)) {
    dropDraft(name);
    if (form && !("autosave" in form.dataset) && !answer.go) form.reset();
    form?.closest("dialog")?.close();
  }
  if (answer.go) {
    isLeaving = true;
    showAll();
    return location.assign(answer.go);
  }
  if (intent.thanks || intent.failures) toast(intent.thanks ?? gettext("That went through."));
  if (answer.cursors && form && "pushed" in form.dataset) return reach(answer.cursors);
  await catchUpAfterWriting();
}

const gameAsItStands = () => JSON.stringify(state?.cursors);

/** A refusal says how the game stood, so it goes once the game has moved on and it has been read. */
export function dropOutdatedRefusals() {
  for (const [name, { game, isRead }] of refusals)
    if (!formNamed(name) || (isRead && game !== gameAsItStands())) refusals.delete(name);
  showAll();
}

async function refuse(name, answer) {
  // Once it has been refused, its writer is shown what changed, and may send it again.
  const form = formNamed(name);
  if (form?.dataset.dirty) form.dataset.dirty = "refused";
  if (!kept.get(name).values) kept.forget(name);
  await catchUpAfterWriting();
  if (!formNamed(name)) return toast(answer.problem);
  const refusal = { text: answer.problem, game: gameAsItStands() };
  refusals.set(name, refusal);
  setTimeout(() => {
    refusal.isRead = true;
    dropOutdatedRefusals();
  }, TIME_TO_READ);
}

export function takeAnswer(name, intent, answer) {
  return answer.problem ? refuse(name, answer) : accept(name, intent, answer);
}

export function edited(form) {
  const name = nameOf(form);
  if (!intentOf(name)?.isSave) stopRetrying(name);
  refusals.delete(name);
  show(form);
}

export function start() {
  // The first half of a double click may have been answered already.
  on("click", "form[data-live] button, #composer .primary", (button, event) => {
    if (event.detail > 1 && button.type === "submit") event.preventDefault();
  });
  on("submit", "form", (form, event) => {
    if (form.ariaBusy) return event.preventDefault();
    if (!isMeant(form, event.submitter)) return event.preventDefault();
    if (!("live" in form.dataset)) return;
    event.preventDefault();
    refusals.delete(nameOf(form));
    send(form, { button: event.submitter, extra: versionFields(form) });
  });
}
