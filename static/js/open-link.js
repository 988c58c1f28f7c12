// A link's key comes after its `#`, which browsers never send. This hands it over in a form.
import { $, ask } from "./page.js";

const form = $("#open-link");
const problem = $("[role=alert]", form);

async function open() {
  if (!location.hash.startsWith("#/")) return;
  const body = new URLSearchParams(new FormData(form));
  body.set("link", location.hash);
  form.hidden = true;
  const answer = await ask(form.action, body);
  if (answer.problem) {
    form.hidden = false;
    form.elements.link.value = location.href;
    problem.hidden = false;
    problem.textContent = answer.problem;
  } else if (new URL(answer.go, location.href).pathname === location.pathname) {
    location.reload();
  } else {
    location.replace(answer.go); // so that Back doesn't come here and go forward again
  }
}

addEventListener("hashchange", open);
open();
