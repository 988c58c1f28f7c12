// The scoreboard in a morning's moment. Its rows would be most of every page's fetch at dawn, and
// the morning's post has them already. See variants/superposition/board.html.
import { $ } from "./page.js";

export function withRowsFromThePost(moment) {
  const body = $("[data-rows-of]", moment);
  if (!body) return moment;
  const ownRows = JSON.parse(body.dataset.ownRows);
  const mark = $("td", body).innerHTML;
  const rows = document.querySelectorAll(`#posts #post-${body.dataset.rowsOf} .odds tbody tr`);
  body.replaceChildren(...[...rows].map((row) => row.cloneNode(true)));
  for (const [place, row] of [...body.rows].entries()) {
    const cell = Object.assign(row.insertCell(0), { className: "mark" });
    if (!ownRows.includes(place)) continue;
    row.className = "matches";
    cell.innerHTML = mark;
  }
  return moment;
}
