// Giving back what was in a form that has gone, such as a death scene after twilight.

import { $, button, copy, element, toast } from "../page.js";
import { gettext } from "../words.js";
import { formNamed } from "./fields.js";
import { kept } from "./kept.js";
import { intentOf, willRetry } from "./sending.js";

const cards = new Map();

function fateOf(name, label) {
  // Translators: The label is like "Your answer". If a verb would have to agree, use a colon.
  if (intentOf(name)) return gettext("%(label)s may not have arrived.", { label });
  // Translators: The label is like "Your answer". If a verb would have to agree, use a colon.
  if (kept.get(name).savesItself) return gettext("%(label)s wasn't saved in time.", { label });
  // Translators: The label is like "Your answer". If a verb would have to agree, use a colon.
  return gettext("%(label)s wasn't sent.", { label });
}

function card(name) {
  const { label = gettext("What you were writing"), words } = kept.get(name);
  const note = element("div", fateOf(name, label), "notice warning");
  const row = element("div", "", "row");
  if (words) {
    note.append(
      Object.assign(element("textarea", words), { readOnly: true, dir: "auto", ariaLabel: label }),
    );
    row.append(button(gettext("Copy"), () => copy(words)));
  }
  const forget = () => {
    kept.forget(name);
    showUnsent();
  };
  row.append(button(words ? gettext("Discard") : gettext("Dismiss"), forget));
  note.append(row);
  return note;
}

export function showUnsent() {
  if (!$("[data-unsent]")) return;
  const isStranded = (name) =>
    kept.get(name)?.page === location.pathname && !formNamed(name) && !willRetry(name);
  for (const [name, note] of cards) {
    if (isStranded(name)) continue;
    note.remove();
    cards.delete(name);
  }
  for (const name of kept.names().filter((each) => isStranded(each) && !cards.has(each))) {
    if (!kept.get(name).words && !kept.get(name).savesItself) {
      kept.forget(name);
      continue;
    }
    const note = $("[data-unsent]").appendChild(card(name));
    cards.set(name, note);
    if (note.getBoundingClientRect().top < 0)
      toast(
        gettext("%(problem)s See the top of the page.", { problem: note.firstChild.textContent }),
      );
  }
}
