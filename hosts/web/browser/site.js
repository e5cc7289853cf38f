// @ts-check
// What the builder has written into the page.

/**
 * @typedef {object} Site
 * @property {Record<string, string[]>} scenes the ids on each page, by its path
 * @property {string[]} languages
 * @property {string} course the Python module that has it
 * @property {Record<"python" | "libraries" | "course", {path: string, bytes: number, unzipped: number}>} bundles
 */

/** This build's own files. */
export const folder = new URL("../../../", import.meta.url);
export const base = new URL("../../", folder);
/** @type {Site} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
