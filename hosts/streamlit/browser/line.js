// @ts-check
// The way to the server: the live socket, or Streamlit's reruns while that is down.

/** @import {Transport} from "../../../board/browser/state/transport.js" */

// As in live.py.
const MOST_IN_FLIGHT = 3;
const SOCKET_PATIENCE_MS = 1500;
const RERUN_PATIENCE_MS = 2500;
const RETRY_MS = [200, 500, 1000, 2000];
const SILENCE_MS = 8000;
const OFFLINE_AFTER_MS = 3000;
const WATCH_MS = 500;

/** @implements {Line} */
export class ServerLine {
  #url;
  #transport;
  #events;
  #socket;
  #failures = 0;
  #offline = false;
  #socketDeadline = performance.now() + SOCKET_PATIENCE_MS;
  /** @type {((text: string) => void) | undefined} */
  #rerun;

  /**
   * @param {string} url
   * @param {Transport} transport
   * @param {{connection: (online: boolean) => void, needsReruns: () => void}} events
   */
  constructor(url, transport, events) {
    this.#url = url;
    this.#transport = transport;
    this.#events = events;
    this.#socket = this.#connect();
    setInterval(() => this.#watch(), WATCH_MS);
    addEventListener("rerun", (event) => this.#reran(/** @type {CustomEvent} */ (event).detail));
  }

  get live() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  get #fallsBack() {
    return !this.live && performance.now() >= this.#socketDeadline;
  }

  get capacity() {
    return this.live ? MOST_IN_FLIGHT : Number(this.#fallsBack && !!this.#rerun);
  }

  /** @param {Asked} request */
  send(request) {
    if (this.live) this.#socket.send(JSON.stringify(request));
    else this.#rerun?.(JSON.stringify(request));
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    socket.onopen = () => this.#transport.resend();
    socket.onmessage = ({data}) => {
      this.#failures = 0;
      this.#transport.receive(JSON.parse(data));
    };
    socket.onclose = () => this.#lost();
    return socket;
  }

  #lost() {
    Object.assign(this.#socket, {onopen: null, onmessage: null, onclose: null}).close();
    this.#socketDeadline = 0;
    // While reruns carry the states, a retry that fails must not disturb them.
    if (!this.#failures) this.#transport.resend();
    setTimeout(() => (this.#socket = this.#connect()), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
  }

  #watch() {
    const transport = this.#transport;
    if (this.live && transport.delay > SILENCE_MS) this.#lost();
    else if (!this.live && transport.delay > RERUN_PATIENCE_MS) transport.resend();
    if (this.#fallsBack) this.#events.needsReruns();
    const offline = !this.live && transport.silence > OFFLINE_AFTER_MS;
    if (offline !== this.#offline) this.#events.connection(!offline);
    this.#offline = offline;
    transport.pump();
  }

  /** @param {{data: string | null, setStateValue: (key: string, value: string) => void}} component */
  #reran({data, setStateValue}) {
    this.#rerun = (text) => setStateValue("request", text);
    if (data && !this.live) this.#transport.receive(JSON.parse(data));
    this.#transport.pump();
  }
}
