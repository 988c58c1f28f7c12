// A tap on a whole percentage, or on the switch, shows every figure's tenths. odds.css draws them.
import { on } from "./page.js";

export function startTenths() {
  on("click", ".percent, [data-tenths-switch]", (tapped) => {
    if (tapped.closest("label")) return; // that tap chooses a player
    document.documentElement.toggleAttribute("data-tenths");
    dispatchEvent(new Event("resize")); // so that a shared screen fits the longer figures
  });
}
