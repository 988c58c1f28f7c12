// A page of the thread. Its posts follow the mod's changes, and the last page takes new ones.
import { $, listen } from "./page.js";

const list = $("#posts");

listen("posts-arrived", (posts) => {
  for (const { number, html } of posts) {
    const post = document.createRange().createContextualFragment(html).firstElementChild;
    const newest = Number($(".post:last-of-type", list)?.dataset.number ?? 0);
    const old = $(`#post-${number}`, list);
    if (old) {
      old.replaceWith(post);
    } else if ("isLastPage" in list.dataset && number > newest) {
      $("#no-posts")?.remove();
      list.append(post);
    }
  }
});
