// "Share this view": its link and QR code, with controls locked or hidden, and a frame to embed it.

import {button, dialog, fill, h} from "../dom.js";

export function share(lab) {
  const {words, outline} = lab;
  const settings = {...lab.visit.state.settings, present: false, embed: false};
  const text = (label, name) => {
    const input = h("input.box.wide", {type: "text", readonly: true, "aria-label": label, "data-share": name});
    const copy = button(words.copy, async () => {
      input.select();
      // The clipboard API needs HTTPS, which a classroom's network does not have.
      await (navigator.clipboard?.writeText(input.value) ?? Promise.reject()).catch(() => document.execCommand("copy"));
      copy.textContent = words.copied;
    });
    return {input, copy, element: h("div.text", {}, h("span", {}, label), h("div.row", {}, input, copy))};
  };
  const [link, frame] = [text(words.link, "link"), text(words.embed, "embed")];
  const picture = h("div.qr");
  const notes = h("p.note");
  const hosts = h("select", {"data-share": "host", onchange: refresh});
  const hostRow = h("label.row", {hidden: true}, h("span", {}, words.otherAddress), hosts);
  let latest, shared;

  async function refresh() {
    const mine = (latest = {});
    const request = JSON.stringify({...lab.compose(), settings, base: lab.base.href, host: hosts.value || undefined});
    const reply = await lab.call("share", request).then((r) => r.json(), (error) => ({notes: [error.message]}));
    if (mine !== latest) return;
    shared = reply;
    for (const [{input, copy}, value] of [[link, reply.url], [frame, reply.embed]]) {
      input.value = value ?? "";
      copy.textContent = words.copy;
    }
    if (hostRow.hidden && reply.hosts?.length > 1) {
      fill(hosts, reply.hosts.map((host) => h("option", {}, host)));
      hostRow.hidden = false;
    }
    fill(picture, reply.qr && h("img", {src: reply.qr, alt: words.qrCode}));
    notes.textContent = reply.notes.join(" ");
  }

  const rule = (kind, {key, label}) => {
    const onchange = ({target}) => {
      settings[kind] = [...settings[kind].filter((other) => other !== key), ...(target.checked ? [key] : [])];
      refresh();
    };
    const checked = settings[kind].includes(key);
    const name = {"aria-label": `${words[kind]}: ${label}`, [`data-${kind}`]: key};
    return h("td", {}, h("input", {type: "checkbox", checked, onchange, ...name}));
  };
  const rules = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("td"), h("th", {}, words.lock), h("th", {}, words.hide))),
    h("tbody", {}, outline.scene.controls.map((spec) => h("tr", {}, h("th", {}, spec.label), rule("lock", spec), rule("hide", spec)))),
  );
  const collect = () => {
    if (!shared?.link) return;
    box.close();
    lab.editLecture().add(shared.link);
  };
  const side = h(
    "div.stack",
    {},
    link.element,
    hostRow,
    frame.element,
    notes,
    h("details", {}, h("summary", {}, words.lockOrHide), rules),
    h("div.chips", {}, button(words.addToLecture, collect, "chip", {"data-lecture": "add-shared"})),
  );
  const box = dialog(lab, words.share, h("div.sharing", {}, picture, side));
  refresh();
}
