// What Python sends. The outline and the frame's parts are written in board/session/outline.py and wire.py.

type Values = Record<string, any>;

interface Settings {
  lang: string | null;
  /** The step of the tour, from 1; 0 for the whole board. */
  tour: number;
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
  conceals: string;
  tab?: string;
  before: Values;
  after: Values;
}

interface Challenge {
  prompt: string;
  hint: string;
  praise: string;
  free: string[];
  conceals: string;
  start: Values;
}

/** The last step is the question, which has no words of its own. */
interface Step {
  say?: string;
  do: string;
  then: string;
  /** Its values for a learner who has only turned the steps; those of `sets` are always taken. */
  state: Values;
  sets: string[];
  controls: string[];
  /** Those that arrive. */
  marks: string[];
  /** The panel that a phone shows first. */
  tab?: string;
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
  hook: string | null;
  steps: Step[];
  symbols: Record<string, string[]>;
  panelNames: Record<string, string>;
  nextTour: string | null;
  previous: string | null;
  next: string | null;
}

type Words = Record<string, string>;

interface Outline {
  lang: string;
  title: string;
  languages: Record<string, string>;
  words: Words;
  pages: {path: string; name: string; lesson: boolean; tasks: string[]; tour: string}[];
  page: {path: string; name: string};
  tabs: {id: string; name: string; link: string; optional: boolean}[];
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
  /** It stands in for Python's, and its picture is not the state's. */
  waiting?: boolean;
  /** Nor could the link be read, so `state` is not the link's. */
  unread?: boolean;
}

/** A request, as in board/session/requests.py. */
interface Asked {
  n: number;
  locale: string;
  open?: string;
  page?: string;
  scene?: string;
  state?: Values;
  settings?: Partial<Settings>;
  press?: string;
  conceal?: string;
}

interface Line {
  /** How many requests may be unanswered at once: none while it is down. */
  readonly capacity: number;
  send(request: Asked): void;
}

/** All that differs between the server and the web edition. */
interface Host {
  /** The app's root. */
  base: URL;
  /** `solid` asks for the bundle that draws in 3-D. */
  plotly: (solid: boolean) => Promise<unknown>;
  connect: (transport: import("./state/transport.js").Transport, lab: import("./lab.js").Lab) => Line;
  /** See board/session/calls.py. */
  call: (name: string, content: Blob | string, details?: Record<string, string>) => Promise<Response>;
  /** The main chart has been drawn. */
  painted?: () => void;
  /** So has all the rest, and the address is the view's. */
  settled?: () => void;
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
