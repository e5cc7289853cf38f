// What this learner has solved. It never leaves the browser.

import {button, fill, fillIn, setText, stored} from "./dom.js";

const store = stored("progress", {format: 1, solved: []});

export const solved = () => new Set(store.get().solved);

export function record(task) {
  store.set({...store.get(), solved: [...solved().add(task)]});
}

/** Fills the home page's placeholders, which Streamlit draws. */
export function showProgress({pages, words}) {
  const done = solved();
  for (const node of document.querySelectorAll("[data-progress]")) {
    const tasks = pages.filter(({path}) => [path, "*"].includes(node.dataset.progress)).flatMap((page) => page.tasks);
    const count = tasks.filter((task) => done.has(task)).length;
    setText(node, tasks.length ? fillIn(words.solved, {count, all: tasks.length}) : "");
    node.style.setProperty("--done", count / (tasks.length || 1));
  }
  for (const node of document.querySelectorAll("[data-forget]:not(:has(button))")) {
    const forget = () => {
      if (confirm(node.dataset.forget)) store.set({...store.get(), solved: []});
      showProgress({pages, words});
    };
    fill(node, button(node.textContent, forget));
  }
}
