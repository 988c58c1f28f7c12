// Pickers: finding a name among many faces, and trying a face on.
import { $, on } from "./page.js";
import { folded, isComposing } from "./words.js";

export function startPickers() {
  on("input", "[data-filter-faces]", (box) => {
    for (const pick of box.closest(".picker").querySelectorAll(".pick")) {
      const matches = folded($(".name", pick).textContent).includes(folded(box.value).trim());
      pick.hidden = !matches && !$(":checked", pick);
    }
  });
  // Each face takes the half that it lacks from the chooser around it.
  on("change", ".face-chooser", (chooser) => {
    const chosen = (name) => $(`[name=${name}]:checked`, chooser).value;
    chooser.className = `face-chooser look-${chosen("look")} hue-${chosen("colour")}`;
  });
  // Enter would send the form around the box.
  on(
    "keydown",
    "[data-filter-faces]",
    (_box, event) => event.key === "Enter" && !isComposing(event) && event.preventDefault(),
  );
}
