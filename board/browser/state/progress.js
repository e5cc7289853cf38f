// What this learner has solved. It never leaves the browser.

import {button, fill, fillIn, setText} from "../dom.js";
import {Stored} from "./stored.js";

const isSound = ({solved}) => solved.every((task) => typeof task === "string");
export const progress = new Stored("progress", {format: 1, solved: []}, isSound);

/** The link of the step at which the learner last stood. */
export const bookmark = new Stored("bookmark", "", (link) => /^[\w-]*(\?[\w=&-]*)?$/.test(link));

const solved = () => new Set(progress.get().solved);
export const isSolved = (task) => solved().has(task);

export function record(task) {
  progress.set({...progress.get(), solved: [...solved().add(task)]});
}

/** Fills the home page's placeholders. */
export function showProgress({pages, words}, onForgotten) {
  const done = solved();
  for (const node of document.querySelectorAll("[data-progress]")) {
    const tasks = pages.filter(({path}) => [path, "*"].includes(node.dataset.progress)).flatMap((page) => page.tasks);
    const count = tasks.filter((task) => done.has(task)).length;
    setText(node, tasks.length ? fillIn(words.solved, {count, all: tasks.length}) : "");
    node.style.setProperty("--done", count / (tasks.length || 1));
  }
  const start = document.querySelector(".home .start");
  if (start && bookmark.get()) {
    setText(start, words.resume);
    start.href = `./${(start.dataset.link = bookmark.get())}`;
  }
  for (const node of document.querySelectorAll("[data-forget]")) {
    const forget = () => {
      if (!confirm(node.dataset.forget)) return;
      progress.set({...progress.get(), solved: []});
      bookmark.overwrite("");
      onForgotten();
    };
    fill(node, (done.size || bookmark.get()) && button(node.textContent, forget) || null);
  }
}
