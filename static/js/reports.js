// Reporting a post. One dialog serves every post, and keeps a draft for each.
import { restoreDrafts } from "./forms/drafts.js";
import { showState } from "./forms/status.js";
import { $, on } from "./page.js";
import { gettext } from "./words.js";

export function startReports() {
  on("click", "[data-report]", (button) => {
    const form = $("#report form");
    const { number } = button.closest(".post").dataset;
    form.reset();
    form.id = `report-${number}`;
    form.elements.post.value = number;
    form.dataset.keptAs = gettext("Your report on #%(number)s", { number });
    delete form.dataset.dirty;
    restoreDrafts();
    showState(form);
    $("#report").showModal();
  });
}
