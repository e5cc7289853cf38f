// Carries states to Python and frames back: by the live socket, or by Streamlit reruns while it is down.

const MOST_IN_FLIGHT = 3;
// On a slow link a newer state goes out after this long, without waiting for the reply.
const OVERLAP_MS = 30;
const SOCKET_PATIENCE_MS = 1500;
const RERUN_PATIENCE_MS = 2500;
const RETRY_MS = [200, 500, 1000, 2000];
const SILENCE_MS = 8000;
const OFFLINE_AFTER_MS = 3000;

export class Transport {
  /** `client` has compose(), receive(reply, take) and connection(online). */
  constructor(url, client) {
    Object.assign(this, {url, client});
    this.sent = this.answered = this.failures = this.sentAt = 0;
    this.commands = [];
    this.socketDeadline = performance.now() + SOCKET_PATIENCE_MS;
    this.connect();
    setInterval(() => this.watch(), 500);
  }

  get live() {
    return this.socket.readyState === WebSocket.OPEN;
  }

  get idle() {
    return !this.changed && !this.commands.length && this.sent === this.answered;
  }

  connect() {
    const socket = (this.socket = new WebSocket(this.url));
    socket.onopen = () => this.resend();
    socket.onmessage = (event) => {
      this.failures = 0;
      this.receive(JSON.parse(event.data));
    };
    socket.onclose = () => this.lost();
  }

  lost() {
    Object.assign(this.socket, {onopen: null, onmessage: null, onclose: null}).close();
    this.socketDeadline = 0;
    // While reruns carry the states, a retry that fails must not disturb them.
    if (!this.failures) this.resend();
    setTimeout(() => this.connect(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }

  /** Gives up on the requests in flight, and asks again. */
  resend() {
    this.answered = this.sent;
    this.want();
  }

  watch() {
    const now = performance.now();
    if (this.sent > this.answered) {
      if (this.live && now - Math.max(this.waitingSince, this.sentAt) > SILENCE_MS) this.lost();
      else if (!this.live && now - this.sentAt > RERUN_PATIENCE_MS) this.resend();
    }
    const silent = !this.live && !this.idle && now - this.waitingSince > OFFLINE_AFTER_MS;
    if (silent !== !!this.offline) this.client.connection(!(this.offline = silent));
    this.pump();
  }

  /** The state has changed. Only the latest is ever sent. */
  want() {
    this.changed = true;
    this.pump();
  }

  /** A request that must be answered, such as opening a link. `take` gets the reply before any other is made. */
  command(make, take) {
    return new Promise((resolve) => {
      this.commands.push({make, take, resolve});
      this.pump();
    });
  }

  pump() {
    clearTimeout(this.timer);
    const [command] = this.commands;
    const now = performance.now();
    if (!command && !this.changed) return;
    if (!this.live && (now < this.socketDeadline || !this.rerun)) return;
    const inFlight = this.sent - this.answered;
    if (inFlight) {
      if (command || !this.live || inFlight >= MOST_IN_FLIGHT) return;
      const wait = this.sentAt + OVERLAP_MS - now;
      if (wait > 0) return void (this.timer = setTimeout(() => this.pump(), wait));
    }
    const text = JSON.stringify({n: ++this.sent, ...(command?.make ?? this.client.compose)()});
    if (command) command.n = this.sent;
    this.changed = false;
    this.sentAt = now;
    this.waitingSince ??= now;
    if (this.live) this.socket.send(text);
    else this.rerun(text);
  }

  /** Streamlit calls this on every rerun, with the reply to the last request that it carried. */
  attach({data, setStateValue}) {
    this.rerun = (text) => setStateValue("request", text);
    if (data && !this.live) this.receive(JSON.parse(data));
    this.pump();
  }

  receive(reply) {
    const n = reply.n || this.sent; // 0: the server could not read the request's number
    if (n <= this.answered) return;
    this.answered = n;
    this.waitingSince = n < this.sent ? performance.now() : undefined;
    const command = this.commands[0]?.n === n ? this.commands.shift() : undefined;
    const draw = this.client.receive(reply, command?.take);
    this.pump(); // before drawing, so that Python works while the browser paints
    draw();
    command?.resolve(reply);
  }
}
