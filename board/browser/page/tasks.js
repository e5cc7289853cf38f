// @ts-check
// The open question (predict, then see) or challenge, shown at the top of the control column.

import {button, fill, h, iconButton} from "../dom.js";

/** @import {Task, Visit} from "../state/visit.js" */

const EXPERIMENT_MS = 2200;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class TaskCard {
  element = h("section.task", {hidden: true, tabindex: -1});
  #visit;
  #frame = 0;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  get #words() {
    return this.#visit.state.outline.words;
  }

  draw() {
    const {task} = this.#visit.state;
    cancelAnimationFrame(this.#frame);
    this.element.hidden = !task;
    if (!task) return void fill(this.element);
    const words = this.#words;
    const title = (this.element.ariaLabel = task.question === undefined ? words.challenge : words.predictFirst);
    const leave = !this.#visit.step && iconButton("close", words.backToControls, () => this.#visit.closeTask());
    const body = task.question === undefined ? this.#challenge(task) : this.#question(task, task.question);
    fill(this.element, h("div.heading", {}, h("h2", {}, title), leave), body);
    // A challenge is won with a hand still on its slider.
    if (task.phase !== "won") this.element.focus({preventScroll: true});
    if (task.phase === "playing") this.#play(performance.now());
  }

  /** @param {number} started */
  #play(started) {
    this.#frame = requestAnimationFrame((now) => {
      this.#play(started);
      this.#visit.experiment(reducedMotion.matches ? 1 : Math.max(0, now - started) / EXPERIMENT_MS);
    });
  }

  /** @param {Task} task */
  #challenge({phase}) {
    const words = this.#words;
    const {prompt, hint, praise} = /** @type {Challenge} */ (this.#visit.scene.challenge);
    return [
      h("p", {}, prompt),
      phase === "won"
        ? h("p.feedback.right", {role: "alert"}, h("strong", {}, words.done), " ", praise)
        : h("details", {}, h("summary", {}, words.hint), h("p", {}, hint)),
    ];
  }

  /** @type {(task: Task, index: number) => unknown[]} */
  #question({phase, choice}, index) {
    const [visit, words] = [this.#visit, this.#words];
    const {questions} = visit.scene;
    const {prompt, answers} = questions[index];
    const asked = h("p", {}, prompt);
    if (choice === undefined) {
      return [asked, answers.map(({text}, i) => button(text, () => visit.answer(i), "answer", {"data-answer": i}))];
    }
    const {text, why, right} = answers[choice];
    const chosen = h("p.chosen", {}, text);
    if (phase === "playing") return [asked, chosen, h("p.note", {}, words.watch)];
    return [
      asked,
      chosen,
      h(`p.feedback.${right ? "right" : "wrong"}`, {role: "alert"}, h("strong", {}, right ? words.right : words.wrong), " ", why),
      !right && h("p", {}, h("strong", {}, words.rightAnswer), " ", answers.find((answer) => answer.right)?.text),
      h(
        "div.chips",
        {},
        !visit.step && index + 1 < questions.length && button(words.nextQuestion, () => visit.ask(index + 1), "action"),
        button(words.again, () => visit.ask(index)),
        !visit.step && button(words.backToControls, () => visit.closeTask()),
      ),
    ];
  }
}
