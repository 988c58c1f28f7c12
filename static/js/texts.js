// Turning a frame's or an answer's short forms back into HTML. See delivery/texts.py.
import { $ } from "./page.js";

const ADLER_BASE = 65521;
const drawn = {}; // each panel as the server last drew it, before this page made it its own

export class OutOfStep extends Error {}

function checksum(text) {
  let low = 1;
  let high = 0;
  for (const byte of new TextEncoder().encode(text)) {
    low = (low + byte) % ADLER_BASE;
    high = (high + low) % ADLER_BASE;
  }
  return high * 65536 + low;
}

function patched(old, patch) {
  const letters = [...(old ?? "")]; // counted as the server counts them
  let at = 0;
  const pieces = patch.pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    const [skip, length] = piece;
    at += skip + length;
    return letters.slice(at - length, at).join("");
  });
  const text = pieces.join("");
  if (checksum(text) !== patch.checksum) throw new OutOfStep();
  return text;
}

export function filled({ templates, texts } = { texts: {} }) {
  const html = (part) =>
    typeof part === "string"
      ? part
      : String.raw({ raw: templates[part[0]] }, ...part[1].split("<"));
  return Object.fromEntries(
    Object.entries(texts).map(([name, parts]) => [name, parts.map(html).join("")]),
  );
}

/** Later patches are made against these. */
export function remembered(panels) {
  Object.assign(drawn, panels);
  return panels;
}

/** Throws `OutOfStep` if this page lacks something that the frame builds on. */
export function whole(frame) {
  const { tally: tallyPatch, ...patches } = frame.patches ?? {};
  const panels = { ...frame.panels };
  for (const [name, patch] of Object.entries(patches)) {
    if (name in drawn || $(`[data-panel=${name}]`)) panels[name] = patched(drawn[name], patch);
  }
  const posts = frame.posts.map(({ number, html, rows, from_count: patch }) => ({
    number,
    html: patch ? patched(panels.count ?? drawn.count, patch) : (html ?? filled(rows).html),
  }));
  let { tally } = frame;
  const shownTally = $("[data-tally]")?.dataset.tally;
  if (tallyPatch && shownTally)
    tally = JSON.parse(patched(JSON.stringify(JSON.parse(shownTally)), tallyPatch));
  return { ...frame, panels: remembered(panels), posts, tally };
}
