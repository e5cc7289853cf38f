// @ts-check
// The dialog in which a teacher collects, captions, orders, saves and opens a lecture.

import {button, dialog, fill, fillIn, h, iconButton, same, saveFile} from "../dom.js";
import {EMPTY} from "../state/lecture.js";
import {carry} from "../state/visit.js";

/** @import {Lab} from "../lab.js" */

const READY_MADE = ["50-minutes", "90-minutes"];

/** @type {(name: string, label: string, onclick: () => void, kind?: string) => HTMLButtonElement} */
const command = (name, label, onclick, kind) => button(label, onclick, kind, {"data-lecture": name});

export class LectureEditor {
  #lab;
  #lecture;
  #box;
  #title;
  #start;
  #save;
  #undo;
  #list = h("ol.views");
  #problem = h("p.feedback.wrong", {role: "alert", "data-lecture": "problem"});
  /** @type {LectureView[] | undefined} as the rows show them */
  #listed;

  /** @param {Lab} lab */
  constructor(lab) {
    const {words, lecture} = lab;
    this.#lab = lab;
    this.#lecture = lecture;
    this.#title = h("input.box.wide", {type: "text", maxlength: 200, oninput: () => lecture.rename(this.#title.value)});
    this.#start = command("present", words.present, () => this.#show(0, true), "action");
    this.#save = command("save", words.saveLecture, () => this.#explained(this.#write()));
    this.#undo = command("undo", words.undoRemove, () => lecture.undoRemove());
    const file = h("input.unseen", {type: "file", accept: ".json", "data-lecture": "open"});
    file.onchange = () => this.#explained(this.#read(file.files[0]).finally(() => (file.value = "")));
    const readyMade = READY_MADE.map((name) => command(name, words[name], () => this.#explained(this.#read("", {shipped: name}))));
    this.draw();
    this.#box = dialog(
      lab,
      words.lecture,
      h("label.text", {}, h("span", {}, words.lectureTitle), this.#title),
      this.#list,
      this.#problem,
      h(
        "div.chips",
        {},
        this.#start,
        command("add", words.addToLecture, () => lab.caughtUp().then(() => this.add(lab.parts.link))),
        this.#save,
        h("label.chip", {}, file, words.openLecture),
        command("new", words.newLecture, () => this.#replace(EMPTY)),
        this.#undo,
      ),
      h("div.chips", {}, h("span.note", {}, words.readyMade), readyMade),
    );
  }

  /** @param {string} link */
  add(link) {
    this.#lecture.add(carry(link, {}));
    this.#list.lastChild.querySelector("textarea").focus();
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  draw() {
    const {stored, canUndo} = this.#lecture;
    const {title, views} = stored.get();
    if (this.#title.value !== title) this.#title.value = title;
    this.#start.disabled = this.#save.disabled = !views.length;
    this.#undo.hidden = !canUndo;
    this.#problem.textContent = stored.isKept ? "" : this.#lab.words.lectureNotKept;
    if (same(views, this.#listed)) return;
    this.#listed = views;
    fill(this.#list, views.length ? views.map((_, i) => this.#row(i)) : h("li.note", {}, this.#lab.words.noViews));
  }

  /** @param {number} index */
  #row(index) {
    const {words, visit} = this.#lab;
    const lecture = this.#lecture;
    const listed = () => /** @type {LectureView[]} */ (this.#listed);
    const place = () => ({...listed()[index], index});
    const text = h("textarea", {rows: 2, maxlength: 500, "aria-label": words.caption, placeholder: words.caption}, place().caption);
    text.oninput = () => {
      const edited = place();
      // The row already shows this, and drawing it again would lose the caret.
      this.#listed = listed().with(index, {...listed()[index], caption: text.value});
      lecture.recaption(edited, text.value);
    };
    /** @type {(name: string, label: string, shift: number, edit: () => void) => HTMLElement} */
    const tool = (name, label, shift, edit) =>
      iconButton(name, label, () => {
        edit();
        const row = this.#list.children[Math.max(0, index + shift)] ?? this.#list.lastChild;
        (row.querySelector(`[data-tool="${name}"]`) ?? this.#title).focus();
      });
    const heading = h(
      "div.row",
      {},
      button(place().link, () => this.#show(index, visit.state.settings.present), "view-link"),
      tool("up", words.moveUp, -1, () => lecture.move(place(), -1)),
      tool("down", words.moveDown, 1, () => lecture.move(place(), 1)),
      tool("close", words.remove, 0, () => lecture.remove(place())),
    );
    return h("li", {}, h("div.stack", {}, heading, text));
  }

  /** @type {(index: number, present: boolean) => void} */
  #show(index, present) {
    this.#box.close();
    this.#lab.teach(index, present);
  }

  /** @param {Promise<void>} work */
  #explained(work) {
    this.draw();
    work.catch((error) => (this.#problem.textContent = error.message));
  }

  /** @param {LectureFile} lecture */
  #replace(lecture) {
    const count = this.#lecture.views.length;
    if (count && !confirm(fillIn(this.#lab.words.replaceLecture, {count}))) return;
    this.#lab.visit.relocate(undefined);
    this.#lecture.replace(lecture);
  }

  /**
   * Python reads the whole file before anything here is replaced.
   * @type {(body: Blob | string, query?: Record<string, string>) => Promise<void>}
   */
  async #read(body, query) {
    this.#replace(await (await this.#lab.call("read-lecture", body, query)).json());
  }

  async #write() {
    const lecture = this.#lecture.stored.get();
    const response = await this.#lab.call("write-lecture", JSON.stringify(lecture));
    saveFile(`${lecture.title || "lecture"}.json`, await response.blob());
  }
}
