// How a form's content gets to the server, once, with nothing lost on the way.
//
//   as drawn --input--> draft --submit--> on its way --accepted--> as drawn
//                         ^                 |    ^
//                         '----refused------'    '--no answer: sent again, with the same `once`
//
// A form is known by its name (fields.js). Its draft (drafts.js) and the request that is on its way
// (sending.js) are one record in the browser's storage (kept.js), so both outlive a redraw and a reload.
// status.js says how it stands, and unsent.js gives back a draft whose form has gone.
//
// Three kinds of form are sent by script. Each has its own `edited` and `takeAnswer`, which this file calls:
//
//   live-forms.js   `data-live`: sent by its button
//   saving.js       `data-autosave` as well: sent as it changes
//   composer.js     the post box
//
// The browser sends any other (plain-forms.js). With `data-keep`, that has a draft too.
import { $, listen, on } from "../page.js";
import * as composer from "./composer.js";
import { dropDraft, KEEPS, noteInput, restoreDrafts, startDrafts } from "./drafts.js";
import { fieldsOf, formNamed } from "./fields.js";
import { startKeeping } from "./kept.js";
import * as liveForms from "./live-forms.js";
import { startPlainForms } from "./plain-forms.js";
import * as saving from "./saving.js";
import { reportTo, startRetrying } from "./sending.js";
import { showUnsent } from "./unsent.js";

/** Each is called with a form's name, the answer, and a promise that the page has taken it in. */
export const answerWatchers = [];

const isComposer = (name) => name === composer.NAME && Boolean($("#composer"));

function show() {
  liveForms.showAll();
  showUnsent();
}

function edited(form, { target }) {
  if (!fieldsOf(form).includes(target)) return;
  noteInput(form, target);
  if ("live" in form.dataset) liveForms.edited(form);
  if ("autosave" in form.dataset) saving.edited(form, target);
  if (form.id === composer.NAME) composer.edited();
}

function waiting(name) {
  show();
  if (isComposer(name)) composer.showWaiting();
}

function answered(name, intent, answer) {
  const sentByHand = isComposer(name) ? composer : liveForms;
  const kind = intent.isSave ? saving : sentByHand;
  const settled = Promise.resolve(kind.takeAnswer(name, intent, answer)).then(show);
  liveForms.showAll();
  for (const watcher of answerWatchers) watcher(name, answer, settled);
}

/** Another tab has sent the draft that this one had borrowed, or thrown it away. */
function withdrawn(name) {
  dropDraft(name);
  formNamed(name)?.reset();
  if (isComposer(name)) composer.checkSoon();
}

export function startForms() {
  startKeeping(withdrawn);
  reportTo({ waiting, answered });
  startDrafts();
  liveForms.start();
  startPlainForms();
  on("input", KEEPS, edited);
  listen("game-changed", () => {
    restoreDrafts();
    liveForms.dropOutdatedRefusals();
    showUnsent();
  });
}

/** Call it once the rest of the page has started. */
export function sendWhatWasLeft() {
  saving.start();
  startRetrying();
  show();
}
