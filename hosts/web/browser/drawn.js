// @ts-check
// Replies that the builder has drawn, which stand in until Python is ready.

import {same} from "../../../board/browser/dom.js";
import {carry} from "../../../board/browser/state/visit.js";

/** @import {Site} from "./site.js" */

/** @typedef {{page: string, scene: string, settings: Partial<Settings>, understood: boolean}} Wish */

/** @param {Reply} reply */
const wordsOf = ({parts: {outline, prose}}) => ({outline, prose});

export class Drawn {
  #site;
  #read;
  /** @type {Map<string, Reply[]>} */
  #replies = new Map();
  /** @type {string | undefined} the open link, while only Python could tell what it shows */
  unread;

  /**
   * @param {Pick<Site, "scenes" | "languages">} site
   * @param {(name: string) => Promise<Reply[]>} read
   */
  constructor(site, read) {
    this.#site = site;
    this.#read = read;
  }

  /**
   * Never the default picture for a link that has values of its own.
   * @type {(request: Asked) => Promise<Reply>}
   */
  async reply(request) {
    const wish = request.open === undefined ? this.#wishOfState(request) : this.#wishOfLink(request.open);
    const browsers = request.locale.split("-")[0].toLowerCase();
    const usualLang = this.#site.languages.includes(browsers) ? browsers : "en";
    const {drawn, found} = await this.#view(wish.settings.lang ?? usualLang, wish);
    const settings = /** @type {Settings} */ ({...drawn.settings, ...wish.settings, tour: drawn.settings?.tour});
    const head = {n: request.n, gone: [], whole: true, ...(request.open !== undefined && {state: drawn.state, settings, usualLang})};
    if (request.open !== undefined) this.unread = wish.understood && found ? undefined : request.open;
    if (this.unread !== undefined) {
      const link = request.open ?? carry(this.unread, settings);
      return {...head, parts: {...wordsOf(drawn), link}, waiting: true, unread: true};
    }
    /** @type {Reply["parts"]} */
    const parts = {...drawn.parts, link: carry(drawn.parts.link, settings)};
    if (!request.state || (found && same(request.state, drawn.state) && (!request.conceal || settings.tour))) return {...head, parts};
    return {...head, parts: {...parts, status: {...parts.status, blocked: true}}, waiting: true};
  }

  /** @type {(request: Asked) => Wish} */
  #wishOfState({page = "", scene = "", settings = {}}) {
    return {page, scene, settings, understood: true};
  }

  /** @type {(link: string) => Wish} */
  #wishOfLink(link) {
    const [path, query] = link.split("?");
    const {scenes, languages} = this.#site;
    const page = Object.hasOwn(scenes, path) ? path : "";
    const {scene: named, tour, lang, present, embed, ...values} = Object.fromEntries(new URLSearchParams(query));
    const settings = {tour: Number(tour ?? 0), lang: languages.includes(lang) ? lang : null, present: present === "1", embed: embed === "1"};
    const plain = [[tour, String(settings.tour) === tour], [lang, settings.lang], [present, settings.present], [embed, settings.embed]].every(([text, value]) => !text || value);
    const scene = scenes[page].includes(named) ? named : (scenes[page][0] ?? "");
    return {page, scene, settings, understood: plain && page === path && scene === (named ?? scene) && !Object.keys(values).length};
  }

  /** @type {(lang: string, wish: Wish) => Promise<{drawn: Reply, found: boolean}>} */
  async #view(lang, {page, scene, settings: {tour = 0}}) {
    const name = `${lang}/${page}-${scene}`;
    const [[board], steps] = await Promise.all([this.#file(name), tour && scene ? this.#file(`${name}.tour`).catch(() => []) : []]);
    const step = steps[tour - 1];
    if (!step) return {drawn: board, found: !tour};
    return {drawn: {...step, parts: {...step.parts, ...wordsOf(board)}}, found: true};
  }

  /** @type {(name: string) => Promise<Reply[]>} */
  async #file(name) {
    if (!this.#replies.has(name)) this.#replies.set(name, await this.#read(name));
    return this.#replies.get(name) ?? [];
  }
}
