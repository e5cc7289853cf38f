// What surrounds the board: navigation, the scene's title, its tools and its "try this" buttons.

import {button, fill, h, icon, iconButton, setText} from "../dom.js";
import {listKeys} from "./keys.js";
import {switchTheme} from "../charts/palette.js";
import {share} from "./share.js";

export class Shell {
  constructor(lab) {
    this.lab = lab;
    this.top = h("div.top");
    this.bar = h("div.bar");
    this.head = h("div.head");
    this.tries = h("div.tries");
  }

  /** During a tour it leads to `tour`. */
  link(address, text, current, tour) {
    const link = h("a", {"aria-current": current && "page"}, text);
    this.links.push((touring) => {
      link.dataset.link = touring ? tour : address;
      link.href = new URL(this.lab.carry(link.dataset.link), this.lab.base);
    });
    this.links.at(-1)(false);
    return link;
  }

  draw() {
    const {lab} = this;
    const {pages, page, scene, words, lang, languages} = lab.outline;
    this.links = [];
    document.title = lab.outline.title;
    document.documentElement.lang = lang === "zh" ? "zh-Hans" : lang;
    const [home, ...rest] = pages.map(({path, name, lesson, tour}) => {
      const link = this.link(path, path ? name : "Logit Lab", path === page.path, tour);
      link.className = path ? (lesson ? "lesson" : "reference") : "brand";
      return link;
    });
    const others = Object.entries(languages).filter(([code]) => code !== lang);
    const nav = h("nav", {"aria-label": words.course}, rest);
    fill(
      this.top,
      home,
      nav,
      others.map(([code, name]) =>
        button(name, () => lab.visit.speak(code), "tool.language", {lang: code, "data-language": code}),
      ),
      iconButton("theme", words.theme, switchTheme),
    );
    // Reading a position costs a layout, which only a bar too narrow for all its pages needs.
    if (innerWidth < 1200) nav.scrollLeft = (nav.querySelector("[aria-current]")?.offsetLeft ?? 0) - innerWidth / 2;
    if (scene) this.drawScene();
  }

  drawScene() {
    const {lab} = this;
    const {scene, tabs, words} = lab.outline;
    const tool = (name, text, onclick) => button([icon(name), h("span", {}, text)], onclick, "tool.for-board", {"data-tool": name});
    this.predict = scene.questions.length && button(words.predict, () => lab.askNext(), "chip.quiz.for-board", {"data-task": "question"});
    this.dare = scene.challenge && button(words.challenge, () => lab.visit.challenge(), "chip.quiz.for-board", {"data-task": "challenge"});
    const numbered = tabs.map(({id, name, link, optional}, i) =>
      this.link(link, [h("b", {}, i + 1), name, optional && h("small", {}, words.optional)], id === scene.id, `${link}&tour=1`),
    );
    const read = () => lab.prose.scrollIntoView();
    fill(
      this.bar,
      h("nav.tabs", {"aria-label": words.scenes}, tabs.length > 1 && numbered),
      h(
        "div.tools",
        {},
        scene.steps.length > 0 && button(words.tour, () => lab.visit.turnTo(1), "chip.quiz.for-board", {"data-turn": "start"}),
        this.predict || null,
        this.dare,
        tool("down", words.read, read),
        iconButton("reset", words.reset, () => lab.visit.reset()),
        iconButton("share", words.share, () => share(lab)),
        iconButton("lecture", words.lecture, () => lab.editLecture()),
        iconButton("present", words.present, () => lab.present(true)),
      ),
    );
    const strip = this.bar.firstChild;
    if (innerWidth < 1200) strip.scrollLeft = (strip.querySelector("[aria-current]")?.offsetLeft ?? 0) - innerWidth / 3;
    const presenting = h(
      "div.tools",
      {},
      iconButton("previous", words.keyPrevious, () => lab.turn(-1)),
      iconButton("next", words.keyNext, () => lab.turn(1)),
      iconButton("share", words.share, () => share(lab)),
      iconButton("keys", words.keys, () => listKeys(lab)),
      iconButton("close", words.keyLeave, () => lab.present(false)),
    );
    this.caption = h("p.caption");
    this.title = h("h1");
    const onward = scene.nextTour && button([words.nextScene, icon("next")], () => lab.open(lab.carry(scene.nextTour)), "chip.onward.for-board", {"data-turn": "scene"});
    fill(this.head, this.title, onward, presenting, h("p.lead", {}, scene.lead), this.caption);
    const tries = scene.tries.map(({label, state}) => button(label, () => lab.visit.jumpTo(state), "try", {"data-try": true}));
    fill(this.tries, tries.length > 0 && [h("h2", {}, words.tryThis), tries]);
    lab.root.style.setProperty("--veil", JSON.stringify(words.veiled));
    lab.root.style.setProperty("--starting", JSON.stringify(words.starting));
  }

  /** Shows what is solved, what a lock rules out, and the place in a lecture. */
  sync() {
    const {lab} = this;
    const {scene, state, canChallenge} = lab.visit;
    setText(this.title, state.settings.tour ? scene.hook : scene.title);
    for (const aim of this.links) aim(state.settings.tour);
    if (this.predict) this.predict.classList.toggle("solved", scene.questions.every(({id}) => lab.isSolved(id)));
    if (this.dare) {
      this.dare.classList.toggle("solved", lab.isSolved("challenge"));
      this.dare.disabled = !canChallenge;
    }
    this.tries.querySelectorAll("button").forEach((node, i) => (node.disabled = !lab.visit.canJumpTo(scene.tries[i].state)));
    const {index, caption, gone} = (state.settings.present && state.place) || {gone: true};
    setText(this.caption, gone ? "" : `${index + 1}/${lab.lecture.views.length}  ${caption}`);
  }
}
