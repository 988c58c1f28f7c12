// Grids of choices. A cell is a menu for the keyboard, and a tap on it opens a sheet of faces.

import { GAP } from "./forms/asking.js";
import { completeMenu } from "./forms/menus.js";
import { $, button, element, listen, main, naming, on } from "./page.js";
import { gettext, ngettext, withNames } from "./words.js";

const sheet = main.appendChild(element("dialog", "", "face-sheet"));
const menus = () => [...document.querySelectorAll(".cell select")];

function faceOf(value) {
  const face = value && $(`[data-faces] [data-seat="${value}"] .face`);
  return face ? face.cloneNode() : element("span", "", "face nobody");
}

function verdictOn(most, majority) {
  if (!most)
    return ngettext(
      "It takes %(count)s vote to pass.",
      "It takes %(count)s votes to pass.",
      majority,
    );
  // Translators: The number counts votes.
  if (most >= majority) return gettext("The vote passes: %(player)s, with %(most)s.", { most });
  // Translators: Both numbers count votes.
  return gettext("Nothing passes: %(player)s has %(most)s of the %(majority)s needed.", {
    most,
    majority,
  });
}

function showTally() {
  const line = $("[data-majority]");
  if (!line) return;
  const majority = Number(line.dataset.majority);
  const votes = new Map();
  for (const menu of menus().filter((each) => each.value)) {
    const name = menu.selectedOptions[0].text;
    votes.set(name, (votes.get(name) ?? 0) + 1);
  }
  const [leader, most] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
  line.replaceChildren(...withNames(verdictOn(most, majority), { player: leader }));
  const end = $("[data-confirm-with-tally]");
  if (end) end.dataset.confirm = end.dataset.confirmWithTally.replace(GAP, () => line.textContent);
}

function showChoices() {
  for (const menu of menus()) {
    const cell = menu.closest(".cell");
    if (menu === document.activeElement) completeMenu(menu);
    cell.classList.toggle("answered", menu.value !== "");
    $(".face", cell).replaceWith(faceOf(menu.value));
  }
  showTally();
}

/** The grid may have been redrawn since the sheet opened, so the menu is found again. */
function choose(formId, name, value) {
  const menu = document.getElementById(formId)?.elements[name];
  if (!menu) return sheet.close();
  completeMenu(menu);
  menu.value = value;
  for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));
  const next = menus()[menus().indexOf(menu) + 1];
  const isSameRow = next?.closest("li") === menu.closest("li");
  if (isSameRow && next.value === "") return openSheet(next);
  sheet.close();
}

function openSheet(menu) {
  completeMenu(menu);
  const formId = menu.form.id;
  const picks = element("div", "", menu.options.length > 18 ? "picks many" : "picks");
  const options = [...menu.options];
  for (const option of [...options.slice(1), options[0]]) {
    const pick = button("", () => choose(formId, menu.name, option.value));
    pick.className = "pick";
    pick.setAttribute("aria-pressed", option.selected);
    pick.translate = option.translate;
    pick.append(faceOf(option.value), element("span", option.text, "name"));
    picks.append(pick);
  }
  const head = element("div", "", "row spread");
  const asks = menu.closest(".cell").dataset.asks;
  head.append(
    naming("h2", asks),
    button(gettext("Close"), () => sheet.close()),
  );
  sheet.setAttribute("aria-label", asks);
  sheet.replaceChildren(head, picks);
  if (!sheet.open) sheet.showModal();
}

main.classList.add("has-face-sheet");
on("click", "label.cell", (cell, event) => {
  if (event.target.matches("select")) return; // by keyboard, or with a screen reader
  event.preventDefault();
  openSheet($("select", cell));
});
on("focusin", ".cell select", completeMenu);
on("change", ".cell select", showChoices);
listen("game-changed", showChoices);
addEventListener("load", showChoices);
showChoices();
