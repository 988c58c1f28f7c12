// Telling the server how far someone has read, and which moments they have seen.
//
// Seldom, or every post and every dawn would bring a request from every page. Until then the
// browser keeps the marks, and leaving the page saves them at once.
import { kept } from "./forms/kept.js";
import { $, ask, main } from "./page.js";

export const POST_MARK = "read mark";
export const MOMENT_MARK = "moment mark";
const SAVE_AFTER = 240000;
let timer = null;

async function save() {
  clearTimeout(timer);
  timer = null;
  const post = $("#posts[data-read]") && kept.get(POST_MARK)?.post;
  // For someone with no seat, only the browser keeps the moments.
  const moment = $("[data-moments=seated]") && kept.get(MOMENT_MARK)?.moment;
  if (!post && !moment) return;
  const body = new URLSearchParams({ csrfmiddlewaretoken: $("[name=csrfmiddlewaretoken]").value });
  if (post) body.set("post", post);
  if (moment) body.set("moment", moment);
  const answer = await ask(`${main.dataset.game}mark-read`, body, { outliveThePage: true });
  if (answer.unanswered) return saveSoon();
  if (post && kept.get(POST_MARK)?.post === post) kept.forget(POST_MARK);
  if (moment && !answer.problem && kept.get(MOMENT_MARK)?.moment === moment)
    kept.forget(MOMENT_MARK);
}

/** Pages that saw the same thing at the same time save it at different times. */
export function saveSoon() {
  timer ??= setTimeout(save, SAVE_AFTER * (1 + Math.random() / 2));
}

export function startMarks() {
  save();
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
