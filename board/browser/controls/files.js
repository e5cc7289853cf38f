// The tab's own file, on its way to the server's memory, and files to take away.

import {button, dialog, fillIn, h, same, saveFile} from "../dom.js";

export class Files {
  constructor(lab) {
    this.lab = lab;
    this.queue = Promise.resolve();
    addEventListener("pagehide", () => this.token && lab.call("release", this.token));
  }

  /** A link has opened. Its values are meant for the first file that is chosen. */
  arrived() {
    this.linked = this.lab.visit.values;
  }

  /** One file at a time, or a slow one could land after a later one and replace it. */
  inTurn(work) {
    const turn = this.queue.then(work);
    this.queue = turn.catch(() => {});
    return this.lab.busy(() => turn);
  }

  async send(spec, file, scene) {
    const {lab} = this;
    if (file.size > spec.most_bytes) {
      throw new Error(fillIn(lab.words.fileTooLarge, {size: Math.round(spec.most_bytes / 2 ** 20)}));
    }
    const details = {scene, key: spec.key, file: file.name.toWellFormed(), replaces: this.token ?? ""};
    const reply = await (await lab.call("upload", file, details)).json();
    this.token = reply.token;
    this.held = {spec, file, scene};
    return reply.name;
  }

  /** A file that is refused leaves the earlier one, and the state, as they were. */
  choose(spec, file) {
    const {lab} = this;
    const scene = lab.visit.where;
    return this.inTurn(async () => {
      // The browser's handle goes stale if the file is saved again, so keep a copy to send later.
      const copy = file.size > spec.most_bytes ? file : new File([await file.arrayBuffer()], file.name);
      const name = await this.send(spec, copy, scene);
      if (scene !== lab.visit.where) return;
      if (name !== lab.visit.values[spec.key]) {
        lab.visit.restore(spec.forgets.filter((key) => !same(lab.visit.values[key], this.linked[key])));
      }
      this.linked = {};
      lab.visit.change(spec.key, name);
      // A file of the same name changes no state, but it does change the picture.
      lab.transport.want();
    });
  }

  /** The server has restarted, or has let the file go. */
  async restore() {
    if (this.restoring || this.held?.scene !== this.lab.visit.where) return;
    this.restoring = true;
    const lost = this.token;
    await this.inTurn(async () => {
      if (this.token !== lost) return;
      try {
        await this.send(this.held.spec, this.held.file, this.held.scene);
      } finally {
        // Without a token the tab stops asking, and the scene says which file it needs.
        if (this.token === lost) this.token = undefined;
      }
    });
    this.restoring = false;
    this.lab.transport.want();
  }
}

export function Upload(spec, lab) {
  const take = (file) => file && !lab.visit.isLocked(spec.key) && lab.files.choose(spec, file);
  const input = h("input.unseen", {type: "file", accept: spec.accept, "data-control": spec.key});
  input.onchange = async () => {
    await take(input.files[0]);
    input.value = "";
  };
  const paste = () => {
    const area = h("textarea", {rows: 12, "aria-label": lab.words.paste, placeholder: lab.words.pasteHere});
    const use = () => {
      // A refused table stays in the box, to be corrected.
      pasted = area.value;
      take(new File([pasted], "pasted.txt"));
      box.close();
    };
    area.value = pasted;
    const box = dialog(lab, lab.words.paste, area, button(lab.words.usePasted, use, "action", {"data-paste": "use"}));
    area.select();
  };
  let pasted = "";
  const element = h(
    "div.upload",
    {},
    h("label.action", {}, input, spec.label),
    button(lab.words.paste, paste, "chip", {"data-paste": "open"}),
  );
  lab.root.ondragover = (event) => void (element.isConnected && event.preventDefault());
  lab.root.ondrop = (event) => {
    if (!element.isConnected || !event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  };
  return {element};
}

export function Download({key, label}, lab) {
  const save = () =>
    lab.busy(async () => {
      const response = await lab.call("download", JSON.stringify({...lab.compose(), press: key}));
      saveFile(decodeURIComponent(response.headers.get("X-File-Name")), await response.blob());
    });
  return {element: button(label, save, "chip", {"data-control": key})};
}
