// A mod's controls on each post. Posts are drawn once for every reader, so they are added here.
import { restoreDrafts } from "./forms/drafts.js";
import { answerWatchers } from "./forms/index.js";
import { showState } from "./forms/status.js";
import { $, ask, button, element, main, toast } from "./page.js";
import { gettext } from "./words.js";

const address = $("[data-post-controls]").dataset.postControls;
const dialog = element("dialog", "", "moderate");
let shown;

async function open(number) {
  shown = number;
  const answer = await ask(`${address}?post=${number}`);
  if (shown !== number) return;
  if (answer.problem) return toast(answer.problem);
  dialog.innerHTML = answer.html;
  restoreDrafts();
  dialog.querySelectorAll("form").forEach(showState);
  if (!dialog.open) dialog.showModal();
}

function addButtons() {
  for (const tools of document.querySelectorAll("#posts .post .tools")) {
    if ($(".moderates", tools)) continue;
    const { number } = tools.closest(".post").dataset;
    const moderate = button(gettext("Moderate"), () => open(number));
    moderate.className = "quiet moderates";
    moderate.setAttribute("aria-label", gettext("Moderate #%(number)s", { number }));
    tools.append(moderate);
  }
}

function start(list) {
  dialog.setAttribute("aria-labelledby", "moderate-title");
  main.append(dialog);
  addButtons();
  new MutationObserver(addButtons).observe(list, { childList: true });

  answerWatchers.push((name, answer, settled) => {
    if (![...dialog.querySelectorAll("form")].some((form) => form.id === name)) return;
    // After a refusal the controls are drawn afresh, so that sending again can succeed.
    if (answer.problem) return open(shown);
    if (!$("#live")) settled.then(() => location.reload());
  });
}

if ($("#posts")) start($("#posts"));
