// The form for a new game: suggested numbers, and the estimate of its balance.
import { $, debounced } from "./page.js";

export function startCreateForm() {
  const form = $("#create");
  const suggestions = JSON.parse($("#suggestions").textContent);
  const chosenByHand = new Set();
  let asked = 0;

  async function estimate() {
    const mine = ++asked;
    try {
      const response = await fetch(form.dataset.estimate, { method: "POST", body: new FormData(form) });
      const html = await response.text();
      if (mine !== asked || !response.ok) return;
      if ($("#estimate").innerHTML !== html) $("#estimate").innerHTML = html;
      if ($("[data-pending]")) estimateSoon();
    } catch {
      // The form works without it.
    }
  }
  const estimateSoon = debounced(estimate, 700);

  form.addEventListener("input", ({ target }) => {
    chosenByHand.add(target.name);
    const suggested = target.name === "size" ? suggestions[target.value] : null;
    for (const [name, value] of Object.entries(suggested ?? {})) {
      if (!chosenByHand.has(name) && form.elements[name].type === "number") form.elements[name].value = value;
    }
    estimateSoon();
  });
  estimate();
}
