import assert from "node:assert/strict";
import {test} from "node:test";

import {Drawn} from "../../hosts/web/browser/drawn.js";

const SITE = {scenes: {"": [], cost: ["first", "second"]}, languages: ["en", "zh"]};
const read = async (name) => [{
  state: {alpha: 1},
  settings: {lang: null, present: false, embed: false, lock: [], hide: []},
  parts: {outline: name, prose: "", grid: {}, status: {blocked: false}, link: `cost?scene=${name.split("-")[1]}`},
}];
const opened = (open, locale = "en-GB") => new Drawn(SITE, read).reply({n: 1, open, locale});

test("a link without values of its own gets its scene's picture, in its language", async () => {
  assert.equal((await opened("cost", "zh-CN")).parts.outline, "zh/cost-first");
  const {parts, settings, waiting} = await opened("cost?scene=second&lang=zh&present=1", "de");
  assert.deepEqual([parts.outline, parts.link], ["zh/cost-second", "cost?scene=second&lang=zh&present=1"]);
  assert.ok(parts.grid && settings.present && !waiting);
});

for (const link of ["cost?alpha=2", "cost?scene=third", "cost?lang=de", "cost?present=2", "cost?lock=alpha", "cost?tour=9", "cost?tour=01", "constructor"]) {
  test(`${link} is left for Python to read, with no picture`, async () => {
    const {parts, unread} = await opened(link);
    assert.deepEqual([unread, parts.grid, parts.link], [true, undefined, link]);
  });
}

test("a moved control keeps the picture, marked as out of date", async () => {
  const ask = (alpha) => new Drawn(SITE, read).reply({n: 1, locale: "en", page: "cost", scene: "first", state: {alpha}, settings: {}});
  assert.deepEqual([(await ask(1)).parts.status.blocked, (await ask(2)).parts.status.blocked], [false, true]);
});
