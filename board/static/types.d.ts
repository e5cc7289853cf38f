// What Python sends. The outline and the frame's parts are written in board/outline.py and board/wire.py.

type Values = Record<string, any>;

interface Settings {
  lang: string | null;
  present: boolean;
  embed: boolean;
  lock: string[];
  hide: string[];
}

interface ControlSpec {
  key: string;
  kind: string;
  label: string;
  resets: string[];
  /** A button's. */
  sets?: string[];
  [more: string]: any;
}

interface Question {
  id: string;
  prompt: string;
  answers: {text: string; why: string; right: boolean}[];
  before: Values;
  after: Values;
}

interface Challenge {
  prompt: string;
  hint: string;
  praise: string;
  free: string[];
  start: Values;
}

interface Scene {
  id: string;
  title: string;
  lead: string;
  controls: ControlSpec[];
  defaults: Values;
  tries: {label: string; state: Values}[];
  questions: Question[];
  challenge: Challenge | null;
  previous: string | null;
  next: string | null;
}

type Words = Record<string, string>;

interface Outline {
  lang: string;
  languages: Record<string, string>;
  words: Words;
  pages: {path: string; name: string; lesson: boolean; tasks: string[]}[];
  page: {path: string; name: string};
  tabs: {id: string; name: string; link: string}[];
  scene: Scene | null;
}

interface Reply {
  n: number;
  parts: Record<string, any>;
  gone: string[];
  /** `parts` has them all, not only those that changed. */
  whole: boolean;
  /** After opening a link or pressing a button. */
  state?: Values;
  /** After opening a link, with the language that this visitor gets where a link names none. */
  settings?: Settings;
  usualLang?: string;
  notices?: string[];
  refused?: string;
  progress?: number;
  uploadLost?: boolean;
}

interface LectureView {
  link: string;
  caption: string;
}

interface LectureFile {
  format: number;
  title: string;
  views: LectureView[];
}

/** The view of a lecture that is on show. One that is `gone` was removed from there meanwhile. */
interface Place extends LectureView {
  index: number;
  gone?: boolean;
}
