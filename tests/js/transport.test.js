import assert from "node:assert/strict";
import {test} from "node:test";

import {merge} from "../../board/browser/state/parts.js";
import {Transport} from "../../board/browser/state/transport.js";

function wired(capacity) {
  const line = {capacity, sent: [], send: (request) => line.sent.push(request)};
  const state = {value: 0};
  const drawn = [];
  const client = {compose: () => ({...state}), receive: (reply, take) => (take?.(reply), () => drawn.push(reply.n))};
  const transport = new Transport(client, () => line);
  const move = (value) => ((state.value = value), transport.want());
  return {line, transport, move, drawn};
}
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

test("while a request is unanswered, only the latest state waits", () => {
  const {line, transport, move} = wired(1);
  [1, 2, 3].forEach(move);
  assert.ok(!transport.idle);
  transport.receive({n: 1});
  transport.receive({n: 2});
  assert.deepEqual(line.sent, [{n: 1, value: 1}, {n: 2, value: 3}]);
  assert.ok(transport.idle);
});

test("on a slow line states overlap, up to its capacity, and a stale reply is dropped", async () => {
  const {line, transport, move, drawn} = wired(2);
  for (const value of [1, 2, 3]) {
    move(value);
    await pause(45);
  }
  assert.deepEqual(line.sent.map(({value}) => value), [1, 2]);
  transport.receive({n: 2});
  transport.receive({n: 1});
  assert.deepEqual(drawn, [2]);
  assert.equal(line.sent.at(-1).value, 3);
});

test("a command waits for the line to clear, and is made only then", async () => {
  const {line, transport, move} = wired(3);
  let link = "early";
  move(1);
  const taken = [];
  const answered = transport.command(() => ({open: link}), ({n}) => taken.push(n));
  link = "late";
  transport.receive({n: 1});
  transport.receive({n: 2});
  assert.deepEqual(line.sent[1], {n: 2, open: "late"});
  assert.deepEqual([taken, await answered], [[2], {n: 2}]);
});

test("a command that was lost is sent again, and nothing is sent while the line is down", () => {
  const {line, transport} = wired(1);
  transport.command(() => ({open: "cost"}));
  line.capacity = 0;
  transport.resend();
  assert.equal(line.sent.length, 1);
  line.capacity = 1;
  transport.pump();
  assert.deepEqual(line.sent[1], {n: 2, open: "cost"});
});

test("a reply without a number answers the last request", () => {
  const {transport, move} = wired(1);
  move(1);
  transport.receive({n: 0, refused: "no"});
  assert.ok(transport.idle);
  assert.equal(transport.silence, 0);
});

test("a whole reply changes only the parts that differ, and a refusal none", () => {
  const parts = {a: [1], b: [2], c: [3]};
  assert.deepEqual(merge(parts, {whole: true, gone: [], parts: {a: [1], b: [5]}}), ["c", "b"]);
  assert.deepEqual(merge(parts, {whole: true, refused: "no", gone: [], parts: {}}), []);
  assert.deepEqual(merge(parts, {whole: false, gone: ["a"], parts: {d: 1}}), ["a", "d"]);
  assert.deepEqual(parts, {b: [5], d: 1});
});
