import assert from "node:assert/strict";
import {test} from "node:test";

import {readings} from "../../board/browser/controls/typed.js";

const THETA = {low: -10, high: 10};
const LAMBDA = {low: 1e-6, high: 1e4, zero: true};
const DEGREE = {low: 1, high: 12, integer: true};

for (const [text, slider, expected] of [
  ["−2,5", THETA, [-2.5]],
  ["1,033", THETA, [1.033]],
  ["1,033", LAMBDA, [1.033, 1033]],
  ["0,001", LAMBDA, [0.001]],
  ["0", LAMBDA, [0]],
  ["1e-7", LAMBDA, []],
  ["３", DEGREE, [3]],
  ...["2.5", "13", "0x2", "1 2", "1,2,3", "", "Infinity", "2²"].map((bad) => [bad, DEGREE, []]),
  ["10³", LAMBDA, []],
]) {
  test(`“${text}” up to ${slider.high} reads as [${expected}]`, () => assert.deepEqual(readings(text, slider), expected));
}
