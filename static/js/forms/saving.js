// Forms with `data-autosave`, which save themselves. They say "Saved." only of what is on the screen.
//
// Saves can overtake each other, and come from two devices. A form guards against that with a hidden field:
// `revision`, by which the server knows the later choice, or `was`, the text that this one replaces.
import { serverNow } from "../clocks.js";
import { catchUpAfterWriting } from "../live.js";
import { $, button, element, toast } from "../page.js";
import { gettext } from "../words.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { fieldsOf, fieldValue, fill, formNamed, nameOf, valuesOf } from "./fields.js";
import { kept } from "./kept.js";
import { send } from "./sending.js";
import { refusals } from "./status.js";

const PAUSE_IN_TYPING = 700;
const timers = new Map();
let lastRevision = 0;

function newRevision(form) {
  const stored = Number(form.elements.revision.dataset.stored);
  lastRevision = Math.max(Math.round(serverNow()), lastRevision + 1, stored + 1);
  return lastRevision;
}

export function versionFields(form) {
  if (form.elements.revision) return { revision: [newRevision(form)] };
  return form.elements.was ? { was: kept.get(nameOf(form))?.was ?? [form.elements.was.value] } : {};
}

function save(form) {
  const name = nameOf(form);
  clearTimeout(timers.get(name));
  timers.delete(name);
  if (!kept.get(name)?.values) return;
  const extra = versionFields(form);
  if (extra.was) {
    // Any save that got no answer may be what the server has now. The first and the last are the likely ones.
    const was = [...new Set([...extra.was, $("textarea", form).value])];
    kept.update(name, { was: was.filter((_, index) => index < 3 || index >= was.length - 3) });
  }
  send(form, { extra, isSave: true });
}

function saveAgain(form) {
  refusals.delete(nameOf(form));
  keepDraft(form);
  save(form);
}

/** Among the questions that have `data-exclusive`, an answer moves to where it was last given. */
function takeFromOthers(form, field) {
  if (!field.closest("[data-exclusive]") || !field.value) return;
  for (const question of form.querySelectorAll("[data-exclusive]")) {
    const { name } = fieldsOf(form).find((each) => question.contains(each));
    if (name === field.name || !fieldValue(form, name).includes(field.value)) continue;
    fill(form, { [name]: [""] });
    const { exclusive: job } = question.dataset;
    toast(gettext("One player can't be both, so “%(job)s” is empty again.", { job }));
  }
  keepDraft(form);
}

function waysOut(form, answer) {
  const row = element("div", "", "row");
  if (!("stored" in answer)) {
    const giveUp = () => {
      dropDraft(nameOf(form));
      location.reload();
    };
    row.append(
      button(gettext("Save this"), () => saveAgain(form)),
      button(gettext("Show what is saved"), giveUp),
    );
    return [row];
  }
  const box = $("textarea", form);
  const settleOn = (text) => () => {
    box.value = text();
    kept.update(nameOf(form), { was: [answer.stored] });
    saveAgain(form);
  };
  row.append(
    button(
      gettext("Keep both"),
      settleOn(() => `${answer.stored}\n${box.value}`.trim()),
    ),
    button(
      gettext("Keep mine"),
      settleOn(() => box.value),
    ),
    button(
      gettext("Keep that one"),
      settleOn(() => answer.stored),
    ),
  );
  return [
    Object.assign(element("blockquote", answer.stored || gettext("(nothing)"), "as-typed"), {
      dir: "auto",
    }),
    row,
  ];
}

export function takeAnswer(name, intent, answer) {
  const form = formNamed(name);
  if (answer.problem) {
    if (form)
      refusals.set(name, {
        text: gettext("Not saved. %(problem)s", { problem: answer.problem }),
        details: waysOut(form, answer),
      });
  } else if (form) {
    if (form.elements.was) {
      form.elements.was.value = intent.values[$("textarea", form).name][0];
      kept.update(name, { was: [form.elements.was.value] });
    }
    if (JSON.stringify(valuesOf(form)) !== JSON.stringify(intent.values)) return save(form);
    dropDraft(name);
    $("[data-save-state]", form).textContent = gettext("Saved.");
  } else {
    dropDraft(name);
  }
  catchUpAfterWriting();
}

export function edited(form, field) {
  takeFromOthers(form, field);
  if (!field.matches("textarea")) return save(form);
  const name = nameOf(form);
  kept.update(name, versionFields(form));
  clearTimeout(timers.get(name));
  timers.set(name, setTimeout(save, PAUSE_IN_TYPING, form));
}

export function start() {
  const saveWhatWaits = () => [...timers.keys()].map(formNamed).filter(Boolean).forEach(save);
  document.addEventListener("focusout", saveWhatWaits);
  document.addEventListener("visibilitychange", saveWhatWaits);
  addEventListener("pagehide", saveWhatWaits);

  for (const form of document.querySelectorAll("form[data-autosave][data-dirty]")) {
    const { intent, values } = kept.get(nameOf(form));
    if (intent && JSON.stringify(intent.values) === JSON.stringify(values)) continue; // it will be retried
    if (form.elements.was) {
      save(form);
    } else {
      // It was refused. Sent now, it would pass for the latest choice.
      refusals.set(nameOf(form), { text: gettext("Not saved."), details: waysOut(form, {}) });
    }
  }
}
