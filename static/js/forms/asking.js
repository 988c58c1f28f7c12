// The question before a final act. It names its target: in a `data-confirm`, `"choice"|gap`
// stands for whoever is picked, and any other gap for what is typed in the field of that name.
// A `data-confirm-if-empty` is asked only if nothing is picked.
import { $ } from "../page.js";
import { gettext, pgettext } from "../words.js";

export const GAP = /\ue000(\w+)\ue000/g;

const nameBy = (radio) => $(".name", radio.closest("label")).textContent.trim();
const legendOver = (radio) => $("legend", radio.closest("fieldset")).textContent.trim();

function choiceIn(form) {
  const picked = [...form.elements].filter((field) => field.type === "radio" && field.checked);
  if (picked.length === 1) return nameBy(picked[0]);
  const lineOf = (radio) =>
    gettext("%(question)s: %(player)s", { question: legendOver(radio), player: nameBy(radio) });
  return picked.map(lineOf).join("\n") || pgettext("in place of a name", "nobody");
}

export function isMeant(form, button) {
  const ifEmpty = $(":checked", form) ? undefined : button?.dataset.confirmIfEmpty;
  const question = ifEmpty ?? button?.dataset.confirm ?? form.dataset.confirm;
  const target = (_, key) =>
    key === "choice" ? choiceIn(form) : (new FormData(form).get(key) ?? "");
  return !question || confirm(question.replace(GAP, target));
}
