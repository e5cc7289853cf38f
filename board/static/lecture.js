// A lecture: views with captions, kept in this browser, saved as a file, and stepped through.

import {button, dialog, fill, fillIn, h, iconButton, saveFile, setText, stored} from "./dom.js";

const EMPTY = {format: 1, title: "", views: []};
const store = stored("lecture", EMPTY);
const PLACE = "logitlab.view";

export class Lecture {
  constructor(lab) {
    this.lab = lab;
    // A reload in the middle of a talk keeps its place.
    const place = attempt(() => sessionStorage.getItem(PLACE));
    if (place && store.get().views[place]) Object.assign(this, {index: Number(place), ownMove: true});
  }

  get playing() {
    return this.index !== undefined && !!this.lab.settings.present && !!store.get().views[this.index];
  }

  /** The state that the view on show was saved with, which a reset returns to. */
  get start() {
    return this.playing ? this.opened : undefined;
  }

  keepPlace(index) {
    this.index = index;
    attempt(() => (index === undefined ? sessionStorage.removeItem(PLACE) : sessionStorage.setItem(PLACE, index)));
  }

  /** A link has opened. Any but the lecture's own leaves the lecture. */
  arrived() {
    if (this.ownMove) this.opened = structuredClone(this.lab.state);
    else this.keepPlace(undefined);
    this.ownMove = false;
  }

  show(index, present = true) {
    const view = store.get().views[index];
    if (!view) return;
    this.keepPlace(index);
    this.ownMove = true;
    this.lab.root.classList.remove("veiled");
    return this.lab.open(this.lab.carry(view.link, {...this.lab.settings, present}));
  }

  turn(direction) {
    return this.show(this.index + direction);
  }

  showCaption() {
    const {caption} = this.lab.shell;
    const {views} = store.get();
    if (caption) setText(caption, this.playing ? `${this.index + 1}/${views.length}  ${views[this.index].caption}` : "");
  }

  add(link) {
    const lecture = store.get();
    store.set({...lecture, views: [...lecture.views, {link: this.lab.carry(link, {}), caption: ""}]});
    this.edit();
    this.list.lastChild.querySelector("textarea").focus();
    this.list.scrollTop = this.list.scrollHeight;
  }

  edit() {
    const {lab} = this;
    const {words} = lab;
    this.box?.close();
    const update = (changes) => store.set({...store.get(), ...changes});
    const title = h("input.box.wide", {type: "text", maxlength: 200, oninput: () => update({title: title.value})});
    const problem = h("p.feedback.wrong", {role: "alert", "data-lecture": "problem"});
    const list = (this.list = h("ol.views"));
    const guarded = (work) => async () => {
      problem.textContent = "";
      await work().catch((error) => (problem.textContent = error.message));
    };
    // The rows are drawn afresh, so the keyboard's focus is put back on the same tool of row `to`.
    const rearrange = (to, change) => ({currentTarget}) => {
      update({views: change(store.get().views)});
      draw();
      const tool = (list.children[to] ?? list.lastChild).querySelector(`[data-tool="${currentTarget.dataset.tool}"]`);
      (tool ?? title).focus();
    };
    const row = ({link, caption}, i, views) => {
      const text = h("textarea", {rows: 2, maxlength: 500, "aria-label": words.caption, placeholder: words.caption}, caption);
      text.oninput = () => update({views: store.get().views.with(i, {link, caption: text.value})});
      const swap = (j) => views[j] && rearrange(j, (all) => all.with(i, all[j]).with(j, all[i]));
      const heading = h(
        "div.row",
        {},
        button(link, () => (this.box.close(), this.show(i, !!lab.settings.present)), "view-link"),
        iconButton("up", words.moveUp, swap(i - 1)),
        iconButton("down", words.moveDown, swap(i + 1)),
        iconButton("close", words.remove, rearrange(i, (all) => all.toSpliced(i, 1))),
      );
      return h("li", {}, h("div.stack", {}, heading, text));
    };
    const draw = () => {
      const {views} = store.get();
      title.value = store.get().title;
      start.disabled = save.disabled = !views.length;
      fill(list, views.length ? views.map(row) : h("li.note", {}, words.noViews));
    };
    const replace = (lecture) => {
      const count = store.get().views.length;
      if (count && !confirm(fillIn(words.replaceLecture, {count}))) return;
      store.set(lecture);
      this.keepPlace(undefined);
      draw();
    };
    // Python reads the whole file before anything here is replaced.
    const load = async (body, query) => replace(await (await lab.post("read-lecture", body, query)).json());
    const file = h("input.unseen", {type: "file", accept: ".json", "data-lecture": "open"});
    file.onchange = guarded(() => load(file.files[0]).finally(() => (file.value = "")));
    const write = async () => {
      const response = await lab.post("write-lecture", JSON.stringify(store.get()));
      saveFile(`${store.get().title || "lecture"}.json`, await response.blob());
    };
    const begin = () => {
      this.box.close();
      lab.present(true);
      this.show(0);
    };
    const act = (name, label, onclick, kind) => button(label, onclick, kind, {"data-lecture": name});
    const start = act("present", words.present, begin, "action");
    const save = act("save", words.saveLecture, guarded(write));
    const shipped = (name) => act(name, words[name], guarded(() => load("", {shipped: name})));
    draw();
    this.box = dialog(
      lab,
      words.lecture,
      h("label.text", {}, h("span", {}, words.lectureTitle), title),
      list,
      problem,
      h(
        "div.chips",
        {},
        start,
        act("add", words.addToLecture, () => this.add(lab.parts.link)),
        save,
        h("label.chip", {}, file, words.openLecture),
        act("new", words.newLecture, () => replace(EMPTY)),
      ),
      h("div.chips", {}, h("span.note", {}, words.readyMade), ["50-minutes", "90-minutes"].map(shipped)),
    );
  }
}

/** Storage is forbidden in some frames. */
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}
