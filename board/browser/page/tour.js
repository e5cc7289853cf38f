// @ts-check
// A tour's step: its words at the top of the control column, and the arrows at the bottom.

import {button, fill, fillIn, h, icon, iconButton, setText} from "../dom.js";

/** @import {Lab} from "../lab.js" */

// The steps are the project's own words: no user's text is ever in them.
/** @type {(selector: string, html: string) => HTMLElement} */
const written = (selector, html) => Object.assign(h(selector), {innerHTML: html});

export class TourCard {
  #lab;
  #words = h("div.step", {"aria-live": "polite"});
  #label = h("span");
  #dots = h("span.dots", {role: "img"});
  #back;
  #skip;
  #next;
  element;
  arrows;

  /**
   * @param {Lab} lab
   * @param {HTMLElement} task the card of the question, which is the last step's words
   */
  constructor(lab, task) {
    this.#lab = lab;
    this.element = h("div.tour", {}, this.#words, task);
    this.#words.onclick = (/** @type {Event} */ {target}) => {
      const panel = /** @type {Element} */ (target).closest("[data-panel]");
      if (panel) lab.stage.lead(panel.getAttribute("data-panel"));
    };
    this.#back = iconButton("previous", "", () => lab.turn(-1));
    this.#next = button([this.#label, icon("next")], () => lab.turn(1), "action", {"data-turn": "next"});
    this.#skip = button("", () => lab.visit.turnTo(0), "tool", {"data-turn": "skip"});
    this.#back.dataset.turn = "previous";
    this.arrows = h("div.arrows", {hidden: true}, this.#back, this.#dots, this.#skip, this.#next);
  }

  draw() {
    const {visit, words, symbols} = this.#lab;
    const {step, steps, state} = visit;
    const number = state.settings.tour;
    this.arrows.hidden = !step;
    for (const [name, value] of Object.entries({tour: number, steps: steps.length})) {
      if (step) this.element.dataset[name] = value;
      else delete this.element.dataset[name];
    }
    const task = step?.say && h("div.doing", {}, written("p.do", step.do), written("p.then", step.then));
    symbols.tie(fill(this.#words, step?.say && written("p.say", step.say), task));
    this.showDone(false);
    if (!step) return;
    this.#dots.ariaLabel = fillIn(words.stepOf, {number, count: steps.length});
    fill(this.#dots, steps.map((_, i) => h(i < number ? "i.reached" : "i")));
    this.#back.title = this.#back.ariaLabel = words.previousStep;
    this.#back.disabled = number === 1 && !state.place;
    setText(this.#skip, words.wholeBoard);
    this.#skip.hidden = !step.say && !state.place;
    setText(this.#label, step.say || state.place ? words.nextStep : words.explore);
  }

  /** @param {boolean} done */
  showDone(done) {
    this.#lab.root.classList.toggle("done", done);
  }
}
