// Questions (predict, then see) and challenges, shown at the top of the control column.

import {button, fill, h, iconButton, same} from "./dom.js";
import {record, solved} from "./progress.js";
import {track} from "./sliders.js";

const EXPERIMENT_MS = 2200;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Tasks {
  constructor(lab) {
    this.lab = lab;
    this.element = h("section.task", {hidden: true, tabindex: -1});
  }

  get scene() {
    return this.lab.outline.scene;
  }

  isSolved(name) {
    return solved().has(`${this.lab.sceneKey}/${name}`);
  }

  solve(name) {
    record(`${this.lab.sceneKey}/${name}`);
    this.lab.shell.markSolved();
  }

  /** While a task is open, only the widgets that it needs are shown, and only a challenge's work. */
  shows(key) {
    return !this.open || this.open.keys.includes(key);
  }

  locks(key) {
    return !!this.open && !(this.open.free && this.shows(key));
  }

  begin(task, state) {
    this.close();
    this.lab.jump(state);
    this.open = task;
    this.draw();
    this.element.focus({preventScroll: true});
  }

  close() {
    cancelAnimationFrame(this.frame);
    this.open = undefined;
    this.draw();
  }

  ask(index = Math.max(0, this.scene.questions.findIndex(({id}) => !this.isSolved(id)))) {
    const {before, after} = this.scene.questions[index];
    this.begin({index, keys: Object.keys(after).filter((key) => !same(before[key], after[key]))}, before);
  }

  challenge() {
    const {start, free} = this.scene.challenge;
    this.begin({keys: free, free: true, start}, start);
  }

  /** Called once the picture matches the state. */
  check() {
    const {open, lab} = this;
    if (!open?.free || open.won || !lab.parts.met || lab.parts.status.problem) return;
    open.won = true;
    this.solve("challenge");
    this.draw();
  }

  answer(choice) {
    const {lab, open} = this;
    const {id, answers, before, after} = this.scene.questions[open.index];
    Object.assign(open, {choice, playing: true});
    if (answers[choice].right) this.solve(id);
    this.draw();
    const started = performance.now();
    const tick = (now) => {
      const share = reducedMotion.matches ? 1 : Math.max(0, now - started) / EXPERIMENT_MS;
      const at = (key) => (share < 1 ? between(lab.controls.specs[key], before[key], after[key], share) : after[key]);
      lab.set(Object.fromEntries(open.keys.map((key) => [key, at(key)])));
      if (share < 1) return void (this.frame = requestAnimationFrame(tick));
      open.playing = false;
      this.draw();
      this.element.focus({preventScroll: true});
    };
    this.frame = requestAnimationFrame(tick);
  }

  draw() {
    const {open, lab} = this;
    this.element.hidden = !open;
    lab.root.classList.toggle("tasking", !!open);
    lab.root.classList.toggle("asking", !!open && !open.free && open.choice === undefined);
    lab.controls.sync();
    lab.stage.refreshPointers();
    if (!open) return;
    const title = open.free ? lab.words.challenge : lab.words.predictFirst;
    const leave = iconButton("close", lab.words.backToControls, () => this.close());
    const body = open.free ? this.challengeBody() : this.questionBody();
    this.element.ariaLabel = title;
    fill(this.element, h("div.heading", {}, h("h2", {}, title), leave), body);
  }

  challengeBody() {
    const {words} = this.lab;
    const {prompt, hint, praise} = this.scene.challenge;
    return [
      h("p", {}, prompt),
      this.open.won
        ? h("p.feedback.right", {role: "alert"}, h("strong", {}, words.done), " ", praise)
        : h("details", {}, h("summary", {}, words.hint), h("p", {}, hint)),
    ];
  }

  questionBody() {
    const {words} = this.lab;
    const {index, choice, playing} = this.open;
    const {questions} = this.scene;
    const {prompt, answers} = questions[index];
    const asked = h("p", {}, prompt);
    if (choice === undefined) {
      const option = ({text}, i) => button(text, () => this.answer(i), "answer", {"data-answer": i});
      return [asked, answers.map(option)];
    }
    const {text, why, right} = answers[choice];
    const chosen = h("p.chosen", {}, text);
    if (playing) return [asked, chosen, h("p.note", {}, words.watch)];
    const correct = answers.find((answer) => answer.right);
    const opening = h("strong", {}, right ? words.right : words.wrong);
    return [
      asked,
      chosen,
      h(`p.feedback.${right ? "right" : "wrong"}`, {role: "alert"}, opening, " ", why),
      !right && h("p", {}, h("strong", {}, words.rightAnswer), " ", correct.text),
      h(
        "div.chips",
        {},
        index + 1 < questions.length && button(words.nextQuestion, () => this.ask(index + 1), "action"),
        button(words.again, () => this.ask(index)),
        button(words.backToControls, () => this.close()),
      ),
    ];
  }
}

/** A control's value part of the way through an experiment. What cannot slide switches at once. */
function between(spec, from, to, share) {
  if (from == null || to == null) return to;
  if (spec.kind === "Points" && from.length === to.length) {
    const slide = (a, b) => Number((a + (b - a) * share).toPrecision(4));
    return to.map(([x, y, k], i) => [slide(from[i][0], x), slide(from[i][1], y), k]);
  }
  if (spec.kind !== "Slider") return to;
  const {place, value} = track(spec);
  return value(place(from) + (place(to) - place(from)) * share);
}
