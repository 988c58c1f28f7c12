// Sending a form without leaving the page. What was typed stays until the server has taken it.
import { catchUp, reach } from "./live.js";
import { $, ask, debounced, element, on, toast } from "./page.js";

let queue = Promise.resolve();

function answers(form) {
  const hidden = new Set([...form.querySelectorAll("[type=hidden]")].map((input) => input.name));
  return JSON.stringify([...new FormData(form)].filter(([name]) => !hidden.has(name)));
}

async function send(form, url, body, sent) {
  const answer = await ask(url, body);
  if (answer.go) return location.assign(answer.go);
  form.removeAttribute("aria-busy");
  $(".problem", form)?.remove();
  if (answer.problem) {
    form.dataset.dirty = "refused";
  } else if (answers(form) === sent) {
    delete form.dataset.dirty;
    if (!("autosave" in form.dataset)) form.reset();
    form.closest("dialog")?.close();
    if (form.dataset.thanks) toast(form.dataset.thanks);
  }
  if (answer.cursors && "pushed" in form.dataset) return reach(answer.cursors);
  await catchUp();
  if (!answer.problem) return;
  if (!form.isConnected) return toast(answer.problem);
  const problem = element("p", answer.problem, "notice problem");
  problem.role = "alert";
  form.append(problem);
}

/** In order, so that a save can't overtake the lock-in that follows it. */
function submit(form, button) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const sent = answers(form);
  queue = queue.then(() => send(form, url, body, sent));
}

export function startForms() {
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  on("submit", "form", (form, event) => {
    const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
    if (question && !confirm(question)) return event.preventDefault();
    if (!("live" in form.dataset)) return;
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    submit(form, event.submitter);
  });
  const saveSoon = debounced((form) => form.dataset.dirty && submit(form), 1500);
  on("input", "form[data-live]", (form, event) => {
    form.dataset.dirty = "edited";
    if ("autosave" in form.dataset && event.target.matches("textarea")) saveSoon(form);
  });
  on("change", "form[data-autosave]", (form) => submit(form));
}
