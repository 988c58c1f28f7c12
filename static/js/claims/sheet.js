// The sheet on which one square of the board is filled in.
import { $, element, on } from "../page.js";
import { markingNames } from "../words.js";

let board;
let enter;
let lastSource;
let square; // its `data-…`, as the square itself may be redrawn meanwhile

const sheet = () => $(".entry-sheet", board);
const boxes = () => [...sheet().querySelectorAll("[name=target]")];
const picked = () => boxes().filter((box) => box.checked);
const squareNamed = (name) => $(`[data-square="${name}"]`, board);

function showButtons() {
  for (const button of sheet().querySelectorAll("[name=result]")) {
    button.disabled = picked().length === 0;
    button.setAttribute("aria-pressed", button.value === square.result);
  }
}

export function openSheet(button) {
  square = { ...button.dataset };
  const offered = square.options.split(",");
  const chosen = square.targets.split(",");
  for (const box of boxes()) {
    box.disabled = !offered.includes(box.value);
    box.checked = chosen.includes(box.value);
  }
  $("h2", sheet()).replaceChildren(...markingNames(square.asks));
  $("[data-given]", sheet()).textContent = $("[data-given]", button)?.textContent ?? "";
  for (const part of sheet().querySelectorAll("[data-if]"))
    part.hidden = !(part.dataset.if in square);
  const source = $(`[name=source][value="${square.source ?? lastSource}"]`, sheet());
  if (source) source.checked = true;
  showButtons();
  if (sheet().matches(":modal")) return;
  sheet().close(); // a private turn that was covered leaves it open, and out of sight
  sheet().showModal();
}

/** At once, as the server's drawing comes with the answers. */
function showInSquare(picks, source) {
  const button = squareNamed(square.square);
  const face = picks.length ? $(".face", picks[0]).cloneNode() : element("span", "", "face nobody");
  button.className = `square from-${source}`;
  button.replaceChildren(face, element("span", "…", "name"));
  button.dataset.targets = picks.map((pick) => $("input", pick).value).join(",");
  delete button.dataset.entered; // until the server has said what lies under it
  button.dataset.source = source;
}

/** People tell a whole night at once, so its next blank opens by itself. */
function goOn() {
  const next = squareNamed(square.square).closest("td").nextElementSibling;
  const blank = next && $(".square.blank", next);
  const night = square.square.replace(/\w+$/, "");
  if (blank?.dataset.square.startsWith(night) && !square.targets) openSheet(blank);
  else sheet().close();
}

function save(chosen, result = "") {
  const source = $("[name=source]:checked", sheet()).value;
  lastSource = source;
  const targets = chosen.map((box) => box.value).join(",");
  enter(`${square.square}:${targets}:${result}:${source}`);
  showInSquare(
    chosen.map((box) => box.closest(".pick")),
    source,
  );
  goOn();
}

function pick(box) {
  const size = Number(square.size);
  if (size === 1 || picked().length > size)
    for (const other of boxes()) other.checked = other === box;
  if ("hasResult" in square) showButtons();
  else if (picked().length === size) save(picked());
}

function press({ name, value }) {
  if (name === "result") save(picked(), value);
  if (name === "nobody") save([]);
  if (name === "remove") {
    enter(square.entered);
    sheet().close();
  }
}

export function startSheet(ofBoard, onEntry) {
  board = ofBoard;
  enter = onEntry;
  on("change", ".entry-sheet [name=target]", pick);
  on("submit", ".entry-sheet form", (_, event) => {
    event.preventDefault();
    press(event.submitter);
  });
  on("click", ".entry-sheet", (dialog, { target }) => target === dialog && dialog.close());
}
