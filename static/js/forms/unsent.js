// Giving back what was in a form that has gone, such as a death scene after twilight.

import { $, button, copy, element, toast } from "../page.js";
import { formNamed } from "./fields.js";
import { kept } from "./kept.js";
import { intentOf, willRetry } from "./sending.js";

const cards = new Map();

function card(name) {
  const { label = "What you were writing", words, savesItself } = kept.get(name);
  const fate = intentOf(name)
    ? "may not have arrived"
    : savesItself
      ? "wasn't saved in time"
      : "wasn't sent";
  const note = element("div", `${label} ${fate}.`, "notice warning");
  const row = element("div", "", "row");
  if (words) {
    note.append(
      Object.assign(element("textarea", words), { readOnly: true, dir: "auto", ariaLabel: label }),
    );
    row.append(button("Copy", () => copy(words)));
  }
  const forget = () => {
    kept.forget(name);
    showUnsent();
  };
  row.append(button(words ? "Discard" : "Dismiss", forget));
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
      toast(`${note.firstChild.textContent} See the top of the page.`);
  }
}
