// The list of posts: adding to it, noting what has been read, quoting and reporting.
import { addToDraft } from "./composer.js";
import { $, ask, debounced, element, main, on, speak, toast } from "./page.js";

const list = $("#posts");
let watcher;
let following = true;

const newestIsInView = () => (list.lastElementChild?.offsetTop ?? 0) < list.scrollTop + list.clientHeight;

/** To the end, or to the top of a last post that is taller than the box. */
function showNewest() {
  following = true;
  list.scrollTop = Math.min(list.scrollHeight, (list.lastElementChild?.offsetTop ?? 0) - 4);
  $("#to-newest").hidden = true;
}

export function showPosts(posts) {
  if (!list || !posts.length) return;
  for (const { number, html } of posts) {
    const post = document.createRange().createContextualFragment(html).firstElementChild;
    const old = $(`#post-${number}`, list);
    if (old) {
      old.replaceWith(post);
    } else if (number > (list.lastElementChild?.dataset.number ?? 0)) {
      list.append(post);
      speak(`${$(".writer", post).textContent}: ${$(".words", post).textContent}`);
    }
    watcher?.observe(post);
  }
  if (following) showNewest();
  else $("#to-newest").hidden = false;
}

function noteWhatIsRead() {
  let read = Number(list.dataset.read);
  const token = $("[name=csrfmiddlewaretoken]")?.value;
  // With unread posts before these, "first unread" must keep pointing at those.
  if (!token || Number(list.firstElementChild?.dataset.number ?? 1) > read + 1) return;
  const save = debounced(() => {
    ask(`${main.dataset.game}mark-read`, new URLSearchParams({ csrfmiddlewaretoken: token, post: read }));
  }, 1500);
  watcher = new IntersectionObserver((entries) => {
    const seen = entries.filter((entry) => entry.isIntersecting).map((entry) => Number(entry.target.dataset.number));
    if (document.hidden || Math.max(...seen) <= read) return;
    read = Math.max(...seen);
    save();
  });
  for (const post of list.children) watcher.observe(post);
}

async function quote(button) {
  const answer = await ask(`${main.dataset.game}posts/${button.closest(".post").dataset.number}/quote`);
  if (answer.problem) return toast(answer.problem);
  addToDraft(answer.text);
  const composer = `${main.dataset.game}#composer`;
  if (button.dataset.quote === "later") {
    button.textContent = "✓ Added";
    toast("Added to your draft. ", Object.assign(element("a", "Go to it"), { href: composer }));
  } else if ($("#draft")) {
    $("#draft").focus();
  } else {
    location.assign(composer);
  }
}

export function startThread() {
  on("click", "[data-quote]", quote);
  on("click", "[data-report]", (button) => {
    $("#report [name=post]").value = button.closest(".post").dataset.number;
    $("#report").showModal();
  });
  if ($("#to-newest")) {
    const unread = Number(list.dataset.read) > 0 && $(`#post-${Number(list.dataset.read) + 1}`, list);
    if (unread) list.scrollTop = unread.offsetTop - 4;
    following = !unread || newestIsInView();
    $("#to-newest").onclick = showNewest;
    list.addEventListener("scroll", () => {
      following = newestIsInView();
      if (following) $("#to-newest").hidden = true;
    });
    // A phone's keyboard, or turning it, changes the size of the box.
    new ResizeObserver(() => following && showNewest()).observe(list);
  }
  if ("read" in list.dataset) noteWhatIsRead();
}
