import assert from "node:assert/strict";
import {test} from "node:test";

import {carry, Visit} from "../../board/browser/state/visit.js";

const slider = (key, resets = []) => ({key, kind: "Slider", low: -100, high: 100, resets});
const DEFAULTS = {a: 0, b: 0, step: 5};
const SCENE = {
  id: "line",
  controls: [slider("a", ["step"]), slider("b"), slider("step"), {key: "fit", kind: "Button", sets: ["a"], resets: []}],
  defaults: DEFAULTS,
  questions: [{before: {...DEFAULTS, a: -18}, after: {...DEFAULTS, a: -10}}],
  challenge: {start: {...DEFAULTS, a: 3}, free: ["b"]},
};

function opened(values = {}, settings = {}, memory = {}) {
  const visit = new Visit(() => {});
  const view = {
    outline: {page: {path: "lines"}, scene: SCENE},
    values: {...DEFAULTS, ...values},
    settings: {lang: null, lock: [], hide: [], ...settings},
    usualLang: "en",
  };
  visit.arrive(view, memory);
  return visit;
}

test("a change restores the controls that depend on it, unless they are locked", () => {
  for (const [lock, step] of [[[], 5], [["step"], 9]]) {
    const visit = opened({step: 9}, {lock});
    visit.change("a", 1);
    assert.deepEqual(visit.values, {a: 1, b: 0, step});
  }
});

test("a reset returns to the link's values, also after a reload", () => {
  const visit = opened({a: 7});
  visit.change("a", 1);
  const reloaded = opened(visit.values, {}, visit.memory);
  assert.equal(reloaded.values.a, 1);
  reloaded.reset();
  assert.equal(reloaded.values.a, 7);
});

test("what was remembered of another scene is ignored", () => {
  assert.deepEqual(opened({}, {}, {where: "other/scene", home: {a: 9}, back: {a: 9}}).state.home, DEFAULTS);
});

test("an experiment moves even a locked control, and then gives it back", () => {
  const visit = opened({a: 2}, {lock: ["a"]});
  const seen = [];
  for (const act of [() => visit.ask(0), () => visit.answer(1), () => visit.experiment(0.5), () => visit.experiment(1), () => visit.closeTask()]) {
    act();
    seen.push([visit.values.a, visit.state.task?.phase]);
  }
  assert.deepEqual(seen, [[-18, "asking"], [-18, "playing"], [-14, "playing"], [-10, "answered"], [2, undefined]]);
});

test("in a challenge only its own controls work, and a reset starts it again", () => {
  const visit = opened();
  visit.challenge();
  visit.change("a", 1);
  visit.change("b", 1);
  assert.deepEqual([visit.values.a, visit.values.b], [3, 1]);
  visit.reset();
  assert.deepEqual([visit.values.b, visit.state.task.phase], [0, "trying"]);
});

test("a button changes only the controls that it sets", () => {
  const visit = opened({b: 4});
  visit.pressed("fit", {a: 1, b: 0, step: 5});
  assert.deepEqual(visit.values, {a: 1, b: 4, step: 5});
});

test("outside a task, no run of actions moves a locked or hidden value", () => {
  let seed = 1;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  for (const pin of ["lock", "hide"]) {
    let visit = opened({a: 2}, {[pin]: ["a"]});
    const actions = [
      () => visit.change(["a", "b", "step"][random(3)], random(9)),
      () => visit.jumpTo({...DEFAULTS, a: random(3)}),
      () => visit.pressed("fit", {a: 50}),
      () => visit.restore(["a"]),
      () => visit.ask(0),
      () => visit.answer(0),
      () => visit.experiment(random(3) / 2),
      () => visit.challenge(),
      () => visit.closeTask(),
      () => visit.reset(),
      () => (visit = opened(visit.values, visit.state.settings, visit.memory)),
    ];
    for (let step = 0; step < 5000; step++) {
      actions[random(actions.length)]();
      assert.ok(visit.state.task || visit.values.a === 2, `step ${step}`);
    }
  }
});

test("the visitor's usual language stays out of links", () => {
  const visit = opened();
  visit.speak("zh");
  assert.equal(carry("lines?a=1&present=1", visit.state.settings), "lines?a=1&lang=zh");
  visit.speak("en");
  assert.equal(carry("lines?lang=zh", visit.state.settings), "lines");
});

const step = (controls, state, sets = []) => ({say: "…", controls, sets, state: {...DEFAULTS, ...state}});
const TOUR = [step(["a"], {}), step(["a", "b"], {}), step(["b"], {a: 7, step: 1}, ["step"]), {controls: ["a"], sets: Object.keys(DEFAULTS), state: SCENE.questions[0].before}];

function touring(number, settings = {}) {
  const visit = new Visit(() => {});
  const outline = {page: {path: "lines"}, scene: {...SCENE, steps: TOUR}};
  visit.arrive({outline, values: TOUR[number - 1].state, settings: {tour: number, lock: [], hide: [], ...settings}}, {});
  return visit;
}

test("a control that stays in view keeps its value, and a step hides the others", () => {
  const visit = touring(1);
  assert.deepEqual(["a", "b"].map((key) => visit.isHidden(key)), [false, true]);
  visit.change("a", 3);
  visit.turnTo(2);
  assert.deepEqual(visit.values, {a: 3, b: 0, step: 5});
});

test("a control that leaves keeps the value that did its task, or else gets the solution", () => {
  for (const [done, a] of [[true, 3], [false, 7]]) {
    const visit = touring(2);
    visit.change("a", 3);
    visit.turnTo(3, done);
    assert.deepEqual(visit.values, {a, b: 0, step: 1});
  }
});

test("the last step asks the question, also after a reset, and the whole board follows it", () => {
  const visit = touring(4);
  visit.answer(0);
  visit.reset();
  assert.equal(visit.state.task.phase, "asking");
  visit.turnTo(5);
  assert.deepEqual([visit.values, visit.state.settings.tour, visit.state.task], [DEFAULTS, 0, undefined]);
});

test("turning a step moves no locked control", () => {
  const visit = touring(2, {lock: ["a"]});
  visit.turnTo(3);
  assert.equal(visit.values.a, 0);
});
