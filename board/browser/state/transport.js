// @ts-check
// Carries states to Python and frames back, over whatever line the host provides.

// On a slow line a newer state goes out after this long, without waiting for the reply.
const OVERLAP_MS = 30;

/**
 * @typedef {object} Client
 * @property {() => object} compose the request for the present state
 * @property {(reply: Reply, take?: (reply: Reply) => void) => () => void} receive returns the drawing to do
 */

/** @typedef {{make: () => object, take?: (reply: Reply) => void, resolve: (reply: Reply) => void, n?: number}} Command */

export class Transport {
  #client;
  #line;
  #sent = 0;
  #answered = 0;
  #sentAt = 0;
  #changed = false;
  /** @type {Command[]} */
  #commands = [];
  /** @type {number | undefined} */
  #waitingSince;
  #timer = 0;

  /**
   * @param {Client} client
   * @param {(transport: Transport) => Line} connect
   */
  constructor(client, connect) {
    this.#client = client;
    this.#line = connect(this);
  }

  get idle() {
    return !this.#changed && !this.#commands.length && this.#sent === this.#answered;
  }

  /** For how long requests have gone without any reply, in milliseconds. */
  get silence() {
    return this.#waitingSince === undefined ? 0 : performance.now() - this.#waitingSince;
  }

  /** For how long the last request has been on its way, in milliseconds. */
  get delay() {
    return this.#sent > this.#answered ? performance.now() - this.#sentAt : 0;
  }

  /** The state has changed. Only the latest is ever sent. */
  want() {
    this.#changed = true;
    this.pump();
  }

  /**
   * A request that must be answered, such as opening a link. `take` gets the reply before any other is made.
   * @type {(make: () => object, take?: (reply: Reply) => void) => Promise<Reply>}
   */
  command(make, take) {
    return new Promise((resolve) => {
      this.#commands.push({make, take, resolve});
      this.pump();
    });
  }

  /** Gives up on the requests in flight, and asks again. */
  resend() {
    this.#answered = this.#sent;
    this.want();
  }

  /** Sends what is due, if the line has room. */
  pump() {
    clearTimeout(this.#timer);
    const [command] = this.#commands;
    if (!command && !this.#changed) return;
    const [now, inFlight] = [performance.now(), this.#sent - this.#answered];
    this.#waitingSince ??= now;
    if (inFlight >= this.#line.capacity || (inFlight && command)) return;
    const wait = inFlight && this.#sentAt + OVERLAP_MS - now;
    if (wait > 0) return void (this.#timer = setTimeout(() => this.pump(), wait));
    const request = {n: ++this.#sent, ...(command?.make ?? this.#client.compose)()};
    if (command) command.n = this.#sent;
    this.#changed = false;
    this.#sentAt = now;
    this.#line.send(/** @type {Asked} */ (request));
  }

  /** @param {Reply} reply */
  receive(reply) {
    const n = reply.n || this.#sent; // 0: Python could not read the request's number
    if (n <= this.#answered) return;
    this.#answered = n;
    this.#waitingSince = n < this.#sent ? performance.now() : undefined;
    const command = this.#commands[0]?.n === n ? this.#commands.shift() : undefined;
    const draw = this.#client.receive(reply, command?.take);
    this.pump(); // before drawing, so that Python works while the browser paints
    draw();
    command?.resolve(reply);
  }
}
