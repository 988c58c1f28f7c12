// Keeping what was typed or chosen in a form that has `data-live` or `data-keep`, until the server has taken it.
// A draft goes by its form's id, so the id names all that the draft is about: the holder, the target, the phase.

import { $, button, element } from "../page.js";
import { gettext } from "../words.js";
import { fieldsOf, fieldValue, fill, formNamed, isAsDrawn, nameOf, valuesOf } from "./fields.js";
import { kept } from "./kept.js";

export const KEEPS = "form[data-live], form[data-keep]";
const begunHere = new WeakSet(); // forms whose writer needs no reminding

/** The words that would be worth having back if the form went away. */
function wordsIn(form) {
  const types = form.dataset.keptAs ? ["textarea", "text"] : ["textarea"];
  const written = fieldsOf(form).filter(
    (field) => types.includes(field.type) && field.value !== field.defaultValue,
  );
  return written
    .map((field) => field.value)
    .join("\n")
    .trim();
}

/** Saving replaces every answer, so a form that saves itself is kept whole. Of others, only what was touched. */
export function keepDraft(form, touched = []) {
  const name = nameOf(form);
  const savesItself = "autosave" in form.dataset;
  const changed = savesItself
    ? valuesOf(form)
    : Object.fromEntries(touched.map((key) => [key, fieldValue(form, key)]));
  const values = { ...kept.get(name)?.values, ...changed };
  const label = form.dataset.keptAs;
  kept.update(name, { values, savesItself, label, words: wordsIn(form), page: location.pathname });
  // A redraw leaves such a form alone, so that it still says how things stood when its writer began.
  form.dataset.dirty = "edited";
}

export function dropDraft(name) {
  const form = formNamed(name);
  kept.forget(name);
  form?.removeAttribute("data-dirty");
  form?.querySelector(".draft-note")?.remove();
}

/** What has come back must not pass for what the server has. The composer never shows anything else. */
function markAsDraft(form, values) {
  const changed = fieldsOf(form).filter((field) => field.name in values && !isAsDrawn(field));
  if (!changed.length || begunHere.has(form) || form.matches("[data-autosave], #composer")) return;
  const note = element(
    "p",
    gettext("This is your draft from earlier."),
    "notice warning draft-note",
  );
  const discard = () => {
    dropDraft(nameOf(form));
    location.reload();
  };
  note.append(button(gettext("Throw it away"), discard));
  form.prepend(note);
  for (const field of changed) {
    field.classList.add("drafted");
    field.closest("details")?.setAttribute("open", "");
  }
}

export function restoreDrafts() {
  for (const form of document.querySelectorAll(KEEPS)) {
    const values = kept.get(nameOf(form))?.values;
    if (form.dataset.dirty) continue;
    $(".draft-note", form)?.remove();
    if (!values) continue;
    fill(form, values);
    markAsDraft(form, values);
    form.dataset.dirty = "edited";
  }
}

/** A browser may refill a form by itself after Back. Only what is kept here is known not to have been sent. */
export function startDrafts() {
  for (const form of document.querySelectorAll(KEEPS)) form.setAttribute("autocomplete", "off");
  restoreDrafts();
}

/** A field that is put back as it was drawn follows the server again. */
export function noteInput(form, field) {
  const name = nameOf(form);
  const touched = [field.name, field.dataset.keptWith].filter(Boolean);
  if (!$(".draft-note", form)) begunHere.add(form);
  keepDraft(form, touched);
  if (!form.matches("[data-live]:not([data-autosave])") || kept.get(name).intent) return;
  if (fieldsOf(form).every(isAsDrawn)) return dropDraft(name);
  if (!fieldsOf(form).every((each) => each.name !== field.name || isAsDrawn(each))) return;
  const others = Object.entries(kept.get(name).values).filter(([key]) => !touched.includes(key));
  kept.update(name, { values: Object.fromEntries(others) });
}
