// What this learner has solved. It never leaves the browser.

import {button, fill, fillIn, setText} from "../dom.js";
import {Stored} from "./stored.js";

const isSound = ({solved}) => solved.every((task) => typeof task === "string");
export const progress = new Stored("progress", {format: 1, solved: []}, isSound);

const solved = () => new Set(progress.get().solved);
export const isSolved = (task) => solved().has(task);

export function record(task) {
  progress.set({...progress.get(), solved: [...solved().add(task)]});
}

/** Fills the home page's placeholders. */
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
      if (confirm(node.dataset.forget)) progress.set({...progress.get(), solved: []});
      showProgress({pages, words});
    };
    fill(node, button(node.textContent, forget));
  }
}
