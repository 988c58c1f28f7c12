// Saying, in a form, whether the server has what it shows.

import { $, element } from "../page.js";
import { gettext } from "../words.js";
import { nameOf } from "./fields.js";
import { kept } from "./kept.js";
import { intentOf, willRetry } from "./sending.js";

/** By form: the server's last refusal, as `{ text, details }`, where the details are elements. */
export const refusals = new Map();

/** With no answer, nobody knows whether it arrived, so this never says that it didn't. */
export function silenceOver(name) {
  const intent = intentOf(name);
  if (!intent || (!intent.failures && willRetry(name))) return "";
  if (intent.isSave) return gettext("Not saved yet: the server isn't answering. Still trying…");
  if (willRetry(name))
    return gettext("The server hasn't answered yet. Still trying, and it will count only once…");
  return gettext(
    "The server didn't answer, so this may or may not have arrived. Check, and send it again if it didn't.",
  );
}

/** A busy form ignores its buttons. They aren't `disabled`, which would take the focus away. */
export function showBusy(form, isBusy) {
  const mark = isBusy ? "true" : null;
  form.ariaBusy = mark;
  for (const field of form.elements) if (field.type === "submit") field.ariaDisabled = mark;
}

export function showState(form) {
  const name = nameOf(form);
  const refusal = refusals.get(name);
  const text = refusal?.text ?? silenceOver(name);
  const saveState = $("[data-save-state]", form);
  if (saveState && kept.get(name)) saveState.textContent = text ? "" : gettext("Saving…");

  const shown = $("[data-form-state]", form);
  if (shown?.firstChild.textContent === text) return;
  shown?.remove();
  if (!text) return;
  const note = element("div", text, `notice ${refusal ? "problem" : "warning"}`);
  note.role = "alert";
  note.dataset.formState = "";
  note.append(...(refusal?.details ?? []));
  form.append(note);
}
