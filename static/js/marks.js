// Telling the server how far someone has read, and which moments they have seen.
//
// Seldom, or every post and every dawn would bring a request from every page. Until then the
// browser keeps the marks, and leaving the page saves them at once.
import { kept } from "./forms/kept.js";
import { sendMarks } from "./live.js";
import { $, ask, listen, main } from "./page.js";

export const POST_MARK = "read mark";
export const MOMENT_MARK = "moment mark";
const SAVE_AFTER = 240000;
let timer = null;

function unsaved() {
  const post = $("#posts[data-read]") && kept.get(POST_MARK)?.post;
  // For someone with no seat, only the browser keeps the moments.
  const moment = $("[data-moments=seated]") && kept.get(MOMENT_MARK)?.moment;
  return { ...(post && { post }), ...(moment && { moment }) };
}

function forget({ post, moment }) {
  if (post && kept.get(POST_MARK)?.post === post) kept.forget(POST_MARK);
  if (moment && kept.get(MOMENT_MARK)?.moment === moment) kept.forget(MOMENT_MARK);
}

async function save({ bySocket = false } = {}) {
  clearTimeout(timer);
  timer = null;
  const marks = unsaved();
  if (!marks.post && !marks.moment) return;
  if (bySocket && sendMarks(marks)) return saveSoon(); // in case no answer comes
  const token = { csrfmiddlewaretoken: $("[name=csrfmiddlewaretoken]").value };
  const body = new URLSearchParams({ ...token, ...marks });
  const answer = await ask(`${main.dataset.game}mark-read`, body, { outliveThePage: true });
  if (answer.unanswered) return saveSoon();
  forget(answer.problem ? { post: marks.post } : marks);
}

/** Pages that saw the same thing at the same time save it at different times. */
export function saveSoon() {
  const bySocket = Boolean($("[data-moments]")); // the graveyard's marks aren't the game's
  timer ??= setTimeout(() => save({ bySocket }), SAVE_AFTER * (1 + Math.random() / 2));
}

export function startMarks() {
  save();
  listen("marks-saved", forget);
  addEventListener("pagehide", () => save());
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
