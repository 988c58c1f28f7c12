// Forms that the browser sends itself. Until a page comes in answer, sending one again carries the same `once`.

import { on, randomId, storage } from "../page.js";
import { formNamed, nameOf } from "./fields.js";
import { forgetAt, kept } from "./kept.js";

const thisTab = storage("sessionStorage");
const KEY = "form on its way";
const MEMORY = 10 * 60 * 1000; // as long as the server can give an answer again

const remember = (sent) => thisTab.set(KEY, sent ? JSON.stringify(sent) : "");

function unanswered() {
  const sent = JSON.parse(thisTab.get(KEY) || "null");
  return Date.now() - sent?.at < MEMORY ? sent : null;
}

/** The answer is the page that the form's page led to, and not one that Back led to from an error. */
function noteTheAnswer() {
  const sent = unanswered();
  if (!sent) return;
  const cameBack =
    sent.cameBack || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const cameFromTheForm = document.referrer && new URL(document.referrer).pathname === sent.page;
  if (cameBack || !cameFromTheForm) return remember({ ...sent, cameBack: false });
  remember(null);
  if (!formNamed(sent.name)) forgetAt(sent.page, sent.name);
}

export function startPlainForms() {
  noteTheAnswer();
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    if (unanswered()) remember({ ...unanswered(), cameBack: true });
    location.reload();
  });
  on("submit", "form", (form, event) => {
    if (event.defaultPrevented || !form.elements.once) return;
    const name = nameOf(form);
    const earlier = unanswered();
    const once = earlier?.name === name ? earlier.once : randomId();
    form.elements.once.value = once;
    remember({ name, once, page: location.pathname, at: Date.now() });
    if (kept.get(name)) kept.update(name, {}); // a borrowed draft is this tab's from now on
  });
  // A browser can't point at a field that is folded away, and would then do nothing at all.
  document.addEventListener(
    "invalid",
    ({ target }) => target.closest("details")?.setAttribute("open", ""),
    true,
  );
}
