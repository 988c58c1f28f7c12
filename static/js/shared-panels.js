// Fitting what was drawn once for everyone to this page. See delivery/shared_panels.py.
import { $ } from "./page.js";

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html });
}

/** Keeps the tags and buttons that are for someone with these marks. */
export function fitted(html, marks) {
  if (!html.includes("data-only")) return html;
  const draft = parse(html);
  const isMine = (mark) => marks.includes(mark);
  for (const node of draft.content.querySelectorAll("[data-only]")) {
    if (!isMine(node.dataset.only) || node.dataset.unless?.split(" ").some(isMine)) node.remove();
  }
  for (const node of draft.content.querySelectorAll("[data-by]"))
    node.classList.toggle("is-own", isMine(node.dataset.by));
  return draft.innerHTML;
}

/** A page's own ballot comes without the board, and says which of its faces may be picked. */
export function joined({ board, leader, ...panels }) {
  if (!panels.ballot) return panels;
  const ballot = parse(panels.ballot);
  const faces = $("[data-panel=board]", ballot.content);
  if (faces) {
    $("[data-panel=leader]", ballot.content).innerHTML = leader;
    faces.innerHTML = board;
    const open = JSON.parse(faces.dataset.open).map(String);
    for (const radio of faces.querySelectorAll("input"))
      radio.disabled = !open.includes(radio.value);
  }
  return { ...panels, ballot: ballot.innerHTML };
}
