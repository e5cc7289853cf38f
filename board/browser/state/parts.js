// @ts-check
// A reply holds only the parts of the view that have changed. This puts them together.

import {same} from "../dom.js";

/**
 * Brings `parts` up to date with a reply.
 * @param {Record<string, any>} parts
 * @param {Reply} reply
 * @returns {string[]} the names of those that changed
 */
export function merge(parts, reply) {
  const gone = reply.whole && !reply.refused ? Object.keys(parts).filter((name) => !(name in reply.parts)) : reply.gone;
  const fresh = Object.keys(reply.parts).filter((name) => !(reply.whole && same(reply.parts[name], parts[name])));
  for (const name of gone) delete parts[name];
  for (const name of fresh) parts[name] = reply.parts[name];
  return [...gone, ...fresh];
}
