// Quoting a post, from the table or from any page of the thread.
import { leaveForComposer } from "./forms/kept.js";
import { $, ask, element, emit, main, on, toast } from "./page.js";
import { gettext } from "./words.js";

async function quote(button) {
  const answer = await ask(
    `${main.dataset.game}posts/${button.closest(".post").dataset.number}/quote`,
  );
  if (answer.problem) return toast(answer.problem);
  if ($("#draft")) emit("quoted", answer.text);
  else if (!leaveForComposer(answer.text))
    return toast(gettext("This browser keeps nothing between pages. Quote from the table."));

  const composer = `${main.dataset.game}#composer`;
  if (button.dataset.quote === "later") {
    button.textContent = gettext("✓ Added");
    toast(
      gettext("Added to your draft."),
      " ",
      Object.assign(element("a", gettext("Go to it")), { href: composer }),
    );
  } else if ($("#draft")) {
    $("#draft").focus();
  } else {
    location.assign(composer);
  }
}

export function startQuotes() {
  on("click", "[data-quote]", quote);
}
