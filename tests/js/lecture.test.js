import assert from "node:assert/strict";
import {beforeEach, test} from "node:test";

import {isWithinView, Lecture, locate} from "../../board/browser/state/lecture.js";

const VIEWS = ["a", "b", "b", "c"].map((link, i) => ({link, caption: `${link}${i}`}));
const captions = (lecture) => lecture.views.map(({caption}) => caption).join(" ");
const storage = new Map();
globalThis.localStorage = {getItem: (key) => storage.get(key) ?? null, setItem: (key, text) => storage.set(key, text)};
globalThis.addEventListener = () => {};
beforeEach(() => storage.set("logitlab.lecture", JSON.stringify({format: 1, title: "", views: VIEWS, more: 1})));

test("a view is found again among others with its link", () => {
  assert.deepEqual(locate(VIEWS.slice(1), {...VIEWS[1], index: 1}), {...VIEWS[1], index: 0});
});

test("from a removed view, the turns lead to its neighbours", () => {
  const lecture = new Lecture(() => {});
  const place = lecture.at(0);
  lecture.remove(place);
  const gone = locate(lecture.views, place);
  assert.deepEqual([lecture.beside(gone, -1), lecture.beside(gone, 1).caption], [undefined, "b1"]);
});

test("an edit reaches its own view after another tab has moved it", () => {
  const [mine, other] = [new Lecture(() => {}), new Lecture(() => {})];
  const last = mine.at(3);
  other.remove(other.at(0));
  mine.recaption(last, "end");
  other.undoRemove();
  assert.equal(captions(mine), "a0 b1 b2 end");
  assert.equal(JSON.parse(storage.get("logitlab.lecture")).more, 1);
});

test("no part of a stored lecture is ever overwritten", () => {
  const whole = storage.get("logitlab.lecture");
  for (let length = 0; length < whole.length; length++) {
    storage.set("logitlab.lecture", whole.slice(0, length));
    const lecture = new Lecture(() => {});
    lecture.add("new");
    assert.deepEqual([lecture.stored.trouble, lecture.views.length], ["damaged", 1]);
    assert.equal(storage.get("logitlab.lecture"), whole.slice(0, length));
  }
});

test("a view holds its tour from its own step on, unless the next view is a step of the same scene", () => {
  const view = (link) => ({link, caption: ""});
  const within = (neighbour) => [1, 2, 5, 6].map((step) => isWithinView(view("cost?scene=a&tour=2"), view(neighbour), step, 5));
  assert.deepEqual(within("cost?scene=b&tour=1"), [false, true, true, false]);
  assert.deepEqual(within("descent?scene=a&tour=1"), [false, true, true, false]);
  assert.deepEqual(within("cost?scene=a&tour=4"), [false, false, false, false]);
});
